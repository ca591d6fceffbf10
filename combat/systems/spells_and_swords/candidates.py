"""The actions worth listing."""

from collections.abc import Iterator

from combat.rules.effects import closings, in_reach
from combat.systems.spells_and_swords import feasibility, holds
from combat.systems.spells_and_swords.verbs import ATTACK, LIMBS, OPTIONS
from events.inputs import Act
from events.systems.spells_and_swords.events import SubdualChanged
from projections.systems.spells_and_swords.state import Fighter, State


def candidates(state: State, who: str) -> Iterator[Act]:
    fighter, hold = state.fighters[who], holds.held_by(state, who)
    if isinstance(hold, SubdualChanged):
        for verb in OPTIONS:
            yield from (Act(who, verb, hold.target, at) for at in (LIMBS if verb.endswith("-limb") else [None]))
        return
    for foe in state.others(who):
        if not foe.out and in_reach(fighter, foe):
            yield from _attacks_on(state, fighter, foe)
    yield from (Act(who, "break-free", each.holder) for each in holds.held_on(state, who))
    if hold:
        yield from (Act(who, verb, hold.target) for verb in ("haul", "let-go"))
    yield from (Act(who, verb, with_=gear) for verb in ("drop", "pick-up") for gear in (None, "shield"))
    yield Act(who, "stand")
    yield from closings(state, who)
    yield Act(who, "wait")


def _attacks_on(state: State, fighter: Fighter, foe: Fighter) -> list[Act]:
    if fighter.sheet.attacks:
        return [Act(fighter.id, ATTACK, foe.id, with_=each.name) for each in fighter.sheet.attacks]
    rows = feasibility.feasible(state, fighter, foe) if feasibility.may_pick(state, fighter) else []
    return [Act(fighter.id, verb, foe.id) for verb in (ATTACK, *(row.name for row in rows))]
