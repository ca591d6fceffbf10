"""Entries that are decided and hashed, but not yet stored."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime

from combat.dice.dealer import Dealer, Keys
from combat.referee.decision import Decision, decide, open_fight
from combat.referee.legality import completed, legal
from combat.referee.rights import require_right
from combat.rules.system import system_named
from events.common import Plotted
from events.errors import Refused
from events.inputs import GM, Act, Input, Reveal, Revise, Start
from events.log import chain
from events.log.codec import Json, write_event, write_input
from events.log.keys import KEY_BYTES, commitment_to, key_from_seed
from events.seats import Seat, seat_named
from projections.narration.transcript import Entry
from projections.phrasing import line_of_act
from projections.state.counters import DiceCounters
from projections.state.fight import AnyState
from projections.state.record import Record
from projections.state.view import View
from scuffle.results import Reply
from scuffle.scenarios.scenario import Scenario

SALT_BYTES = 16


def first_line(scenario: Scenario, dice: str | None, seed: str | None) -> tuple[bytes, list[bytes]]:
    """Entry 0, and the secret key that it commits to, if there is one."""
    if dice not in (None, "fair", "typed", "seeded") or (dice == "seeded" and seed is None):
        raise Refused("unreadable", f"Dice are fair or typed, or seeded by giving a seed; not {dice!r:.40}")
    key = secrets.token_bytes(KEY_BYTES) if seed is None else key_from_seed(seed)
    start = Start(
        system=scenario.system,
        revision=system_named(scenario.system).revision,
        title=scenario.title,
        dice="typed" if (dice or scenario.dice) == "typed" else "fair" if seed is None else "seeded",
        seed=seed,
        undo_dice=scenario.undo_dice,
        auto_go=scenario.auto_go,
        rules=scenario.rules,
        fighters=scenario.fighters,
        commitment=commitment_to(key),
    )
    entry = _entry(0, chain.GENESIS, GM, start, open_fight(start))
    return chain.link({**entry, "format": chain.FORMAT}), [key] * (seed is None)


def _entry(n: int, prev: str, by: str, request: Input, decision: Decision) -> Json:
    entry = {
        "n": n,
        "prev": prev,
        "at": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "by": by,
        "input": write_input(request),
        "events": [write_event(event) for event in decision.events],
    }
    if decision.events and isinstance(decision.events[0], Plotted):
        entry["salt"] = secrets.token_hex(SALT_BYTES)  # or its hash would give the plot away
    return entry


class Draft:
    """Leaves the record that it starts from untouched until `adopt`.

    `marks` go on every entry, and `first_marks` on the first that the line itself asks for.
    """

    def __init__(
        self, record: Record, seat: Seat, keys: Keys, dealer: Callable[[DiceCounters, Keys], Dealer] = Dealer
    ) -> None:
        self.seat = seat
        self.system = system_named(record.state.system)
        self.lines: list[bytes] = []
        self.new_keys: list[bytes] = []
        self.remarks: list[str] = []
        self.postponed: list[str] = []
        self.marks: Json = {}
        self.first_marks: Json = {}
        self._base = self._record = record
        self._keys = keys
        self._dealer = dealer
        self._pending: tuple[bytes, Json, AnyState | None] | None = None

    @property
    def record(self) -> Record:
        """With every entry so far. The copy that this takes is never needed for a single input."""
        if self._pending is not None:
            if self._record is self._base:
                self._record = self._base.copy()
            self.adopt()
        return self._record

    @property
    def state(self) -> AnyState:
        return (self._pending and self._pending[2]) or self.record.state

    def adopt(self) -> Record:
        """The record with the drafted entries in it, once they are stored."""
        if self._pending is not None:
            self._record.add(*self._pending)
            self._pending = None
        return self._record

    def give(
        self, request: Input, seat: Seat | None = None, *, prelude: bool = False, repeats: int | None = None
    ) -> Json:
        """Draft one entry. `repeats` names the entry that an amendment gives again."""
        seat = seat or self.seat
        require_right(self.record, seat, request)
        if request.undoable and self.record.revision != self.system.revision:
            self.give(Revise(self.system.revision), seat_named(GM), prelude=True)
        record = self.record
        if isinstance(request, Reveal):
            request = self._reveal()
        elif isinstance(request, Act) and record.state.question is None:
            request = completed(self.system, record.state, request)
        decision = decide(record, seat, request, self._dealer(record.counters, self._keys))
        entry = _entry(record.last + 1, record.hash, seat.name, request, decision) | self.marks
        if repeats is not None:
            entry["repeats"] = repeats
        if not prelude:
            entry |= self.first_marks
        line = chain.link(entry)
        self.first_marks = self.first_marks if prelude else {}
        self.lines.append(line)
        self._pending = (line, entry, decision.state)
        return entry

    def give_all(self, requests: tuple[Input, ...], repeats: int | None = None) -> None:
        """All are checked first. Once one has shown its dice it stands, even if it leaves a later one illegal."""
        first, *rest = requests
        for request in rest:
            require_right(self.record, self.seat, request)
        for request in rest:
            if isinstance(request, Act) and self.state.question is None:
                legal(self.system, self.state, request)
        self.give(first, repeats=repeats)
        for request in rest:
            if isinstance(request, Act):
                self.offer(request, repeats)
            else:
                self.give(request, repeats=repeats)

    def reply(self) -> Reply:
        view = View(self.record, self.seat)
        made = range(len(view.record.lines) - len(self.lines), len(view.record.lines))
        waiting = [f"Not given, as a question is open: {'; '.join(self.postponed)}."] if self.postponed else []
        return Reply(tuple([Entry(view, n) for n in made]), (*self.remarks, *waiting), tuple(self.postponed))

    def offer(self, act: Act, repeats: int | None = None) -> None:
        """Give one of several actions if it can be given, and otherwise say why not."""
        if self.lines and self.state.question is not None:
            self.postponed.append(line_of_act(act))
            return
        try:
            self.give(act, repeats=repeats)
        except Refused as refusal:
            self.remarks.append(f"Not given, {line_of_act(act)}: {refusal}")

    def new_commitment(self) -> str:
        self.new_keys.append(secrets.token_bytes(KEY_BYTES))
        return commitment_to(self.new_keys[-1])

    def _reveal(self) -> Reveal:
        epoch = self.record.counters.epoch
        if epoch.seeded:
            return Reveal(epoch.key, epoch.commitment)
        key = self._keys(epoch.commitment)
        return Reveal(key.hex() if key else None, self.new_commitment())
