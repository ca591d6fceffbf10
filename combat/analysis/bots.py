"""Bots. They see what their fighter's seat sees, and play only what `actions` lists."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from combat.referee.legality import legal_actions
from combat.rules.system import AnySystem
from events.common import ChoiceAsked
from events.inputs import Act
from events.seats import seat_named
from projections.state.fight import AnyState
from projections.state.view import as_seen

T = TypeVar("T")


class Picker(Protocol):
    """Such as a `random.Random`."""

    def choice(self, seq: Sequence[T], /) -> T: ...


class RandomBot:
    def __init__(self, system: AnySystem, picker: Picker) -> None:
        self._system = system
        self._picker = picker

    def act(self, state: AnyState, who: str) -> Act:
        state = as_seen(state, seat_named(who))
        return self._picker.choice(self._favourites(state, list(legal_actions(self._system, state, who))))

    def choose(self, state: AnyState, asked: ChoiceAsked) -> str:
        return self._picker.choice(asked.options)

    def _favourites(self, state: AnyState, actions: list[Act]) -> list[Act]:
        return actions


class SensibleBot(RandomBot):
    """Takes an action that its system rates highest."""

    def choose(self, state: AnyState, asked: ChoiceAsked) -> str:
        return self._system.tactics.advise(state, asked)

    def _favourites(self, state: AnyState, actions: list[Act]) -> list[Act]:
        worths = [self._system.tactics.worth(state, act) for act in actions]
        best = max(worths)
        return [act for act, worth in zip(actions, worths, strict=True) if worth == best]


class SubduingBot(SensibleBot):
    """Plays any fighter as `auto FIGHTER subdue` would."""

    def act(self, state: AnyState, who: str) -> Act:
        return super().act(state.with_fighter(who, subdues=True), who)

    def choose(self, state: AnyState, asked: ChoiceAsked) -> str:
        known = asked.who in state.fighters
        return super().choose(state.with_fighter(asked.who, subdues=True) if known else state, asked)


BOTS: dict[str, Callable[[AnySystem, Picker], RandomBot]] = {
    "sensible": SensibleBot,
    "random": RandomBot,
    "subdue": SubduingBot,
}
