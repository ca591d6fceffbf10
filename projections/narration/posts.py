"""Markdown cut to fit a chat's limit on one message."""

import re
from collections.abc import Iterator
from typing import Literal, Protocol

from events.log.codec import Json

MOST_CHARACTERS = 2_000

_OPENS_A_BLOCK = re.compile(r"[0-9]{1,9}(?=[.)](?:\s|$))|(?=[-+=])")


def posts(markdown: str, most: int = MOST_CHARACTERS) -> tuple[str, ...]:
    """It is cut between lines, so a receipt on the last line is whole and in the last post.

    Only a line that is itself too long is cut, between words if it can be.
    """
    pieces: list[str] = []
    size = 0
    for line in (part for whole in markdown.split("\n") for part in _parts(whole, most)):
        if pieces and size + 1 + _length(line.rstrip()) <= most:
            pieces[-1], size = f"{pieces[-1]}\n{line}", size + 1 + _length(line)
        elif line.strip():
            pieces.append(line)
            size = _length(line)
    return tuple(each.rstrip() for each in pieces)


class Postable(Protocol):
    def to_dict(self) -> Json: ...

    def text(self, format: Literal["plain", "markdown"], /) -> str: ...


def with_posts(result: Postable, format: str) -> Json:
    """A result's JSON, to which Markdown adds `posts`."""
    return result.to_dict() | ({"posts": list(posts(result.text("markdown")))} if format == "markdown" else {})


def _length(text: str) -> int:
    """In UTF-16 units, the most that any chat counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def _parts(line: str, most: int) -> Iterator[str]:
    while _length(line.rstrip()) > most:
        head = line.encode("utf-16-le", "surrogatepass")[: 2 * most].decode("utf-16-le", "ignore")
        words = head.rpartition(" ")[0]
        head = words if len(words) > len(head) // 2 else head
        if (len(head) - len(head.rstrip("\\"))) % 2:  # a backslash stays with what it escapes
            head = head[:-1]
        yield head
        line = line[len(head) :].lstrip()
        if marker := _OPENS_A_BLOCK.match(line):  # it starts a line now, where it would make a list
            line = f"{marker[0]}\\{line[marker.end() :]}"
    yield line
