"""What each hand and foot is doing, and so which one an action can use."""

from events.errors import illegal
from events.inputs import Act
from events.systems.sword_and_axe.events import GrappleChanged
from events.systems.sword_and_axe.sheet import Sheet, Side, Weapon
from projections.systems.sword_and_axe.state import Fighter, State

SIDES: tuple[Side, Side] = ("left", "right")


def off_side(sheet: Sheet) -> Side:
    return "left" if sheet.handed == "right" else "right"


def hands_of(user: Weapon | GrappleChanged) -> tuple[Side, ...]:
    return SIDES if user.hand == "both" or user.hand is None else (user.hand,)


def side_of(user: Weapon | GrappleChanged, sheet: Sheet) -> Side:
    """Whatever takes both hands counts as the good hand's."""
    return sheet.handed if user.hand == "both" or user.hand is None else user.hand


def shield_hand(sheet: Sheet) -> Side | None:
    return off_side(sheet) if sheet.shield and "buckler" not in sheet.gear else None


def grips(state: State, holder: str | None = None, target: str | None = None) -> list[GrappleChanged]:
    return state.holds_of(GrappleChanged, holder, target)


def partners(state: State, who: str) -> set[str]:
    """Everyone that he holds or is held by."""
    return {hold.target if hold.holder == who else hold.holder for hold in state.holds_with(who)}


def is_held(state: State, who: str, side: Side, limb: str = "arm") -> bool:
    return any(grip.place == f"{side} {limb}" for grip in grips(state, target=who))


def hand_use(state: State, fighter: Fighter, side: Side) -> str:
    """Why a hand is not free, or nothing if it is."""
    for weapon in fighter.weapons:
        if side in hands_of(weapon):
            return f"holds the {weapon.name}"
    if side == shield_hand(fighter.sheet):
        return "holds a shield"
    if state.holds_with(fighter.id):
        if any(side in hands_of(grip) for grip in grips(state, fighter.id)):
            return "is keeping a grip"
        if is_held(state, fighter.id, side):
            return "is on an arm that is held"
    return ""


def hand_busy(state: State, fighter: Fighter, side: Side) -> str:
    """Why this second's plot cannot use a hand: a `let-go` beside it frees none."""
    return hand_use(state, fighter, side) or "is only now letting go" * (side in state.opened.get(fighter.id, ()))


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


def grip_for(state: State, fighter: Fighter, act: Act, title: str, rule: str) -> GrappleChanged:
    name, foe, on_neck = state.name(fighter.id), state.name(act.target or ""), act.verb == "strangle"
    fitting = [grip for grip in named_grips(state, fighter, act) if grip.place == "neck" or not on_neck]
    if not fitting:
        where = f"{foe}'s neck" if on_neck else foe
        hand = f" with the {act.with_} hand" if act.with_ else ""
        raise illegal(f"{name} has no grip on {where}{hand}; a {title} needs one", rule)
    for grip in fitting:
        if not any(is_held(state, fighter.id, side) for side in hands_of(grip)):
            return grip
    raise illegal(f"{name} cannot {act.verb} through an arm that is itself held", "H3.2.3")
