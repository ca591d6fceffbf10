"""All that a log could honestly put in a thread."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from combat.audit.texts.thread import unmangled
from events.log import chain
from projections.disputes.discrepancy import blow_by_blow
from projections.phrasing import printable
from projections.state.record import Record

_NOT_A_LETTER = re.compile(r"[\W_]+")


def letters(text: str) -> str:
    """Its letters and digits alone, which no wrapping, quoting or markup changes."""
    return _NOT_A_LETTER.sub("", text).lower()


class LogText:
    """`record` holds those of `lines` that passed the audit. Nothing is worked out until it is asked for."""

    def __init__(self, record: Record, lines: Sequence[bytes]) -> None:
        self._record = record
        self._lines = lines

    @cached_property
    def entries(self) -> list[tuple[str, ...]]:
        """The blow-by-blow of each sound entry."""
        return [blow_by_blow(self._record, n) for n in range(len(self._record.lines))]

    @cached_property
    def names(self) -> set[str]:
        events = (
            each for line in self._record.lines if b"fighter-joined" in line for each in chain.glance(line)["events"]
        )
        return {each["name"] for each in events if each["type"] == "fighter-joined"}

    @cached_property
    def sayings(self) -> list[str]:
        """The letters of each line told, and of each note and stir as it is typed."""
        typed = (
            f"{given['kind']} {given.get('text', given.get('phrase'))}"
            for given in self._inputs
            if isinstance(given, dict) and given.get("kind") in ("note", "stir")
        )
        return _letters_of([*(line for lines in self.entries for line in lines), *map(printable, typed)])

    @cached_property
    def everything(self) -> str:
        """`sayings`, and the users' text that only a status shows, such as a weapon's name."""
        given = {text for each in self._inputs for text in _texts_in(each)}
        return " ".join([*self.sayings, *_letters_of([printable(text) for text in given])])

    @cached_property
    def _inputs(self) -> list[object]:
        return [chain.glance(line).get("input") for line in self._lines]


def _letters_of(lines: list[str]) -> list[str]:
    return [letters(unmangled(line)) for line in dict.fromkeys(lines)]


def _texts_in(value: object) -> Iterator[str]:
    """An input's commitments and a fork's receipt are Scuffle's own, and no user's text."""
    waiting = [value]
    while waiting:
        match waiting.pop():
            case str(text):
                yield text
            case list(items):
                waiting += items
            case dict(fields):
                waiting += [each for key, each in fields.items() if key not in ("commitment", "receipt")]
