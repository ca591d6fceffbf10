"""The verdict on a log, for people and as JSON."""

from collections.abc import Iterable, Iterator
from textwrap import fill

from combat.audit.findings import Findings
from combat.audit.reporting import advice, trust, wording
from combat.audit.reporting.lines import Line
from events.immutable import frozen
from events.log.codec import Json, plain
from projections.narration.transcript import Format
from projections.phrasing import markdown, printable

_WIDTH = 100


@frozen
class Section:
    title: str
    lines: tuple[Line, ...]


@frozen(kw_only=True)
class Report(Findings):
    """`headline` and `sections` are the whole report for people, free of control characters. The rest is as data."""

    headline: str
    sections: tuple[Section, ...]

    def to_dict(self) -> Json:
        return {"verdict": self.verdict, "headline": self.headline, **plain(self)}

    def text(self, format: Format = "plain") -> str:
        """Ready to post. Unless the audit failed, it ends in the receipt of the log's last entry."""
        return "\n".join(self._markdown() if format == "markdown" else self._plain())

    def _plain(self) -> Iterator[str]:
        yield f"{self.verdict}\n{_wrapped(self.headline, '')}"
        for section in self.sections:
            yield f"\n{section.title}"
            yield from (_wrapped(line.text, "  - ") for line in section.lines)
        if self.receipt:
            yield f"\nReceipt {self.receipt}"

    def _markdown(self) -> Iterator[str]:
        yield f"**{self.verdict}**  \n{markdown(self.headline)}"
        for section in self.sections:
            yield f"\n**{section.title}**\n"
            yield from (f"- {markdown(line.text)}" for line in section.lines)
        if self.receipt:
            yield f"\nReceipt `{self.receipt}`"


def report_on(found: Findings) -> Report:
    parts = [(title, tuple(Line(printable(each.text), each.entry) for each in said)) for title, said in _parts(found)]
    sections = tuple(Section(title, said) for title, said in parts if said)
    return Report(headline=printable(wording.headline(found)), sections=sections, **vars(found))


def _parts(found: Findings) -> Iterator[tuple[str, Iterable[Line]]]:
    yield "The fight", wording.the_fight(found)
    yield "The first bad entry", wording.the_fault(found.fault)
    yield "Under another revision of the rules", wording.the_revision(found)
    if found.sound:
        yield "Signatures and witnesses", trust.the_signatures(found)
        yield "Receipts", wording.the_receipts(found)
        yield "Dice keys", wording.the_keys(found)
        yield "Discretion", [Line("None: all was the players' own inputs and the dice.")] * (not found.discretion)
    yield from wording.the_discretion(found)
    yield "Each fighter's dice beside chance", wording.the_dice(found)
    yield "What is proved", map(Line, advice.proved(found))
    yield "What is not proved", map(Line, advice.not_proved(found))
    yield "What to ask for next", map(Line, advice.next_steps(found))


def _wrapped(text: str, bullet: str) -> str:
    indent = " " * len(bullet)
    return fill(
        text, _WIDTH, initial_indent=bullet, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
