"""The verdict on a log."""

from collections.abc import Mapping, Sequence
from typing import Literal

from combat.audit.examination import Fault, examine
from events.codec import Json, plain
from events.immutable import frozen
from projections.phrasing import counted, printable

Verdict = Literal["verified", "failed", "unconfirmed"]


@frozen
class Line:
    text: str
    entry: int | None = None


@frozen
class Section:
    title: str
    lines: tuple[Line, ...]


@frozen
class Report:
    verdict: Verdict
    headline: str
    sections: tuple[Section, ...]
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
    headline = f"Entry {found.fault.entry} is wrong: {found.fault.cause}." if found.fault else f"The log is {verdict}."
    sections = (Section("Not confirmed", tuple(map(Line, doubts))),) if doubts else ()
    return Report(verdict, printable(headline), sections, len(lines), found.fault, doubts)
