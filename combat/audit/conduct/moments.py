"""Finds, in the fight as it now stands, the moment at which a version that was taken back had stopped.

A moment is a reading of the clock, and the number of moves made at it. A move is a `go`, or a deed that resolves at
once: a side's turn may have several.
"""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from events.common import Question
from events.immutable import frozen
from events.inputs import Act, Go, Input
from events.log.codec import Json
from projections.state.fight import AnyState
from projections.state.record import Record

_PLAY = ("plots-shown", "rolled", "roll-asked", "choice-asked")


class _Moment(NamedTuple):
    round: int
    clock: Mapping[str, object]
    moves: int
    question: Question | None


@frozen
class Meeting:
    """The `state` at that moment if it was `reached`, and otherwise the present one.

    `events` lead to it from where the two versions part, unless a later undo took that point back too.
    """

    state: AnyState
    reached: bool
    events: list[Json] | None


class Moments:
    """Is told of each undoable entry once the record has taken it, and is asked only when the log is all read."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._after: dict[int, _Moment] = {}

    def note(self, n: int, request: Input, events: list[Json]) -> None:
        record = self._record
        if not self._after:
            self._after[0] = self._moment(record.state_at(0), None, False)
        before = self._after[record.history.parents[n]]
        is_plot = len(events) == 1 and events[0]["type"] == "plotted"
        self._after[n] = before if is_plot else self._moment(record.state, before, isinstance(request, Go | Act))

    def is_in_force(self, n: int) -> bool:
        depth = self._record.history.depths[n]
        return self._in_force[depth : depth + 1] == [n]

    def meet(self, lost: list[int]) -> Meeting:
        """`lost` is the entries taken back, in order."""
        history, line, goal = self._record.history, self._in_force, self._after[lost[-1]]
        base = history.parents[lost[0]]
        parted = history.depths[base] if self.is_in_force(base) else None
        first = max(bisect_left(line, goal.round, key=lambda n: self._after[n].round), parted or 0)
        depth, state, shown = self._search(goal, first, parted is not None and first == parted)
        played = None if parted is None else [each for n in line[parted + 1 : depth + 1] for each in self._events(n)]
        return Meeting(state or self._record.state, state is not None, None if played is None else played + shown)

    def _search(self, goal: _Moment, first: int, at_parting: bool) -> tuple[int, AnyState | None, list[Json]]:
        """The depth of the last whole entry before the moment, the state there, and any events of the next."""
        line, found = self._in_force, None
        for depth in range(first, len(line)):
            now = self._after[line[depth]]
            if now.clock == goal.clock and now.moves <= goal.moves:
                if now.moves == goal.moves and now.question in (None, goal.question):
                    found = depth
                    if now.question:
                        break
                continue
            if found is not None:
                break
            if depth and not (at_parting and depth == first) and (within := self._within(line[depth], goal)):
                return depth - 1, *within
        return (len(line) - 1, None, []) if found is None else (found, self._record.state_at(line[found]), [])

    def _within(self, n: int, goal: _Moment) -> tuple[AnyState, list[Json]] | None:
        """For an entry that runs past the moment, as `go 3` can: the state once it is there, before more is played."""
        record, projection = self._record, self._record.projection
        before = self._after[record.history.parents[n]]
        if before.clock == self._after[n].clock != goal.clock:
            return None
        state, clock, events = record.state_at(record.history.parents[n]), before.clock, self._events(n)
        arrived: tuple[AnyState, list[Json]] | None = None
        for place, event in enumerate(events):
            if arrived and event["type"] in _PLAY:
                return state, events[:place]
            state = projection.fold_entry(state, [event])
            if (now := projection.clock(state)) == clock:
                continue
            if arrived:
                return arrived
            if clock == goal.clock or state.round > goal.round or (now == goal.clock and not goal.moves):
                arrived = state, events[: place + 1]
            clock = now
        return (state, events) if arrived or clock == goal.clock == before.clock else None

    def _moment(self, state: AnyState, before: _Moment | None, is_move: bool) -> _Moment:
        clock = self._record.projection.clock(state)
        moves = before.moves + is_move if before and before.clock == clock else int(state.question is not None)
        return _Moment(state.round, clock, moves, state.question)

    def _events(self, n: int) -> list[Json]:
        events: list[Json] = self._record.entry(n)["events"]
        return events

    @cached_property
    def _in_force(self) -> list[int]:
        """By depth."""
        history = self._record.history
        return [0, *reversed(list(history.lineage(history.head)))]
