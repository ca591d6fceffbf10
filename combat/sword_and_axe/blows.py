"""An aimed attack: the roll, where it lands, the shield and the parry, and then what it does."""

from combat.dice import D100, Formula, formula
from combat.sword_and_axe import health, limbs
from combat.sword_and_axe.checks import Means, can_act, lapse_of, means_of
from combat.sword_and_axe.places import Point, aim, moved, place_name, weapon_to_disarm
from combat.sword_and_axe.result import BLIND, ONE_EYED, attack_roll, attack_term
from combat.table import Table, terms
from events.common import Tallied, Term
from events.immutable import frozen
from events.inputs import GM, Act
from events.sword_and_axe.body import body_of
from events.sword_and_axe.events import BlowDeflected, BlowLanded, HitWasted, ParryUsed, WeaponDropped
from events.sword_and_axe.sheet import Sheet
from projections.sword_and_axe.state import Melee

HAND_PARRY_ADS = 8
MAGIC_DODGE_PER_BONUS = 5
GOUGES_ONE_AT = 0
GOUGES_BOTH_AT = -25

_COLUMN = {"leather": 0, "chain": 1, "plate": 2}


@frozen
class Hit:
    """An attack that got through. `hand_parried` is a blow that a Parry with Hand has met."""

    foe: str
    point: Point
    result: int
    hand_parried: bool


def land(table: Table[Melee], act: Act, means: Means, aimed: Point, extra: tuple[Term, ...] = ()) -> Hit | None:
    foe, on_target = table.state.fighters[act.target or ""], table.state.rules.aimed_result
    gouges = (GOUGES_ONE_AT, GOUGES_BOTH_AT) if act.verb == "claw" else ()

    def reads(result: int) -> tuple[int, ...]:
        return (max(result, on_target), *[result <= each for each in gouges])

    roll = attack_roll(table, act, means, extra=extra, reads=reads)
    if not roll.success:
        return None
    drift = max(roll.result - on_target, 0) * (-1 if roll.roll % 2 else 1)
    point = moved(foe.sheet, aimed, aimed.location + drift) if drift else aimed
    table.emit(BlowLanded(foe.id, point.location, place_name(foe.sheet, point), point.location - aimed.location))
    if _shielded(table, foe.id):
        return None
    parry = _parried(table, foe.id, means)
    if parry and not (parry == "hand-parry" and means.action.kind == "blow"):
        return None
    return Hit(foe.id, point, roll.result, hand_parried=bool(parry))


def _shielded(table: Table[Melee], who: str) -> bool:
    fighter = table.state.fighters[who]
    sheet = fighter.sheet
    if not sheet.shield or not can_act(fighter) or limbs.is_held(table.state, who, limbs.off_side(sheet)):
        return False
    verdicts = ("shielded", "not shielded")
    return table.check(
        who, "shield", D100, "at-most", sheet.shield, deed="shields", rule="", mod=None, verdicts=verdicts, house=True
    ).success


def _parried(table: Table[Melee], who: str, attack: Means) -> str | None:
    """The verb of the parry that met the attack, if one did."""
    parry = table.state.fighters[who].parry
    fits = parry is not None and (parry.verb == "missile-parry") == (attack.action.limb == "missile")
    if parry is None or not fits or lapse_of(table.state, parry):
        return None
    success = parry_roll(table, parry, means_of(table.state, parry))
    table.emit(ParryUsed(who))
    return parry.verb if success else None


def parry_roll(table: Table[Melee], parry: Act, means: Means) -> bool:
    return table.check(
        parry.actor,
        "parry",
        D100,
        "at-most",
        table.state.rules.parry_result,
        deed=means.action.deed,
        rule=means.action.rule,
        modifiers=(attack_term(table.state, parry.actor, means),),
        mod=parry.mod,
        verdicts=("parried", "not parried"),
        house=True,
    ).success


def disarm(table: Table[Melee], act: Act, means: Means) -> None:
    """H3.7: it must land on the mid-point of the arm that holds the weapon."""
    weapon, aimed = weapon_to_disarm(table.state, act)
    hit = land(table, act, means, aimed, terms(Term("magic", MAGIC_DODGE_PER_BONUS * weapon.bonus)))
    if hit and hit.point == aimed:
        returns = table.state.now + table.state.rules.dancing_seconds if weapon.dancing else None
        table.emit(WeaponDropped(hit.foe, weapon.name, returns))
    elif hit:
        table.emit(HitWasted(act.actor, act.verb, "a Disarm must land on the middle of the arm (H3.7)"))


