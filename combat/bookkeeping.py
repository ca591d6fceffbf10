"""The inputs that stand in the log but move no fighter: undo, redo, notes, keys, forks and revisions."""

import re

from events import common, inputs
from events.common import Event
from events.errors import illegal
from events.inputs import Input
from events.keys import commitment_to
from events.seats import Seat
from projections.ledger import Epoch
from projections.record import Record

_HEX = re.compile(r"[0-9a-f]{64}")


def keep_books(record: Record, seat: Seat, request: Input) -> list[Event]:
    epoch = record.ledger.epoch
    match request:
        case inputs.Undo(to, why):
            return [common.Undone(_undo_target(record, to), why)]
        case inputs.Redo():
            if record.history.redoable is None:
                raise illegal("There is nothing to redo: nothing was undone, or a new input has come since")
            return [common.Redone(record.history.redoable)]
        case inputs.Note(text):
            return [common.Noted(text)]
        case inputs.Stir(phrase):
            if epoch.drew:
                raise illegal("This key has already drawn a die. Ask the game master to `reveal`, then stir the next")
            return [common.Stirred(seat.name, phrase)]
        case inputs.Reveal(key, commitment):
            _require_key_of(epoch, key)
            if epoch.seeded:
                return [
                    common.KeyRevealed(epoch.commitment, epoch.key),
                    common.KeyCommitted(epoch.commitment, epoch.key),
                ]
            return [common.KeyRevealed(epoch.commitment, key), commit(commitment)]
        case inputs.Fork(receipt, key, commitment):
            _require_key_of(epoch, key)
            if receipt != record.receipt(record.last):
                raise illegal("A fork must name the receipt of the entry before it")
            return [common.Forked(receipt, key), commit(commitment)]
        case inputs.Revise(revision):
            return [common.RulesRevised(revision)]
    raise illegal("A fight starts only once")


def commit(commitment: str) -> common.KeyCommitted:
    if not _HEX.fullmatch(commitment):
        raise illegal("A commitment to a key is 64 hex digits")
    return common.KeyCommitted(commitment)


def _require_key_of(epoch: Epoch, key: str | None) -> None:
    if key is not None and not (_HEX.fullmatch(key) and commitment_to(bytes.fromhex(key)) == epoch.commitment):
        raise illegal("The key is not the one that the log committed to")


def _undo_target(record: Record, to: int | None) -> int:
    history = record.history
    if history.head == 0:
        raise illegal("There is nothing to undo")
    if to is None:
        return history.parents[history.head]
    target = history.heads[record.require(to)]
    if target == history.head:
        raise illegal(f"The fight already stands as it did at entry {to}")
    if not history.between(history.head, target):
        raise illegal(f"Entry {to} has been undone, so the fight cannot go back to it")
    return target
