"""Many fights in one place, each with an id and the seats issued for it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from threading import Event
from typing import Protocol

from events.errors import Refused
from events.stores import Store

Seats = dict[str, str]
"""Each seat's name, and the digest of its token."""

_ID = re.compile(r"\w[^\x00-\x1f\x7f-\x9f\ud800-\udfff/\\]*")
_MOST_ID_BYTES = 200


class Archive(Protocol):
    """Safe to share between threads. `name` says where it is, and holds no password."""

    name: str

    def add(self, fight: str, lines: Sequence[bytes], keys: Iterable[bytes], seats: Seats) -> None:
        """Durably store a new fight, whole or not at all. Never overwrites."""

    def store(self, fight: str) -> Store:
        """A new handle on one fight."""

    def marks(self) -> dict[str, object]:
        """Every fight's id, with a value that changes whenever its log does."""

    def seats(self, fight: str) -> Seats | None:
        """None if there is no such fight."""

    def change_seats(self, fight: str, change: Callable[[Seats], Seats]) -> None:
        """Replace a fight's seats, with every other change to them shut out."""

    def watch(self, wanted: Callable[[], Collection[str]], stop: Event) -> Iterator[str]:
        """Until `stop`, yield each wanted fight soon after any writer changes its log or seats. May yield it idly."""

    def check(self) -> None:
        """Raise `StorageError` unless it can be reached."""

    def close(self) -> None: ...


def is_id(text: str) -> bool:
    """An id is a file's name less `.jsonl`, and so can name no other folder and no hidden file."""
    return _ID.fullmatch(text) is not None and len(text.encode()) <= _MOST_ID_BYTES


def require_id(text: str) -> str:
    if not is_id(text):
        raise Refused("unreadable", f"{text!r:.60} cannot be a fight's id: begin with a letter or digit, and use no /")
    return text


def taken(fight: str) -> Refused:
    return Refused("illegal", f"There is already a fight called {fight}, and Scuffle never overwrites one")