def blow(table: Table[Melee], act: Act, means: Means) -> None:
    foe = table.state.fighters[act.target or ""].sheet
    hit = land(table, act, means, aim(foe, act.at))
    if hit is None:
        return
    roll, modifiers, columns = _damage(table, act, means)
    point = hit.point
    if hit.hand_parried:
        ads = max(HAND_PARRY_ADS + foe.damage_bonus, 0)
        modifiers.append(Term("hand parry", -ads))
        if (roll or 0) + sum(term.value for term in modifiers) > 0:
            point = _deflect(table, hit, 2 * ads, columns)
    modifiers += armour_terms(foe, point.location, columns)
    damage = (roll or 0) + sum([term.value for term in modifiers])
    meaning = "" if damage > 0 else "no harm"
    table.emit(Tallied(act.actor, "damage", roll, tuple(modifiers), damage, means.action.rule, hit.foe, meaning))
    if damage > 0:
        health.wound(table, hit.foe, damage)
    if act.verb == "claw" and point.location == body_of(foe.sz).eyes and damage >= 0:
        _gouge(table, hit)


def _damage(table: Table[Melee], act: Act, means: Means) -> tuple[int | None, list[Term], tuple[int, ...]]:
    """The roll, what is added to it before armour, and the armour columns."""
    sheet, action = table.state.fighters[act.actor].sheet, means.action
    damage, columns = damage_of(sheet, act, means)
    roll = table.roll(act.actor, "damage", damage.dice, target=act.target) if damage.dice else None
    gear, best = max(
        ((each, action.gear.get(each, 0)) for each in sheet.gear), key=lambda each: each[1], default=("", 0)
    )
    modifiers = terms(
        Term("halving", -(roll // 2) if roll and damage.halved else 0),
        Term(means.weapon.name if means.weapon else act.verb, damage.plus),
        Term(gear, best),
        Term("damage bonus", sheet.damage_bonus if means.weapon or action.stn is not None else 0),
    )
    return roll, list(modifiers), columns


def damage_of(sheet: Sheet, act: Act, means: Means) -> tuple[Formula, tuple[int, ...]]:
    if means.weapon:
        return formula(means.weapon.damage), means.weapon.vs
    if act.verb == "claw" and sheet.claws:  # H3.4.1
        return formula(sheet.claws), (0, 0, 0)
    return means.action.damage or Formula(None), means.action.vs


def armour_terms(sheet: Sheet, location: int, columns: tuple[int, ...]) -> tuple[Term, ...]:
    slot = body_of(sheet.sz).slot_at(location)
    armour = getattr(sheet.armour, slot)
    column = columns[_COLUMN[armour]] if armour in _COLUMN else 0
    return terms(Term(f"vs {armour}", column), Term("ADS", -getattr(sheet.ads, slot), house=True))


def _deflect(table: Table[Melee], hit: Hit, reach: int, columns: tuple[int, ...]) -> Point:
    """H3.6.2. The default is the nearest of the best-protected points."""
    sheet, start = table.state.fighters[hit.foe].sheet, hit.point.location
    body = body_of(sheet.sz)
    locations = range(max(start - reach, 1), min(start + reach, body.top) + 1)

    def exposure(location: int) -> tuple[int, bool, int]:
        return (
            sum(term.value for term in armour_terms(sheet, location, columns)),
            location == body.eyes,
            abs(location - start),
        )

    # The best point is at the start or at the edge of a slot, so the others need not be weighed.
    edges = {
        start,
        body.eyes - 1,
        body.eyes,
        body.eyes + 1,
        *(end for part in body.parts.values() for end in (part[0], part[-1])),
    }
    default = min((each for each in sorted(edges) if each in locations), key=exposure)
    options = [str(each) for each in locations]
    chosen = table.choose(hit.foe, "deflect", options, default=str(default), prompt="where the blow is turned to")
    point = moved(sheet, hit.point, int(chosen))
    if point != hit.point:
        table.emit(BlowDeflected(hit.foe, point.location, place_name(sheet, point)))
    return point


def _gouge(table: Table[Melee], hit: Hit) -> None:
    """H3.4.2."""
    foe = table.state.fighters[hit.foe]
    if hit.result > GOUGES_ONE_AT or health.has_for_good(foe, BLIND):
        return
    both = health.has_for_good(foe, ONE_EYED) or (
        hit.result <= GOUGES_BOTH_AT
        and table.choose(GM, "eyes", ("both", "one"), prompt="how many eyes the hand can reach") == "both"
    )
    health.afflict(table, hit.foe, BLIND if both else ONE_EYED, why="gouged (H3.4.2)")
