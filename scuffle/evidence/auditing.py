"""Audits a log, an export or an open fight."""

from collections.abc import Iterable

from combat.audit.findings import find, no_log
from combat.audit.reporting.report import Report, report_on
from combat.audit.texts.thread import Thread
from events.errors import DamagedLog
from events.inputs import GM
from projections.state.view import open_to
from scuffle.evidence.pages import read_page
from scuffle.evidence.receipts import threads_in
from scuffle.evidence.sources import Source, gather


def audit(log: Source, receipts: str | Iterable[str | Thread] = (), seat: str = GM) -> Report:
    """Run a log through the rules again. It is a path, the bytes of a log or an export, or a `Fight`.

    `receipts` is pasted text, or several receipts. A path's key file, or a fight's store, proves the dice that are
    not yet revealed. Damage is a `failed` verdict: only a file that is no log, a newer format, a stated limit or a
    wrong argument raises.
    """
    threads = threads_in(receipts)
    try:
        evidence = gather(log)
    except DamagedLog as damage:
        return report_on(no_log(damage))
    shown, page = open_to(evidence.lines, seat), read_page(evidence.page) if evidence.page else None
    return report_on(find(evidence.lines, evidence.keys, threads, shown, evidence.torn > 0, page))
