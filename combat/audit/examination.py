"""Checks each entry: its place in the chain, its seat's right, its events and its dice."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from attrs import define, field

from combat.answers import answer_of
from combat.dealer import Dealer
from combat.dice import dice_named
from combat.referee import Decision, decide, open_fight
from combat.rights import require_right
from combat.system import system_named
from events import chain
from events.codec import Json, read_input, write_event
from events.errors import DamagedLog, Refused
from events.immutable import frozen
from events.inputs import GM, Input, Roll, Start
from events.keys import commitment_to
from events.seats import seat_named
from projections.ledger import Epoch, Pile
from projections.record import MALFORMED, Record, malformed
from projections.state import AnyState

_LOGGED_KEY = re.compile(rb'"key"\s*:\s*"([0-9a-f]{64})"')


@frozen
class Fault:
    """`recorded` is the event in the log and `expected` the one that should be there; either may be missing."""

    entry: int
    cause: str
    recorded: Json | None = None
    expected: Json | None = None


@define
class Examination:
    """`record` holds the entries before the first fault."""

    record: Record = field(factory=Record)
    fault: Fault | None = None
    missing_keys: dict[str, int] = field(factory=dict)  # commitment: the first entry with a die from it
    other_revision: list[Fault] = field(factory=list)  # differences that the log's own revision may explain


class _Failed(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def examine(lines: Sequence[bytes], keys: Mapping[str, bytes]) -> Examination:
    """`keys` are those to hand besides the ones that the log reveals."""
    found = Examination()
    revealed = {bytes.fromhex(key.decode()) for line in lines if b'"key"' in line for key in _LOGGED_KEY.findall(line)}
    known = {**keys, **{commitment_to(key): key for key in revealed}}
    try:
        if not lines:
            raise DamagedLog(0, "the log holds no fight")
        for n, line in enumerate(lines):
            entry = chain.read_strictly(line, n, found.record.hash)
            try:
                state = _examine_entry(found, entry, known)
            except MALFORMED as error:
                raise malformed(n, error) from error
            found.record.add(line, entry, state)
    except DamagedLog as damage:
        found.fault = Fault(damage.entry, damage.cause)
    except _Failed as failed:
        found.fault = failed.fault
    return found


def _examine_entry(found: Examination, entry: Json, keys: Mapping[str, bytes]) -> AnyState | None:
    """Returns the state after it, if the rules gave the same."""
    record, n, request = found.record, entry["n"], read_input(entry["input"])
    try:
        decision = _rerun(found, entry, request, keys)
        expected = [write_event(event) for event in decision.events]
        if chain.canonical(expected) == chain.canonical(entry["events"]):
            return decision.state
        fault = _first_difference(n, entry["events"], expected)
    except Refused as refusal:
        fault = Fault(n, f"its input would have been refused: {refusal}")
    if isinstance(request, Start) and n == 0:
        excusable = request.revision != system_named(request.system).revision and entry["by"] == GM
    else:
        excusable = n > 0 and request.undoable and record.revision != system_named(record.state.system).revision
    if not excusable:
        raise _Failed(fault)
    if n:
        _check_under_any_revision(found, entry, request, keys)
    found.other_revision.append(fault)
    return None


def _rerun(found: Examination, entry: Json, request: Input, keys: Mapping[str, bytes]) -> Decision:
    if entry["n"] > 0:
        return decide(found.record, seat_named(entry["by"]), request, _AuditDealer(found, entry, keys))
    if not isinstance(request, Start) or entry["by"] != GM:
        raise Refused("forbidden", "Only the game master's start of a fight can be entry 0")
    return open_fight(request)


def _first_difference(n: int, recorded: list[Json], expected: list[Json]) -> Fault:
    logged, right = next(
        pair for pair in zip_longest(recorded, expected) if chain.canonical(pair[0]) != chain.canonical(pair[1])
    )
    if logged and right and logged.get("type") == right["type"] == "rolled":
        return Fault(n, "a die is not the one that the key, or the player, gave", logged, right)
    return Fault(n, "its events are not those that the rules give", logged, right)


def _check_under_any_revision(found: Examination, entry: Json, request: Input, keys: Mapping[str, bytes]) -> None:
    """No revision of the rules excuses a seat without the right, or a changed die."""
    record, n, dealer = found.record, entry["n"], _AuditDealer(found, entry, keys)
    try:
        require_right(record, seat_named(entry["by"]), request)
        rolls = [event for event in entry["events"] if event["type"] == "rolled"]
        expected = [write_event(answer_of(record.state, request, dealer))] if isinstance(request, Roll) else []
        for roll in rolls[len(expected) :]:
            expected.append(write_event(dealer.deal(roll["who"], roll["purpose"], dice_named(roll["dice"]))))
    except Refused as refusal:
        raise _Failed(Fault(n, f"its input would have been refused: {refusal}")) from None
    if chain.canonical(rolls) != chain.canonical(expected):
        raise _Failed(_first_difference(n, rolls, expected))


class _AuditDealer(Dealer):
    """Where a key is not to hand, it takes the logged face on trust and notes that it did."""

    def __init__(self, found: Examination, entry: Json, keys: Mapping[str, bytes]) -> None:
        super().__init__(found.record.ledger, keys.get)
        self._found = found
        self._entry = entry

    def without_key(self, epoch: Epoch, pile: Pile, index: int, sides: int) -> int:
        self._found.missing_keys.setdefault(epoch.commitment, self._entry["n"])
        for event in self._entry["events"]:
            if event["type"] == "rolled" and (event["who"], event["purpose"]) == pile and "index" in event:
                face = dict(enumerate(event["faces"], event["index"])).get(index)
                if type(face) is int and 1 <= face <= sides:
                    return face
        raise Refused("illegal", f"it lacks a possible face for die {index} of {pile[0]}'s {pile[1]} rolls")
