"""A line as words, quoted texts and bracketed values."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

from combat.names import slug
from combat.reading import shown, sound_text
from combat.rules.verbs import unknown
from events import limits
from events.errors import Refused
from events.immutable import frozen

T = TypeVar("T")

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
    | ["“”„](?P<double>(?:[^"“”\\]|\\.)*+)["“”]
    | ['‘](?P<single>.*?)['’](?=\s|$)
    | (?P<bracket>[\[{])
    | (?P<word>,|[^\s,\#"“”„]+)
    | (?P<unclosed>\S)""",
    re.VERBOSE | re.DOTALL,
)
_IN_BRACKETS = re.compile(r"""["“](?:[^"”\\]|\\.)*+["”]|'[^']*+'|[\[\]{}]""")
_NUMBER = re.compile(r"[+-]?[0-9]+")
_INVISIBLE = "\ufeff\u200b\u200e\u200f"


@frozen
class Word:
    text: str
    slug: str
    start: int
    end: int
    quoted: bool = False


def split(line: str) -> list[Word]:
    words, position = [], 0
    while match := _TOKEN.search(line, position):
        kind, (start, position) = match.lastgroup, match.span()
        if kind == "comment":
            continue
        if kind == "unclosed":
            raise Refused("unreadable", f"A quote is opened and never closed: {line[start:]:.40}")
        if kind == "bracket":
            position = _end_of_brackets(line, start)
        if kind in ("double", "single"):
            text = re.sub(r'\\([\\"“”])', r"\1", match[kind])
            words.append(Word(text, slug(text), start, position, quoted=True))
        elif text := line[start:position].strip(_INVISIBLE):
            words.append(Word(text, slug(text), start, position))
    return words


def _end_of_brackets(line: str, start: int) -> int:
    depth = 0
    for match in _IN_BRACKETS.finditer(line, start):
        depth += (match[0] in "[{") - (match[0] in "]}")
        limits.NESTING.enforce(depth)
        if depth == 0:
            return match.end()
    raise Refused("unreadable", f"A bracket is opened and never closed: {line[start:]:.40}")


def is_blank(line: str) -> bool:
    return not line.strip().strip(_INVISIBLE).strip().partition("#")[0]


class Words:
    """A cursor over a line."""

    def __init__(self, line: str) -> None:
        if not isinstance(line, str):
            raise Refused("unreadable", f"A line is text, and {shown(line)} is not")
        self.line = sound_text(line)
        self._words = split(line)
        self.position = 0

    def __bool__(self) -> bool:
        return self.position < len(self._words)

    @property
    def left(self) -> int:
        return len(self._words) - self.position

    def peek(self) -> Word | None:
        return self._words[self.position] if self else None

    def next(self, wanted: str) -> Word:
        if not self:
            raise Refused("unreadable", f"The line ends where {wanted} should come")
        self.position += 1
        return self._words[self.position - 1]

    def take(self, *keywords: str) -> str | None:
        """The next word, if it is one of these."""
        word = self.peek()
        if word is None or word.quoted or word.text.lower() not in keywords:
            return None
        self.position += 1
        return word.text.lower()

    def quoted(self) -> str:
        word = self.peek()
        return self.next("").text if word and word.quoted else ""

    def at_number(self) -> bool:
        word = self.peek()
        return word is not None and not word.quoted and bool(_NUMBER.fullmatch(_digits(word.text)))

    def number(self, wanted: str) -> int:
        text = _digits(self.next(wanted).text)
        if text in ("+", "-"):
            text += _digits(self.next(wanted).text)
        if not _NUMBER.fullmatch(text):
            raise Refused("unreadable", f"{text!r:.40} stands where {wanted} should, and is not a whole number")
        if len(text.lstrip("+-0")) > 15:
            raise limits.NUMBER.refusal()
        return int(text)

    def phrase(self, until: Callable[["Words"], bool]) -> str:
        """One quoted text, or the bare words before the next that `until` accepts."""
        taken: list[str] = []
        while (word := self.peek()) and not word.quoted and not (taken and until(self)):
            taken.append(self.next("").text)
        return " ".join(taken) or self.quoted()

    def rest(self) -> str:
        """All that is left, as it was typed but for the quotes around it."""
        left, self.position = self._words[self.position :], len(self._words)
        if len(left) < 2:
            return left[0].text if left else ""
        wrapped = left[0].quoted and left[-1].quoted
        return self.line[left[0].start + wrapped : left[-1].end - wrapped]

    def finish(self, hint: str = "") -> None:
        if self:
            left = self.line[self._words[self.position].start : self._words[-1].end]
            raise Refused("unreadable", f"Cannot read {left!r:.60} at the end of the line.{hint and ' '}{hint}")

    def matches(self, known: Collection[str]) -> Iterator[str]:
        """Each known id that the coming words spell, shortest first. The cursor stands after each in turn."""
        start, run = self.position, ""
        for end, word in enumerate(self._words[start:], start + 1):
            if word.text == "," and not run:
                break
            run = f"{run}-{word.slug}" if run and word.slug else run or word.slug
            if word.slug and run in known:
                self.position = end
                yield run
        self.position = start

    def before_comma(self, known: Collection[str]) -> str | None:
        """Take a known id and the comma after it, if they come next."""
        return next((match for match in self.matches(known) if self.take(",")), None) if "," in self.line else None

    def one_of(self, kind: str, known: Collection[str], then: Callable[[str], T], offered: Iterable[str] = ()) -> T:
        """Read a known id and go on with `then`. An exact word is tried first, and then longer runs of words."""
        refusal = None
        for match in self.matches(known):
            try:
                return then(match)
            except Refused as error:
                refusal = error
        if refusal:
            raise refusal
        word = self.next(f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}")
        raise unknown(kind, word.slug or word.text, list(offered or known))


def _digits(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
