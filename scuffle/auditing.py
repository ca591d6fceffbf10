"""Audits a log, an export or an open fight."""

from collections.abc import Iterable

from combat.audit.report import Report, report_on
from events.inputs import GM
from scuffle.evidence import Source, gather


def audit(log: Source, receipts: str | Iterable[str] = (), seat: str = GM) -> Report:
    """Run a log through the rules again. A key file beside it proves the dice that are not yet revealed."""
    evidence = gather(log, seat)
    return report_on(evidence.lines, evidence.keys)
