"""Reads a sheet, and checks that its gear and its attacks hang together."""

from collections import Counter

from combat.names import slug
from combat.reading import BAD, Reader
from events.immutable import evolve
from events.systems.spells_and_swords.sheet import HANDS, MonsterAttack, Sheet


def read_sheet(raw: object, reader: Reader) -> Sheet:
    sheet = Sheet(**reader.fields(Sheet, raw))
    if sheet.weapon and not sheet.weapon.name:
        reader.at("weapon").complain("it needs a name; leave the field out if he is unarmed")
    if sheet.weapon and sheet.weapon.hands + sheet.shield > HANDS:
        reader.at("shield").complain(f"the {sheet.weapon.name} takes both hands, and leaves none for it", "illegal")
    return evolve(sheet, attacks=_attacks(sheet.attacks, reader.at("attacks")))


def _attacks(attacks: tuple[MonsterAttack, ...], reader: Reader) -> tuple[MonsterAttack, ...]:
    names = [attack.name for attack in attacks]
    for name, count in Counter(map(slug, names)).items():
        if count > 1 or not name:
            reader.complain(f"each attack needs a name of its own for `with` to pick it by, and {name!r} is not one")

    def linked(attack: MonsterAttack) -> MonsterAttack:
        if not attack.follow_up or attack.follow_up in names:
            return attack
        name = reader.at(f"{attack.name!r}, follow_up").one_of(names, attack.follow_up)
        return evolve(attack, follow_up="" if name is BAD else name)

    return tuple(map(linked, attacks))
