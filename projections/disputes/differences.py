"""How two states of one fight differ, in words."""

from collections.abc import Iterator
from typing import Any

from projections.narration.sentences import result_text
from projections.phrasing import listed
from projections.state.fight import AnyState
from projections.state.projection import Projection


def differences(projection: Projection[Any], old: AnyState, new: AnyState) -> Iterator[str]:
    for who in {**old.fighters, **new.fighters}:
        before, after = _summary(projection, old, who), _summary(projection, new, who)
        if before != after:
            yield f"{new.names.get(who) or old.name(who)}: {after} (was {before})."
    old_holds, new_holds = ([projection.hold_text(each, hold) for hold in each.holds.values()] for each in (old, new))
    yield from (f"No longer: {text}." for text in old_holds if text not in new_holds)
    yield from (f"Now: {text}." for text in new_holds if text not in old_holds)
    if (old.over, old.winner) != (new.over, new.winner):
        yield result_text(new, new.winner) if new.over else "The fight is no longer over."


def _summary(projection: Projection[Any], state: AnyState, who: str) -> str:
    fighter = state.fighters.get(who)
    if fighter is None:
        return "not in the fight"
    weapons = [f"holding {listed(held)}" for held in [projection.weapons(fighter)] if held]
    return ", ".join([f"health {max(fighter.health, 0)}", *fighter.conditions, *weapons])
