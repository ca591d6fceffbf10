"""Audits a log file or an open fight."""

from os import PathLike

from combat.audit.report import Report, report_on
from events.inputs import GM
from events.stores.file import FileStore
from scuffle.fight import Fight


def audit(log: str | PathLike[str] | Fight, seat: str = GM) -> Report:
    """Run a log through the rules again. A key file beside it proves the dice that are not yet revealed."""
    if isinstance(log, Fight):
        with log.view(seat) as view:
            lines = view.lines()
        return report_on(lines, log.secret_keys())
    store = FileStore(log)
    return report_on(list(store.read_new()), store.keys())
