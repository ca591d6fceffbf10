"""A strangle, which rests on a neck grip (Sword and Axe, H3.5)."""

from combat.lifecycles.lifecycle import Lifecycle, Step
from events.inputs import Act
from events.systems.sword_and_axe.events import StrangleChanged as Strangle
from projections.systems.sword_and_axe.limbs import grips
from projections.systems.sword_and_axe.state import State


def kills_sooner(state: State, strangle: Strangle, _: Act) -> str:
    (earlier,) = state.holds_of(Strangle, strangle.holder, strangle.target)
    sooner = state.dies_in(strangle) < state.dies_in(earlier)
    return "" if sooner else "it would kill no sooner than the Strangle in force (H3.5)"


def its_grip_is_gone(state: State, strangle: Strangle, _: Act) -> str:
    kept = any(grip.hand == strangle.hand for grip in grips(state, strangle.holder, strangle.target))
    return "the grip that it rests on still holds" if kept else ""


def second_of_death(state: State, strangle: Strangle, _: Act) -> str:
    return "" if state.dies_in(strangle) <= 1 else "he has breath left"


STRANGLE = Lifecycle[State, Strangle](
    "strangle",
    Step("strangle", ["free"], "strangling"),
    Step("hasten", ["strangling"], guards=[kills_sooner]),
    Step("break-free", ["strangling"], "escaped", guards=[its_grip_is_gone]),
    Step("let-go", ["strangling"], "released", guards=[its_grip_is_gone]),
    Step("kill", ["strangling"], "killed", guards=[second_of_death]),
)
