"""Keeps a record in step with its store."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from events.errors import DamagedLog, ScuffleError, StorageError
from events.stores import Store
from projections.record import Record
from projections.view import View, require_seat


class Clerk:
    """Hold `lock` to use `record`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.record = Record()
        self.lock = RLock()
        self._keys: dict[str, bytes] = {}
        self._damage: Exception | None = None

    def catch_up(self) -> None:
        """Take in what other writers have added."""
        if self._damage is not None:
            raise self._damage
        with self.in_step():
            lines = self.store.read_new()
            try:
                self.record.extend(lines)
                if not self.record.lines:
                    raise DamagedLog(0, "the log holds no fight")
            except ScuffleError as error:
                self._damage = error  # the store has moved on, so nothing may be written after this
                raise

    @contextmanager
    def in_step(self) -> Iterator[None]:
        """Around a change to both store and record. A Ctrl-C between the two must not lead to a broken chain."""
        try:
            yield
        except ScuffleError:
            raise
        except BaseException:
            self._damage = StorageError("This fight was interrupted while it read or wrote its log; open it again")
            raise

    @contextmanager
    def viewing(self, seat: str) -> Iterator[View]:
        with self.lock:
            self.catch_up()
            yield View(self.record, require_seat(self.record, seat))

    def key(self, commitment: str) -> bytes | None:
        if commitment not in self._keys:
            self._keys.update(self.store.keys())
        return self._keys.get(commitment)
