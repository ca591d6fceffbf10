"""All that an audit finds, as data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from combat.audit.checks import receipts
from combat.audit.checks.examination import Examination, examine
from combat.audit.checks.fault import Fault
from combat.audit.checks.receipts import ReceiptCheck, Standing, Witness
from combat.audit.checks.witnesses import Testimony, WitnessCheck
from combat.audit.conduct.acts import Discretion, Kind
from combat.audit.conduct.assurance import Assurance, Claim
from combat.audit.texts.log_text import LogText
from combat.audit.texts.page import Page, edits
from combat.audit.texts.posts import FalsePost, false_posts
from combat.audit.texts.quotes import quoted
from combat.audit.texts.thread import Thread
from combat.rules.system import system_named
from events.errors import DamagedLog
from events.immutable import evolve, frozen
from events.inputs import Reveal
from events.log import chain
from events.log.witness import Witness as DeviceWitness
from projections.disputes.luck import Luck
from projections.phrasing import shortened
from projections.state.counters import Epoch

Verdict = Literal["verified", "failed", "unconfirmed"]
Proof = Literal["revealed", "seeded", "key-file", "lost", "missing"]

_MOST_CUT_SHORT = 100


@frozen
class Key:
    """A key that drew dice, in use from entry `first` to `last`. `proof` says where the audit had it from.

    `stir_signed` says that its last stir, before its first die, was signed.
    """

    commitment: str
    first: int
    last: int
    proof: Proof
    stirred_by: str | None
    stirred_in: int | None
    stir_signed: bool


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

    `receipt` is the last entry's, unless the audit failed. `sealed_from` is the entry at which a seat's audit stops.
    `torn` marks a half-written last line. `played_to` is the last entry but for the reveals that end a log, as an
    export's does: no player has their receipts. `names` goes from fighters' ids to their names.
    `cut_short` has the start of each receipt that was left out because it is not whole. `witnesses` are the
    receipts, and `testimony` is of the witnesses that players' devices kept.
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
    assurance: Assurance
    claims: tuple[Claim, ...]
    testimony: tuple[Testimony, ...]
    cut_short: tuple[str, ...]
    discretion: tuple[Discretion, ...]
    dice: tuple[Luck, ...]
    names: dict[str, str]

    def keys_by(self, *proofs: Proof) -> list[Key]:
        return [key for key in self.keys if key.proof in proofs]

    def acts(self, kind: Kind) -> list[Discretion]:
        return [act for act in self.discretion if act.kind == kind]

    def witnesses_by(self, *standings: Standing) -> list[Witness]:
        return [each for each in self.witnesses if each.standing in standings]


def find(
    lines: Sequence[bytes],
    keys: Mapping[str, bytes],
    threads: Sequence[Thread],
    shown: int,
    torn: bool,
    page: Page | None,
    kept: Sequence[DeviceWitness],
) -> Findings:
    """`keys` are those to hand besides the ones that the log reveals. Only the first `shown` lines are examined."""
    if lines and not shown:  # a screened fighter was there from the start
        return evolve(_of_no_lines(), verdict="unconfirmed", fault=None, sealed_from=0)
    found = examine(lines[:shown], keys)
    log_text, is_part = LogText(found.record, lines), page is not None and page.is_cut_short
    witnesses = _hear(ReceiptCheck(lines, found.sound, not (found.fault or is_part)), threads, log_text, is_part)
    claims = found.observer.assurance.claims
    forks = tuple(Fork(int(each.receipt.partition(":")[0]) + 1, each.receipt) for each in found.record.forks)
    devices = WitnessCheck(lines, claims, [each.entry for each in forks], is_part)
    testimony = devices.hear(kept) if found.sound else []
    confirmed = [min(each.entry, found.sound - 1) for each in testimony if each.standing == "matches"]
    witnessed_to = max([*confirmed, *(each.entry for each in witnesses if each.standing == "matches")], default=None)
    faults = [*filter(None, [found.fault]), *devices.faults, *receipts.faults(witnesses, len(lines))]
    fault = min(faults, key=lambda each: each.entry, default=None)
    used = tuple(_keys(found))
    doubtful = found.excused or any(key.proof in ("lost", "missing") for key in used)
    # Only the page says that it stops at a sealed plot, so later receipts neither fail it nor leave it verified.
    unheard = is_part and any(each.standing != "matches" for each in witnesses)
    unheard |= any(each.standing == "unchecked" for each in testimony)
    true = {each.receipt for each in witnesses if each.standing == "matches"}
    texts = [*map(_post, false_posts(threads, true, log_text))]
    texts += _edits(page, found, log_text, used) if page and shown == len(lines) else ()
    cut_short = list(dict.fromkeys(each for thread in threads for each in thread.cut_short))[:_MOST_CUT_SHORT]
    state = found.record.state if found.sound else None
    own = system_named(state.system).revision if state else 0
    return Findings(
        verdict="failed" if fault else "unconfirmed" if doubtful or unheard else "verified",
        system=state.system if state else None,
        title=state.title if state else "",
        entries=shown,
        sound=found.sound,
        played_to=_played_to(lines, shown, found.sound),
        receipt=None if fault else found.record.receipt(shown - 1),
        sealed_from=shown if shown < len(lines) or unheard else None,
        torn=torn,
        fault=fault,
        revision=Revision(own, tuple(found.excused), tuple(found.differences)) if found.excused else None,
        keys=used,
        forks=forks,
        witnesses=tuple(witnesses),
        witnessed_to=witnessed_to,
        assurance=found.observer.assurance.assurance(witnessed_to),
        claims=tuple(claims),
        testimony=tuple(testimony),
        cut_short=tuple(each for each in cut_short if f"receipt{each.replace(':', '')}" not in log_text.everything),
        discretion=tuple(sorted([*found.observer.acts(), *texts], key=lambda act: act.entries[0])),
        dice=tuple(found.observer.dice()),
        names=found.observer.names,
    )


def no_log(damage: DamagedLog) -> Findings:
    """For evidence that no line of a log could be taken from."""
    return evolve(_of_no_lines(), fault=Fault(damage.entry, damage.cause))


def _of_no_lines() -> Findings:
    return find([], keys={}, threads=[], shown=0, torn=False, page=None, kept=[])


def _hear(check: ReceiptCheck, threads: Sequence[Thread], log_text: LogText, is_part: bool) -> list[Witness]:
    heard = check.witnesses(receipt for thread in threads for receipt in thread.receipts)
    against = {each.receipt for each in heard if each.standing in ("contradicts", "beyond-the-end")}
    set_aside = quoted(threads, against, log_text, is_part)
    return [evolve(each, standing="quoted") if each.receipt in set_aside else each for each in heard]


def _post(post: FalsePost) -> Discretion:
    logged = f'has "{shortened(post.logged)}"' if post.logged else "has no such line"
    text = f'Above the receipt of entry {post.ends}, the thread has "{shortened(post.posted)}". The log {logged}.'
    return Discretion("post", (post.entry,), None, text)


def _edits(page: Page, found: Examination, log_text: LogText, used: Sequence[Key]) -> Iterator[Discretion]:
    """Under another revision of the rules, the page's own verdict may have been true when it was written."""
    if not found.fault:
        alone = "verified" if all(key.proof in ("revealed", "seeded") for key in used) else "unconfirmed"
        for n, text in edits(page, found.record, log_text, page.verdict if found.excused else alone):
            yield Discretion("page", (n,), None, shortened(text, 500))


def _played_to(lines: Sequence[bytes], shown: int, sound: int) -> int:
    n = max(shown - 1, 0)
    while 0 < n < sound and chain.glance(lines[n])["input"]["kind"] == Reveal.kind:
        n -= 1
    return n


def _keys(found: Examination) -> Iterator[Key]:
    watches = found.observer.keys
    ends = [*(each.entry for each in watches[1:]), found.sound - 1]
    for place, (epoch, watch, last) in enumerate(zip(found.record.counters.epochs, watches, ends, strict=False)):
        if epoch.drew:
            yield Key(
                epoch.commitment,
                watch.entry,
                last,
                _proof(found, epoch),
                watch.stirred_by,
                watch.stirred_in,
                place in found.observer.assurance.signed_stirs,
            )


def _proof(found: Examination, epoch: Epoch) -> Proof:
    if epoch.key:
        return "seeded" if epoch.seeded else "revealed"
    if epoch.commitment in found.keys:
        return "revealed" if epoch.commitment in found.revealed else "key-file"
    return "lost" if epoch.lost else "missing"
