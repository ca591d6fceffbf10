"""A store for a fight that needs no file."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext

from events.errors import Refused
from events.log.keys import commitment_to


class MemoryStore:
    def __init__(self, lines: Iterable[bytes] = (), keys: Iterable[bytes] = ()) -> None:
        self._unread = list(lines)
        self._keys = {commitment_to(key): key for key in keys}
        self._holds_a_fight = bool(self._unread)

    def create(self, lines: Sequence[bytes], keys: Iterable[bytes]) -> None:
        if self._holds_a_fight:
            raise Refused("illegal", "This store already holds a fight, and Scuffle never overwrites one")
        self._unread, self._holds_a_fight = list(lines), True
        for key in keys:
            self.keep_key(key)

    def lock(self) -> AbstractContextManager[object]:
        return nullcontext()

    def read_new(self) -> Iterable[bytes]:
        lines, self._unread = self._unread, []
        return lines

    def append(self, lines: Sequence[bytes]) -> None:
        """The one handle's reader already holds every line, so there is nothing more to keep."""

    def keep_key(self, key: bytes) -> None:
        self._keys[commitment_to(key)] = key

    def keys(self) -> dict[str, bytes]:
        return self._keys
