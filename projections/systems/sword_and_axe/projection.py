"""The status of a Sword and Axe fight."""

from collections.abc import Iterator
from functools import lru_cache

from events.immutable import frozen
from events.log.codec import Json
from events.systems.sword_and_axe.body import body_of
from events.systems.sword_and_axe.events import GrappleChanged, StrangleChanged
from events.systems.sword_and_axe.sheet import Hand, Side
from projections.state.projection import Projection
from projections.systems.sword_and_axe import screen
from projections.systems.sword_and_axe.narration import SENTENCES, grip_text
from projections.systems.sword_and_axe.state import FOLDS, Fighter, State


@frozen
class BodyPart:
    name: str
    low: int
    high: int


@frozen
class CombatantDetails:
    """`plotted` is null for a seat that may not see it. `body` gives his hit locations."""

    plotted: tuple[str, ...] | None
    amr_left: int
    parry: str | None
    dropped: tuple[str, ...]
    body: tuple[BodyPart, ...]


@frozen
class GripDetails:
    hand: Hand
    location: int
    place: str
    result: int


@frozen
class StrangleDetails:
    """`dies_in` counts the second about to be played."""

    hand: Side
    dies_in: int


@lru_cache(maxsize=256)
def _body_parts(size: int) -> tuple[BodyPart, ...]:
    return tuple(BodyPart(name, part.start, part.stop - 1) for name, part in body_of(size).parts.items())


class _Projection(Projection[State]):
    state_type = State
    plots = "one"
    details_types = (CombatantDetails, GripDetails, StrangleDetails)

    def clock(self, state: State) -> dict[str, int | str | None]:
        return {"round": state.round, "second": state.second}

    def weapons(self, fighter: Fighter) -> tuple[str, ...]:
        return tuple(weapon.name for weapon in fighter.weapons)

    def in_plain_sight(self, fighter: Fighter) -> Json:
        return screen.in_plain_sight(fighter)

    def fighter_details(self, state: State, fighter: Fighter, plotted: tuple[str, ...] | None) -> CombatantDetails:
        parry = fighter.parry.verb if fighter.parry else None
        lying = tuple([weapon.name for weapon in fighter.lying])
        return CombatantDetails(plotted, fighter.amr_left, parry, lying, _body_parts(fighter.sheet.sz))

    def behind_details(self, state: State) -> object:
        return None

    def fighter_notes(self, state: State, fighter: Fighter) -> Iterator[str]:
        if not fighter.out:
            yield f"AMR {fighter.amr_left}/{fighter.sheet.amr}"
        if fighter.parry:
            yield f"{fighter.parry.verb} ready"
        yield from (f"{weapon.name} dropped" for weapon in fighter.lying)

    def hold_details(self, state: State, hold: GrappleChanged | StrangleChanged) -> GripDetails | StrangleDetails:
        if isinstance(hold, GrappleChanged):
            return GripDetails(hold.hand, hold.location, hold.place, hold.result)
        return StrangleDetails(hold.hand, state.dies_in(hold))

    def hold_text(self, state: State, hold: GrappleChanged | StrangleChanged) -> str:
        if isinstance(hold, GrappleChanged):
            return grip_text(state, hold)
        left = state.span(state.dies_in(hold))
        return f"{state.name(hold.holder)} is strangling {state.name(hold.target)}, who dies in {left}"


PROJECTION = _Projection("sword-and-axe", FOLDS, SENTENCES, screen.GLIMPSES)
