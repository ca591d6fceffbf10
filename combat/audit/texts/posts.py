"""Finds false numbers in the posts above true receipts.

A thread also holds chatter, and a post may be wrapped, split, or told to a seat that sees less. So words that are
missing or added prove nothing. A line is false only if it runs as one of the log's own does, with another number.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import compress, islice, pairwise, takewhile

from attrs import define

from combat.audit.texts.log_text import LogText
from combat.audit.texts.thread import Thread, unmangled
from events.immutable import frozen

_MOST_POSTS = 200
_MOST_SUSPECTS = 1_000
_LONGEST_LINE = 600
_MOST_CHATTER = 100_000
_NUMBER, _END = "#", ""
_TOKEN = re.compile(r"(?<![^\W_])[−–-][0-9]+(?![^\W_])|[^\W_]+|=")
_DICE = re.compile(r"[0-9]*d[0-9]+")
_PREVIEW = re.compile(r".*was a preview\.", re.S)
_MARKS = re.compile(r"\s*\n[\s>|]*|[\\*`]")
_HEALTH = ("{} loses 0 health, and has 0", "{} gains 0 health, and has 0")

Tokens = tuple[str, ...]
Tree = dict[str, "Tree"]


@frozen
class FalsePost:
    """A line that was `posted` above the receipt of entry `ends`, and what `entry` has in its place, if anything."""

    ends: int
    entry: int
    posted: str
    logged: str


def false_posts(threads: Sequence[Thread], true: Container[str], log_text: LogText) -> list[FalsePost]:
    """`true` has the receipts that the log matches."""
    passages = [each for thread in threads for each in _passages(thread, true)]
    if not passages:
        return []
    reader = _Reader(log_text)
    found = (post for passage in dict.fromkeys(passages) for post in reader.read(*passage))
    return list(dict.fromkeys(islice(found, _MOST_POSTS)))


def _passages(thread: Thread, true: Container[str]) -> Iterator[tuple[str, range]]:
    """The text above each true receipt, with the entries that are new since the receipt before."""
    start, last = 0, -1
    for mention in thread.mentions:
        text, start = thread.text[start : mention.start], mention.end
        if mention.receipt in true:
            n = int(mention.receipt.partition(":")[0])
            if preview := _PREVIEW.match(text):  # a terminal's transcript holds what was never logged
                text = text[preview.end() :]
            if len(text.split(maxsplit=3)) > 3:
                yield text, range(min(last + 1, n), n + 1)
            last = n


def _tokens(text: str) -> Tokens:
    return tuple(_TOKEN.findall(_folded(text)))


def _folded(text: str) -> str:
    """Of the same length, so that a place in one is a place in the other."""
    return text.replace("İ", "i").lower().replace("−", "-").replace("–", "-")


def _is_number(token: str) -> bool:
    return token.removeprefix("-").isdecimal()


def _shape(tokens: Iterable[str]) -> Iterator[str]:
    return (_NUMBER if _is_number(each) else each for each in tokens)


def _opening(tokens: Tokens) -> Tokens:
    """Who did what. A number that comes second is part of a name, as in Orc 2."""
    return (*tokens[:2], *takewhile(lambda each: not _is_number(each), tokens[2:]))


def _plant(tree: Tree, tokens: Iterable[str]) -> None:
    for token in (*tokens, _END):
        tree = tree.setdefault(token, {})


def _follow(tree: Tree, tokens: Iterable[str]) -> tuple[int, int, Tree]:
    """How many tokens run as some line does, how many make up a whole one, and what could have come next."""
    count = whole = 0
    for token in tokens:
        if token not in tree:
            break
        tree, count = tree[token], count + 1
        whole = count if _END in tree else whole
    return count, whole, tree


class _Passage:
    def __init__(self, text: str) -> None:
        self.text = text
        self._folded = _folded(text)
        self.tokens = tuple(_TOKEN.findall(self._folded))
        self._spans: list[tuple[int, int]] = []
        self._unread = _TOKEN.finditer(self._folded)

    def after(self, i: int) -> Iterator[str]:
        return map(self.tokens.__getitem__, range(i, len(self.tokens)))

    def breaks_before(self, i: int) -> bool:
        return i >= len(self.tokens) or "\n" in self.text[self._span(i - 1)[1] : self._span(i)[0]]

    def line(self, first: int, last: int) -> str:
        """From one token to the end of the line that another is on."""
        start, end = self._span(first)[0], self._span(last)[1]
        text = self.text[start:end] + self.text[end : end + _LONGEST_LINE].partition("\n")[0]
        return _MARKS.sub(lambda mark: " " * ("\n" in mark[0]), text).strip()

    def _span(self, i: int) -> tuple[int, int]:
        self._spans += [each.span() for each in islice(self._unread, max(i + 1 - len(self._spans), 0))]
        return self._spans[i]


@define
class _Statement:
    """Tokens `first` to `last`, under the number of entry `heading`. If not `false`, they are a line of the log."""

    heading: int | None
    first: int
    last: int
    false: bool


class _Reader:
    def __init__(self, log_text: LogText) -> None:
        self._entries = [{_tokens(unmangled(line)): line for line in lines} for lines in log_text.entries]
        self._all_lines = "".join(f" {' '.join(tokens)} \n" for lines in self._entries for tokens in lines)
        self._lines: Tree = {}
        self._shapes: Tree = {}
        self._suspects = 0
        for tokens, line in {tokens: line for lines in self._entries for tokens, line in lines.items()}.items():
            _plant(self._lines, tokens)
            if any(name in line for name in log_text.names):  # which leaves out the clock
                _plant(self._shapes, _shape(tokens))
        for line in (form.format(name) for name in log_text.names for form in _HEALTH):
            _plant(self._shapes, _shape(_tokens(line)))
        self._starts = {(one, two) for tree in (self._lines, self._shapes) for one in tree for two in tree[one]}

    def read(self, text: str, new: range) -> Iterator[FalsePost]:
        passage = _Passage(text[-len(self._all_lines) * 4 - _MOST_CHATTER :])  # no post is longer than the whole fight
        statements = list(self._statements(passage, new[-1]))
        said = [passage.tokens[each.first : each.last + 1] for each in statements]
        whole = set(said)
        # A front-end may post no entry numbers. Then only the entry's other lines tell its post from chatter.
        is_bare_post = all(each.heading is None for each in statements) and (
            len(self._entries[new[-1]].keys() - whole) <= sum(each.false for each in statements)
        )
        missing = {
            n: {_opening(tokens): line for tokens, line in reversed(self._entries[n].items()) if tokens not in whole}
            for n in {new[-1], *(each.heading for each in statements if each.heading is not None)}
        }
        for each, tokens in zip(statements, said, strict=True):
            n = new[-1] if each.heading is None else each.heading
            logged = missing[n].get(_opening(tokens), "")
            if each.heading is None:
                false = each.false and logged and is_bare_post
            else:  # a true line is false too, in the place of another entry's
                false = each.false or (logged and n in new and tokens not in self._entries[n])
            if false:
                yield FalsePost(new[-1], n, passage.line(each.first, each.last), logged)

    def _statements(self, passage: _Passage, last: int) -> Iterator[_Statement]:
        tokens, heading, resume = passage.tokens, None, 0
        for i in compress(range(len(tokens)), map(self._starts.__contains__, pairwise(tokens))):
            if i < resume:
                continue
            count, whole, expected = _follow(self._lines, passage.after(i))
            if i > resume and (n := self._heading(tokens, i, last)) is not None:
                heading = n
            resume = i + (whole or count)
            if whole:
                yield _Statement(heading, i, resume - 1, False)
            elif (end := self._false_to(passage, i, i + count, expected)) is not None:
                resume = end + 1
                yield _Statement(heading, i, end, True)

    def _heading(self, tokens: Tokens, i: int, last: int) -> int | None:
        """The entry whose number and first words stand here."""
        number = tokens[i - 1 - (i > 1 and tokens[i - 1] == "undone")]
        if not (number.isdecimal() and len(number) < 10 and (n := int(number)) <= last):
            return None
        first = next(iter(self._entries[n]), ())
        return n if [*_shape(first[:2])] == [*_shape(tokens[i : i + 2])] else None

    def _false_to(self, passage: _Passage, first: int, parts: int, expected: Tree) -> int | None:
        """The last token of a false line, which is as a line of the log until the token where it `parts`."""
        tokens = passage.tokens
        if parts >= len(tokens) or self._suspects > _MOST_SUSPECTS:
            return None
        count, whole, _ = _follow(self._shapes, _shape(passage.after(first)))
        is_roll = any(map(_DICE.fullmatch, tokens[first:parts]))
        if not (whole or is_roll):
            return None
        end = first + (whole or count) - 1
        wrong = next((i for i in range(parts, end + 1) if _is_number(tokens[i])), None)
        if wrong is None or (wrong > parts and is_roll):
            wrong = _wrong_total(passage, parts, expected) if is_roll else None
        elif _is_broken_at(passage, wrong, end, expected):
            return None
        if wrong is None:
            return None
        self._suspects += 1
        is_quoted = f" {' '.join(tokens[first : wrong + 1])} " in self._all_lines  # as in a note
        return None if is_quoted else max(end, wrong)


def _is_broken_at(passage: _Passage, i: int, end: int, expected: Tree) -> bool:
    """Whether a line break explains a wrong number: it is half of the right one, or a chat's time of day."""
    token = passage.tokens[i]
    if passage.breaks_before(i + 1) and any(each.startswith(token) for each in expected):
        rests = {each.removeprefix(token) for each in expected if each.startswith(token)}
        return not rests.isdisjoint(islice(passage.after(i + 1), _LONGEST_LINE))
    leads_a_line = passage.breaks_before(i) and not passage.breaks_before(i + 1)
    if not leads_a_line or (i < end and not _is_number(passage.tokens[i + 1])):
        return False
    return not expected.keys().isdisjoint(
        each for token in islice(passage.after(i), _LONGEST_LINE) for each in (token, f"-{token}")
    )


def _wrong_total(passage: _Passage, parts: int, expected: Tree) -> int | None:
    """In a sum whose terms were changed, the place of a total that none of the log's sums comes to."""
    on_its_line = takewhile(lambda i: not passage.breaks_before(i), range(parts, parts + _LONGEST_LINE))
    equals = next((i for i in on_its_line if passage.tokens[i] == "="), None)
    if (
        equals is None
        or any(map(passage.breaks_before, (equals + 1, equals + 2)))
        or not _is_number(passage.tokens[equals + 1])
    ):
        return None
    totals, waiting = set[str](), [expected]
    while waiting:
        tree = waiting.pop()
        totals |= tree.get("=", {}).keys()
        waiting += [rest for token, rest in tree.items() if token != "="]
    return equals + 1 if totals and passage.tokens[equals + 1] not in totals else None
