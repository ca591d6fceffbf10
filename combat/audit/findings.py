"""All that an audit finds, as data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from combat.audit.checks import receipts
from combat.audit.checks.examination import Examination, examine
from combat.audit.checks.fault import Fault
from combat.audit.checks.receipts import Standing, Witness
from combat.audit.conduct.discretion import Discretion
from combat.rules.system import system_named
from events.errors import DamagedLog
from events.immutable import evolve, frozen
from events.inputs import Reveal
from events.log import chain
from projections.disputes.luck import Luck
from projections.state.counters import Epoch

Verdict = Literal["verified", "failed", "unconfirmed"]
Proof = Literal["revealed", "seeded", "key-file", "lost", "missing"]


@frozen
class Key:
    """A key that drew dice, in use from entry `first` to `last`. `proof` says where the audit had it from."""

    commitment: str
    first: int
    last: int
    proof: Proof
    stirred_by: str | None
    stirred_in: int | None


@frozen
class Fork:
    """`receipt` names the last entry that it shares with its parent."""

    entry: int
    receipt: str


@frozen
class Revision:
    """`entries` differ from what revision `own` of the rules gives. `differences` has the first few."""

    own: int
    entries: tuple[int, ...]
    differences: tuple[Fault, ...]


@frozen(kw_only=True)
class Findings:
    """Of the log's `entries`, the first `sound` passed, and all but `fault` and `witnesses` speaks only of those.

    `receipt` is the last entry's, unless the audit failed. `sealed_from` is the plot at which a seat's audit stops.
    `torn` marks a half-written last line. `played_to` is the last entry but for the reveals that end a log, as an
    export's does: no player has their receipts. `names` goes from fighters' ids to their names.
    """

    verdict: Verdict
    system: str | None
    title: str
    entries: int
    sound: int
    played_to: int
    receipt: str | None
    sealed_from: int | None
    torn: bool
    fault: Fault | None
    revision: Revision | None
    keys: tuple[Key, ...]
    forks: tuple[Fork, ...]
    witnesses: tuple[Witness, ...]
    witnessed_to: int | None
    discretion: tuple[Discretion, ...]
    dice: tuple[Luck, ...]
    names: dict[str, str]

    def keys_by(self, *proofs: Proof) -> list[Key]:
        return [key for key in self.keys if key.proof in proofs]

    def witnesses_by(self, *standings: Standing) -> list[Witness]:
        return [each for each in self.witnesses if each.standing in standings]


def find(lines: Sequence[bytes], keys: Mapping[str, bytes], held: Sequence[str], shown: int, torn: bool) -> Findings:
    """`keys` are those to hand besides the ones that the log reveals. Only the first `shown` lines are examined."""
    found = examine(lines[:shown], keys)
    witnesses = receipts.Hearing(lines, found.sound, whole=found.fault is None).witnesses(held)
    faults = [*filter(None, [found.fault]), *receipts.faults(witnesses, len(lines))]
    fault = min(faults, key=lambda each: each.entry, default=None)
    used = tuple(_keys(found))
    doubtful = found.excused or any(key.proof in ("lost", "missing") for key in used)
    state = found.record.state if found.sound else None
    own = system_named(state.system).revision if state else 0
    return Findings(
        verdict="failed" if fault else "unconfirmed" if doubtful else "verified",
        system=state.system if state else None,
        title=state.title if state else "",
        entries=shown,
        sound=found.sound,
        played_to=_played_to(lines, shown, found.sound),
        receipt=None if fault else found.record.receipt(shown - 1),
        sealed_from=shown if shown < len(lines) else None,
        torn=torn,
        fault=fault,
        revision=Revision(own, tuple(found.excused), tuple(found.differences)) if found.excused else None,
        keys=used,
        forks=tuple(Fork(int(each.receipt.split(":")[0]) + 1, each.receipt) for each in found.record.forks),
        witnesses=tuple(witnesses),
        witnessed_to=receipts.witnessed_to(witnesses),
        discretion=tuple(sorted(found.observer.acts(), key=lambda act: act.entries[0])),
        dice=tuple(found.observer.dice()),
        names=found.observer.names,
    )


def no_log(damage: DamagedLog) -> Findings:
    """For evidence that no line of a log could be taken from."""
    return evolve(find([], {}, [], 0, False), fault=Fault(damage.entry, damage.cause))


def _played_to(lines: Sequence[bytes], shown: int, sound: int) -> int:
    n = max(shown - 1, 0)
    while 0 < n < sound and chain.glance(lines[n])["input"]["kind"] == Reveal.kind:
        n -= 1
    return n


def _keys(found: Examination) -> Iterator[Key]:
    watches = found.observer.keys
    ends = [*(each.entry for each in watches[1:]), found.sound - 1]
    for epoch, watch, last in zip(found.record.counters.epochs, watches, ends, strict=False):
        if epoch.drew:
            yield Key(epoch.commitment, watch.entry, last, _proof(found, epoch), watch.stirred_by, watch.stirred_in)


def _proof(found: Examination, epoch: Epoch) -> Proof:
    if epoch.key:
        return "seeded" if epoch.seeded else "revealed"
    if epoch.commitment in found.keys:
        return "revealed" if epoch.commitment in found.revealed else "key-file"
    return "lost" if epoch.lost else "missing"
