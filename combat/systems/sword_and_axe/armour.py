"""What armour takes off a blow, and where a Parry with Hand can turn one (H3.6.2)."""

from combat.rules.table import terms, total
from events.common import Term
from events.systems.sword_and_axe.body import body_of
from events.systems.sword_and_axe.sheet import Sheet

HAND_PARRY_ADS = 8

_COLUMN = {"leather": 0, "chain": 1, "plate": 2}


def armour_terms(sheet: Sheet, location: int, columns: tuple[int, ...]) -> tuple[Term, ...]:
    slot = body_of(sheet.sz).slot_at(location)
    armour = getattr(sheet.armour, slot)
    column = columns[_COLUMN[armour]] if armour in _COLUMN else 0
    return terms(Term(f"vs {armour}", column), Term("ADS", -getattr(sheet.ads, slot), house=True))


def protection(sheet: Sheet, location: int, columns: tuple[int, ...]) -> int:
    return -total(armour_terms(sheet, location, columns))


def hand_parry_ads(sheet: Sheet) -> int:
    return max(HAND_PARRY_ADS + sheet.damage_bonus, 0)


def deflections(sheet: Sheet, start: int) -> range:
    reach = 2 * hand_parry_ads(sheet)
    return range(max(start - reach, 1), min(start + reach, body_of(sheet.sz).top) + 1)


def best_deflection(sheet: Sheet, start: int, columns: tuple[int, ...]) -> int:
    """The nearest of the best-protected points. It is the start or at the edge of a slot, so only those are weighed."""
    body, reachable = body_of(sheet.sz), deflections(sheet, start)
    edges = {
        start,
        *range(body.eyes - 1, body.eyes + 2),
        *(part[end] for part in body.parts.values() for end in (0, -1)),
    }
    return min(
        (each for each in sorted(edges) if each in reachable),
        key=lambda each: (-protection(sheet, each, columns), each == body.eyes, abs(each - start)),
    )
