"""Keeps a record in step with its store."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from events.errors import DamagedLog, ScuffleError, StorageError
from events.inputs import Act
from events.stores import Store
from projections.state.record import Record
from projections.state.view import View, require_seat


class OpenLog:
    """Hold `lock` to use `record`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.record = Record()
        self.lock = RLock()
        self.acts_read: dict[str, tuple[dict[str, str], Act]] = {}  # line: the fighters' names then, and its action
        self._keys: dict[str, bytes] = {}
        self._damage: Exception | None = None

    def catch_up(self) -> None:
        """Take in what other writers have added."""
        if self._damage is not None:
            raise self._damage
        lines = None
        try:
            lines = self.store.read_new()
            self.record.extend(lines)
            if not self.record.lines:
                raise DamagedLog(0, "the log holds no fight")
        except BaseException as error:
            if lines is not None and isinstance(error, ScuffleError):
                self._damage = error  # the store has moved on, so nothing may be written after this
            self.note_failure(error)
            raise

    def note_failure(self, error: BaseException) -> None:
        """Of a change to both store and record. A Ctrl-C between the two must not lead to a broken chain."""
        if not isinstance(error, ScuffleError):
            self._damage = StorageError("This fight was interrupted while it read or wrote its log; open it again")

    @contextmanager
    def viewing(self, seat: str) -> Iterator[View]:
        with self.lock:
            self.catch_up()
            yield View(self.record, require_seat(self.record, seat))

    def key(self, commitment: str) -> bytes | None:
        if commitment not in self._keys:
            self._keys.update(self.store.keys())
        return self._keys.get(commitment)
