"""The one filter between a log and a seat. Every output is made from a `View`."""

import unicodedata
from collections.abc import Iterator, Sequence

from events.errors import Refused, did_you_mean
from events.immutable import evolve, frozen
from events.inputs import GM, SPECTATOR
from events.log.chain import glance
from events.log.codec import Json
from events.seats import Seat, seat_named
from projections.state.fight import AnyState
from projections.state.record import Record

_SEEN_WHEN_SEALED = ("n", "prev", "at", "by", "hash")


@frozen
class View:
    record: Record
    seat: Seat

    def hides(self, n: int) -> bool:
        return n in self.record.sealed and not self.seat.speaks_for(self.record.sealed[n])

    @property
    def last(self) -> int:
        """The seat's log, replay, audit and forks end here: before the first plot that is sealed from it."""
        return min((n for n in self.record.sealed if self.hides(n)), default=len(self.record.lines)) - 1

    def lines(self) -> list[bytes]:
        return self.record.lines[: self.last + 1]

    def entry(self, n: int) -> Json:
        entry = self.record.entry(n)
        return {**{key: entry[key] for key in _SEEN_WHEN_SEALED}, "sealed": True} if self.hides(n) else entry

    def state(self, at: int | None = None) -> AnyState:
        state = self.record.state if at is None else self.record.state_at(self.record.require(at))
        return as_seen(state, self.seat)

    def in_force(self) -> Iterator[int]:
        """The undoable entries that lead to the present state, latest first."""
        return self.record.history.lineage(self.record.history.head)


def as_seen(state: AnyState, seat: Seat) -> AnyState:
    if seat.is_gm or not state.plots:
        return state
    return evolve(state, plots={who: plots for who, plots in state.plots.items() if who in seat.fighters})


def require_seat(record: Record, name: str) -> Seat:
    return _seat_among(record.ever_joined, name)


def open_to(lines: Sequence[bytes], name: str) -> int:
    """How many lines a seat may have. It agrees with `View.last`, and also takes a log that is damaged."""
    if name == GM:
        return len(lines)
    joins = (glance(line) for line in lines if b'"fighter-joined"' in line)
    joined = frozenset(who for entry in joins for who in _named(entry, "fighter-joined"))
    seat = _seat_among(joined, name) if joined else seat_named(SPECTATOR)
    count = len(lines)
    for n in reversed(range(len(lines))):
        entry = glance(lines[n])
        if _named(entry, "plots-shown", "fight-ended"):
            break
        # A salt with no plot beside it marks a plot that was tampered with.
        if not all(map(seat.speaks_for, _named(entry, "plotted") or [GM] * ("salt" in entry))):
            count = n
    return count


def _named(entry: Json, *tags: str) -> list[str]:
    """The `who` of each event of those types, in an entry that may hold anything."""
    events = entry.get("events")
    if not isinstance(events, list):
        return []
    return [str(each.get("who")) for each in events if isinstance(each, dict) and each.get("type") in tags]


def _seat_among(fighters: frozenset[str], name: str) -> Seat:
    """The seat of that name, in any letter case."""
    seat = seat_named(name)
    if not seat.fighters <= fighters:
        names = unicodedata.normalize("NFKC", name).lower().split(",")
        seat = seat_named(",".join(sorted({"-".join(each.split()) for each in names})))
    for who in sorted(seat.fighters - fighters):
        hint = did_you_mean(who, [GM, SPECTATOR, *sorted(fighters)])
        raise Refused("forbidden", f"No seat is called {who!r:.60}; use gm, spectator or a fighter's id.{hint}")
    return seat
