"""Where a fight's lines and its secret keys are kept. It imports only from `events`."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol


class Store(Protocol):
    """One reader's handle on one fight. It remembers how far it has read, and is used by one thread at a time."""

    def create(self, lines: Sequence[bytes], keys: Iterable[bytes]) -> None:
        """Durably store a new fight, whole or not at all. Never overwrites."""

    def lock(self) -> AbstractContextManager[object]:
        """Shut out every other writer. What is appended inside is durable once the block has ended."""

    def read_new(self) -> Iterable[bytes]:
        """The lines that this handle has neither read nor written, without their line ends.

        Raises `Replaced` if those that it has are no longer the start of the log.
        """

    def append(self, lines: Sequence[bytes]) -> None:
        """Add lines, all or none, under the lock and after `read_new`."""

    def keep_key(self, key: bytes) -> None:
        """Store a key, under the lock and before the entry that commits to it."""

    def keys(self) -> dict[str, bytes]:
        """The keys to hand, by commitment."""
