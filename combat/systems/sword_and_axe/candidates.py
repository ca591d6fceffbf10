"""The actions worth listing: each verb at its default aim, and the aims that change what it can do."""

from collections.abc import Iterator

from combat.rules.effects import closings
from combat.systems.sword_and_axe import limbs
from combat.systems.sword_and_axe.actions import Action, actions_with
from events.inputs import Act
from projections.systems.sword_and_axe.state import Fighter, State

_AIMS: dict[str, tuple[str | None, ...]] = {"grapple": (None, "neck", "left-arm", "right-arm"), "claw": (None, "eyes")}


def candidates(state: State, who: str) -> Iterator[Act]:
    fighter = state.fighters[who]
    held = list(dict.fromkeys(grip.target for grip in limbs.grips(state, who)))
    if fighter.amr_left:
        for verb, action in actions_with(state.rules.actions).items():
            if action.costs_amr and action.ws <= fighter.sheet.ws:
                yield from _costly(state, fighter, verb, action, held)
    yield from (Act(who, "let-go", target) for target in held)
    yield from (Act(who, "pick-up", with_=weapon if len(fighter.lying) > 1 else None) for weapon in fighter.lying)
    yield Act(who, "get-up")
    yield from closings(state, who)
    yield Act(who, "wait")


def _costly(state: State, fighter: Fighter, verb: str, action: Action, held: list[str]) -> Iterator[Act]:
    who = fighter.id
    weapons: list[str | None] = [None]
    if action.limb in ("weapon", "missile"):
        names = [weapon.name for weapon in fighter.weapons if weapon.ranged == (action.limb == "missile")]
        weapons = [*names] if len(names) != 1 else weapons
    match action.kind:
        case "blow" | "grapple" | "disarm":
            for foe in state.others(who):
                yield from (Act(who, verb, foe.id, at, weapon) for weapon in weapons for at in _AIMS.get(verb, [None]))
        case "through-grip":
            yield from (Act(who, verb, target) for target in held)
        case "break-free":
            holders = dict.fromkeys(grip.holder for grip in limbs.grips(state, target=who))
            yield from (Act(who, verb, holder) for holder in holders)
        case "parry":
            yield from (Act(who, verb, with_=weapon) for weapon in weapons)
        case "acrobatics":
            yield from (Act(who, verb), Act(who, verb, extras=(("away", ""),)))
