"""The hand, foot, weapon or grip that an action is made with."""

from combat.lifecycles.grapple import GRAPPLE, no_grip
from combat.systems.sword_and_axe.actions import Action
from events.errors import illegal
from events.immutable import frozen
from events.inputs import Act, Aimed
from events.systems.sword_and_axe.events import GrappleChanged
from events.systems.sword_and_axe.sheet import Side, Weapon
from projections.systems.sword_and_axe.limbs import (
    grips,
    hand_busy,
    hand_use,
    hands_of,
    is_held,
    off_side,
    side_of,
)
from projections.systems.sword_and_axe.state import Fighter, State


@frozen
class Means:
    """The action, and the side and the weapon that it uses."""

    action: Action
    side: Side | None = None
    weapon: Weapon | None = None


def _sides_for(fighter: Fighter, act: Act) -> tuple[Side, ...]:
    """The side named, or else the good one first."""
    both = (fighter.sheet.handed, off_side(fighter.sheet))
    return both if act.with_ is None else tuple([side for side in both if side == act.with_])


def hand_for(state: State, fighter: Fighter, act: Act) -> Side:
    uses = []
    for side in _sides_for(fighter, act):
        if not (use := hand_busy(state, fighter, side)):
            return side
        uses.append(f"the {side} {use}")
    raise illegal(f"{state.name(fighter.id)} needs a free hand to {act.verb}, and {' and '.join(uses)}", "H3.1.3")


def foot_for(state: State, fighter: Fighter, act: Act) -> Side:
    for side in _sides_for(fighter, act):
        if not is_held(state, fighter.id, side, "leg"):
            return side
    held = f"{act.with_} leg is" if act.with_ else "legs are both"
    raise illegal(f"{state.name(fighter.id)}'s {held} held, and a held leg cannot kick", "house rule")


def weapon_for(state: State, fighter: Fighter, act: Act, ranged: bool) -> Weapon:
    name, kind = state.name(fighter.id), "ranged weapon" if ranged else "close weapon"
    fitting = [weapon for weapon in named_weapons(fighter.weapons, act) if weapon.ranged == ranged]
    if not fitting:
        raise illegal(f"{name} has no {kind} in hand{f' that answers to {act.with_}' if act.with_ else ''}")
    for weapon in sorted(fitting, key=lambda each: side_of(each, fighter.sheet) != fighter.sheet.handed):
        if not any(is_held(state, fighter.id, side) for side in hands_of(weapon)):
            return weapon
    raise illegal(f"{name} cannot use the {fitting[0].name} with an arm that is held", "H3.2.3")


def named_weapons(weapons: tuple[Weapon, ...], act: Act) -> list[Weapon]:
    return [each for each in weapons if act.with_ in (None, each.name, *hands_of(each))]


def weapon_to_pick_up(state: State, fighter: Fighter, act: Act) -> Weapon:
    name = state.name(fighter.id)
    dropped = [each for each in named_weapons(fighter.sheet.weapons, act) if each.name in fighter.dropped]
    if not dropped:
        raise illegal(f"{name} has dropped no {'such ' * bool(act.with_)}weapon")
    for weapon in dropped:
        if can_take(state, fighter, weapon):
            return weapon
    raise illegal(f"{name} cannot take the {dropped[0].name} until the hand that it left is free")


def can_take(state: State, fighter: Fighter, weapon: Weapon) -> bool:
    return not any(hand_use(state, fighter, side) for side in hands_of(weapon))


def named_grips(state: State, fighter: Fighter, act: Act) -> list[GrappleChanged]:
    """His grips on the target that `with` allows, the good hand's first."""
    held = {side_of(grip, fighter.sheet): grip for grip in grips(state, fighter.id, act.target)}
    return [held[side] for side in _sides_for(fighter, act) if side in held]


def grip_for(state: State, act: Aimed, action: Action) -> GrappleChanged:
    named = named_grips(state, state.fighters[act.actor], act)
    return GRAPPLE.permit(state, act, named, no_grip(state, act, act.target, action.title, action.rule))
