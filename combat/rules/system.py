"""What a rule system must supply. Shared code knows a system only through this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Generic

from combat.reading import Reader
from combat.rules import effects
from combat.rules.table import Table
from combat.rules.verbs import Verb
from events import systems
from events.common import ChoiceAsked
from events.immutable import frozen
from events.inputs import Act
from events.log.codec import Json, plain
from projections.state.fight import StateT
from projections.state.projection import Projection

NEVER = -1.0
"""The worth of an action that is worse than waiting."""


@frozen
class Topic:
    """One table of `scuffle rules`."""

    name: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


class System(ABC, Generic[StateT]):
    """Holds no state of its own. Fighters and sheets are of the types that its `StateT` names."""

    name: str
    title: str
    credit: str
    revision: int
    """Raised by any change to the events that an input yields, in shared code too."""
    sealed: bool
    """True if an action is a plot that waits for `go`, and false if it resolves at once."""
    projection: Projection[StateT]
    outcomes: tuple[str, ...]
    """What odds can name besides hits, damage and conditions: verdicts, holds and their ends, an `outcome`."""

    # Sheets and house rules

    def read_rules(self, raw: object, reader: Reader) -> Any:
        """The house rules with every default filled in. Reading the result again changes nothing."""
        return reader.record(self.projection.state_type.rules_type, raw)

    @abstractmethod
    def read_sheet(self, raw: object, rules: Any, reader: Reader) -> Any:
        """A sheet with every default filled in, even if `reader` was told of mistakes. It too reads back unchanged."""

    def as_written(self, sheet: Any, rules: Any) -> Json:
        """The sheet that a `set` ruling edits: null wherever a field should follow another."""
        return plain(sheet)

    @abstractmethod
    def max_health(self, sheet: Any) -> int: ...

    @abstractmethod
    def conditions(self, rules: Any) -> Sequence[str]:
        """Those that a ruling or a scenario can give."""

    # Actions

    @abstractmethod
    def verbs(self, rules: Any) -> Mapping[str, Verb]: ...

    @abstractmethod
    def complete(self, state: StateT, act: Act) -> Act:
        """The action in the one spelling that is logged. Refuses unknown words; changes nothing a second time."""

    @abstractmethod
    def check(self, state: StateT, act: Act) -> None:
        """Refuse an action that is illegal now. Its fighters exist, the actor is not out, and it fits its verb."""

    @abstractmethod
    def candidates(self, state: StateT, who: str) -> Iterable[Act]:
        """Completed actions worth listing. Those that `check` refuses are dropped."""

    @abstractmethod
    def act(self, table: Table[StateT], act: Act) -> None:
        """Plot or resolve a legal action."""

    @abstractmethod
    def go(self, table: Table[StateT]) -> None:
        """Play one second or turn."""

    @abstractmethod
    def acting(self, state: StateT) -> tuple[str, ...]:
        """Who may act now, in a fight that is not over. Each has at least one legal action."""

    def has_plotted(self, state: StateT, who: str) -> bool:
        """Whether `auto_go` need not wait for him, and a bot has no more to add."""
        return who in state.plots

    # Who is in the fight

    def standing(self, state: StateT) -> Iterator[str]:
        """The side of each fighter who keeps his side in the fight."""
        return (each.side for each in state.fighters.values() if not each.out)

    def decided(self, state: StateT) -> bool:
        sides = self.standing(state)
        first = next(sides, None)
        return all(side == first for side in sides)

    @abstractmethod
    def reconcile(self, table: Table[StateT]) -> None:
        """Carry through what follows from a ruling, a join, a leave or a reopening, such as the end of a hold."""

    def on_join(self, table: Table[StateT], who: str) -> None:
        """He has just joined, at the start or later."""

    def on_leave(self, table: Table[StateT], who: str) -> None:
        """He is about to leave. End his holds here."""

    def on_end(self, table: Table[StateT]) -> None:
        """The fight has just ended."""

    # Rulings

    @abstractmethod
    def set_health(self, table: Table[StateT], who: str, health: int, /) -> None:
        """Give him that health, and the conditions that go with it."""

    @abstractmethod
    def afflict(self, table: Table[StateT], who: str, condition: str, remaining: int | None) -> None: ...

    def cure(self, table: Table[StateT], who: str, condition: str) -> None:
        effects.lose(table, who, condition)

    def release(self, table: Table[StateT], holder: str, target: str) -> None:
        """End every hold of one fighter on another. There is at least one."""

    # Odds, bots and reference

    def readied(self, state: StateT, who: str) -> StateT:
        """The state in which to try an action of his, so that he can ask its odds before his turn comes."""
        return state

    @abstractmethod
    def trial(self, table: Table[StateT], act: Act) -> None:
        """Resolve one legal action alone, with no clock, for its odds."""

    def harm(self, before: StateT, after: StateT, who: str) -> int:
        """The damage that he took between two states."""
        return int(before.fighters[who].health - after.fighters[who].health)

    @abstractmethod
    def worth(self, state: StateT, act: Act) -> float:
        """How much the sensible bot likes a legal action."""

    def advise(self, state: StateT, asked: ChoiceAsked) -> str:
        """The sensible bot's answer to a choice."""
        return asked.default

    def in_peril(self, state: StateT, who: str) -> str:
        """Why passing him over could cost his life, as "is being strangled", or nothing."""
        return ""

    def lasting(self, state: StateT, who: str) -> tuple[Any, tuple[str, ...]]:
        """The sheet and the permanent injuries that a survivor takes to his next fight."""
        return state.fighters[who].sheet, ()

    @abstractmethod
    def reference(self, rules: Any) -> Iterable[Topic]:
        """Its own tables. Those of verbs, sheet fields and house rules are made for it."""


AnySystem = System[Any]


@cache
def system_named(name: str) -> AnySystem:
    system: AnySystem = systems.load("combat", name, "system").SYSTEM
    return system
