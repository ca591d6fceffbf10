"""Undos that took back a roll or a shown plot, and how the fight came out differently."""

from collections.abc import Iterator

from attrs import define, field

from events.inputs import GM, Act, Choose, Go, Input, Roll, Undo
from events.log.codec import Json
from projections.disputes.differences import differences
from projections.disputes.discrepancy import shortened
from projections.phrasing import listed
from projections.state.fight import AnyState
from projections.state.record import MALFORMED, Record

_MOST_ROLLS = 4


@define
class _Retake:
    """Undos in a row, and the play that replaces what they took back."""

    by: str
    why: str
    old_head: int
    old_state: AnyState
    undos: list[int] = field(factory=list)
    taken_back: list[int] = field(factory=list)  # latest first
    replayed: list[int] = field(factory=list)
    moves_to_make: int = 0


class UndoWatch:
    """The old result is set beside the new once as many moves have been made again. A move is a `go` or a deed."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._showed: set[int] = set()
        self._moves: set[int] = set()
        self._retake: _Retake | None = None
        self._told: list[tuple[tuple[int, ...], str]] = []

    def played(self, n: int, request: Input, showed: bool, events: list[Json]) -> None:
        if showed:
            self._showed.add(n)
        if moves := isinstance(request, Go) or (isinstance(request, Act) and not _only_plots(events)):
            self._moves.add(n)
        if retake := self._retake:
            retake.replayed.append(n)
            retake.moves_to_make -= moves
            resolves = moves or isinstance(request, Roll | Choose)
            if resolves and retake.moves_to_make <= 0 and self._record.state.question is None:
                self._close(self._record.state, f"It was played again up to entry {n}")

    def moved(self, n: int, by: str, request: Input) -> None:
        record, heads = self._record, self._record.history.heads
        if not isinstance(request, Undo):
            if retake := self._retake:
                retake.moves_to_make -= retake.taken_back.pop() in self._moves
                if not retake.taken_back:
                    self._retake = None  # all was restored with its logged dice
            return
        if self._retake and self._retake.replayed:
            self._close(record.state_at(n - 1), f"Play had reached only entry {heads[n - 1]} by the next undo")
        retake = self._retake = self._retake or _Retake(by, request.why, heads[n - 1], record.state_at(n - 1))
        taken_back = record.history.between(heads[n - 1], heads[n])
        retake.undos.append(n)
        retake.why = retake.why or request.why
        retake.taken_back += taken_back
        retake.moves_to_make += len(self._moves.intersection(taken_back))

    def told(self) -> list[tuple[tuple[int, ...], str]]:
        """The entries of each run of undos, with what it did in words."""
        self._close(self._record.state if self._retake else None, "It had not all been played again by the end")
        return self._told

    def _close(self, state: AnyState | None, reached: str) -> None:
        retake, self._retake = self._retake, None
        if retake is None or state is None or self._showed.isdisjoint(retake.taken_back):
            return
        first, last = retake.taken_back[-1], retake.old_head
        span = f"entry {last}" if first == last else f"entries {first} to {last}"
        reason = f' ("{retake.why}")' if retake.why else ""
        undoer = "The game master" if retake.by == GM else f"The seat {retake.by}"
        try:
            changes = " ".join(differences(self._record.projection, retake.old_state, state))
        except MALFORMED:  # a state that came of another revision's events
            changes = "How, this Scuffle cannot tell."
        sentences = (
            f"{undoer} took back {span}{reason}, after dice or plots were seen.",
            self._dice(retake, state),
            f"{reached}, and the result differs. {changes}"
            if changes
            else f"{reached}, and the fighters stand as they did.",
        )
        self._told.append((tuple(retake.undos), " ".join(map(shortened, filter(None, sentences)))))

    def _dice(self, retake: _Retake, state: AnyState) -> str:
        old, new = list(self._rolls(retake.taken_back[::-1], state)), list(self._rolls(retake.replayed, state))
        if old == new:
            return "The dice fell the same again." if old else ""
        return f"Rolls taken back: {_some(old)}. Rolls since: {_some(new)}."

    def _rolls(self, entries: list[int], state: AnyState) -> Iterator[str]:
        events = (event for n in entries if n in self._showed for event in self._record.entry(n)["events"])
        rolls = (event for event in events if event["type"] == "rolled")
        return (f"{state.name(roll['who'])}'s {roll['purpose']} {roll['total']}" for roll in rolls)


def _only_plots(events: list[Json]) -> bool:
    return len(events) == 1 and events[0]["type"] == "plotted"


def _some(rolls: list[str]) -> str:
    more = [f"{len(rolls) - _MOST_ROLLS} more"] * (len(rolls) > _MOST_ROLLS)
    return listed(rolls[:_MOST_ROLLS] + more) or "none"
