"""The verdict on a log."""

from collections.abc import Mapping, Sequence
from typing import Literal

from combat.audit.examination import Fault, examine
from events.codec import Json, plain
from events.immutable import frozen
from projections.phrasing import counted, printable

Verdict = Literal["verified", "failed", "unconfirmed"]


@frozen
class Report:
    verdict: Verdict
    entries: int
    fault: Fault | None
    doubts: tuple[str, ...]

    def to_dict(self) -> Json:
        return plain(self)

    def text(self) -> str:
        if self.fault:
            return printable(f"failed: entry {self.fault.entry}: {self.fault.cause}")
        return "\n".join([f"{self.verdict}: {counted(self.entries, 'entry', 'entries')} checked.", *self.doubts])


def report_on(lines: Sequence[bytes], keys: Mapping[str, bytes]) -> Report:
    found = examine(lines, keys)
    doubts = (
        *(f"Key {key[:16]}, first used in entry {n}, is not to hand." for key, n in found.missing_keys.items()),
        *(f"Entry {each.entry} differs under this revision of the rules." for each in found.other_revision),
    )
    verdict: Verdict = "failed" if found.fault else "unconfirmed" if doubts else "verified"
    return Report(verdict, len(lines), found.fault, doubts)
