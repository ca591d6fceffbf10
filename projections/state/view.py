"""The one filter between a log and a seat. Every output is made from a `View`."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from events.errors import Refused, did_you_mean
from events.immutable import evolve, frozen
from events.inputs import GM, SPECTATOR
from events.log.chain import glance
from events.log.codec import Json
from events.log.signatures import Signer, Signers
from events.seats import Seat, seat_named, spelled_seat
from projections.state.fight import AnyState
from projections.state.record import Record
from projections.state.seals import Owners, Seals, events_in

_SEEN_WHEN_SEALED = ("n", "prev", "at", "by", "hash")


@frozen
class View:
    record: Record
    seat: Seat
    signers: Signers | None = None

    def host_signer(self) -> Callable[[], Signer | None]:
        """Finds what the host signs entries with, if this is a seat that a device has claimed."""
        host, signers = self.record.claims.host, self.signers
        if host is None or signers is None or self.seat.fighters.isdisjoint(self.record.claims.ever):
            return lambda: None
        return lambda: signers(host)

    def hides(self, n: int) -> bool:
        return not self.seat.is_gm and _is_kept_from(self.seat, self.record.seals.entries, n)

    @property
    def last(self) -> int:
        """The seat's log, replay, audit and forks end here: before the first plot that is sealed from it."""
        return (
            self.record.last if self.seat.is_gm else _first_hidden(self.record.seals, self.seat, self.record.lines) - 1
        )

    def lines(self) -> list[bytes]:
        return self.record.lines[: self.last + 1]

    def entry(self, n: int) -> Json:
        entry = self.record.entry(n)
        return {**{key: entry[key] for key in _SEEN_WHEN_SEALED}, "sealed": True} if self.hides(n) else entry

    def state(self, at: int | None = None) -> AnyState:
        """Where a state would show how a sealed plot came out, it is the one before that plot was played."""
        if at is None:
            return as_seen(self.record.state, self.seat)
        at = self.record.require(at)
        while not self.seat.is_gm and _is_kept_from(self.seat, self.record.seals.states, at):
            at = self.record.seals.before(at)
        return as_seen(self.record.state_at(at), self.seat)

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
    joins = (event for line in lines if b'"fighter-joined"' in line for event in events_in(glance(line)))
    joined = frozenset(str(event.get("who")) for event in joins if event.get("type") == "fighter-joined")
    return _first_hidden(Seals().reading(lines), _seat_among(joined, name) if joined else seat_named(SPECTATOR), lines)


def _first_hidden(seals: Seals, seat: Seat, lines: Sequence[bytes]) -> int:
    return min((n for n in seals.entries if _is_kept_from(seat, seals.entries, n)), default=len(lines))


def _is_kept_from(seat: Seat, sealed: Mapping[int, Owners], n: int) -> bool:
    return n in sealed and not all(map(seat.speaks_for, sealed[n]))


def _seat_among(fighters: frozenset[str], name: str) -> Seat:
    """The seat of that name, in any letter case."""
    seat = seat_named(name)
    if not seat.fighters <= fighters:
        seat = seat_named(spelled_seat(name))
    for who in sorted(seat.fighters - fighters):
        hint = did_you_mean(who, [GM, SPECTATOR, *sorted(fighters)])
        raise Refused("forbidden", f"No seat is called {who!r:.60}; use gm, spectator or a fighter's id.{hint}")
    return seat
