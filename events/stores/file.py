"""A fight as one log file, with its keys beside it in LOG.key."""

import fcntl
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from events import limits
from events.errors import Refused, Replaced, ScuffleWarning, StorageError
from events.log.keys import commitment_to
from events.stores import disk
from events.stores.lines import split
from events.text import sniff

_KEY = re.compile(r"\b[0-9a-fA-F]{64}\b")
_REMEMBERED_BYTES = 256


class FileStore:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._name = Path(path)
        self.path = self._name.absolute()
        self.key_path = Path(f"{self.path}.key")
        self._locked: int | None = None
        self._encoding = "utf-8"
        self._offset = 0
        self._tail = b""  # the bytes before the offset, to notice a file replaced under us
        self._torn = b""

    def create(self, lines: Sequence[bytes], keys: Iterable[bytes]) -> None:
        taken = Refused("illegal", f"{self._name} already exists, and Scuffle never overwrites a log")
        with disk.reporting("write", self._name):
            if self.path.exists():
                raise taken
            if not self.path.parent.is_dir():
                raise StorageError(f"Cannot write {self._name}: there is no folder {self._name.parent}")
            for key in keys:
                self.keep_key(key)
            try:
                disk.create_whole(self.path, b"\n".join(lines) + b"\n")
            except FileExistsError:
                raise taken from None

    @contextmanager
    def lock(self) -> Iterator[None]:
        self._locked = self._open("write", os.O_RDWR, fcntl.LOCK_EX)
        try:
            yield
        finally:
            os.close(self._locked)
            self._locked = None

    def read_new(self) -> Iterable[bytes]:
        if self._locked is not None:
            return self._read(self._locked)
        descriptor = self._open("read", os.O_RDONLY, fcntl.LOCK_SH)
        try:
            return self._read(descriptor)
        finally:
            os.close(descriptor)

    def read_bytes(self) -> bytes:
        """The whole file as it stands between two writes, whatever it holds."""
        descriptor = self._open("read", os.O_RDONLY, fcntl.LOCK_SH)
        try:
            with disk.reporting("read", self._name), open(descriptor, "rb", closefd=False) as file:
                limits.LOG_BYTES.enforce(os.fstat(descriptor).st_size)
                return disk.read_at_most(file, limits.LOG_BYTES)
        finally:
            os.close(descriptor)

    def append(self, lines: Sequence[bytes]) -> None:
        assert self._locked is not None, "append needs the lock"
        newline = "\n".encode(self._encoding)
        data = b"\n".join(lines) + b"\n"
        if self._encoding != "utf-8":
            data = data.decode().encode(self._encoding)
        if not self._tail.endswith(newline):
            data = newline + data
        limits.LOG_BYTES.enforce(self._offset + len(data))
        with disk.reporting("write", self._name):
            if self._torn:
                disk.append_private(Path(f"{self.path}.torn"), self._torn + b"\n")
                os.ftruncate(self._locked, self._offset)
                self._torn = b""
            disk.append_whole(self._locked, data)
        self._advance(data)

    def keep_key(self, key: bytes) -> None:
        # The leading newline parts this key from one that a crash left half-written.
        disk.append_private(self.key_path, f"\n{key.hex()}\n".encode())

    def keys(self) -> dict[str, bytes]:
        try:
            data = self.key_path.read_bytes()
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise StorageError(f"Cannot read {self.key_path}: {error.strerror}") from error
        # Dropping NULs reads a key file that an editor saved as UTF-16.
        keys = map(bytes.fromhex, _KEY.findall(data.replace(b"\0", b"").decode("ascii", errors="replace")))
        return {commitment_to(key): key for key in keys}

    def _open(self, doing: str, flags: int, lock: int) -> int:
        with disk.reporting(doing, self._name):
            descriptor = os.open(self.path, flags)
            try:
                fcntl.flock(descriptor, lock)
            except BaseException:
                os.close(descriptor)
                raise
        return descriptor

    def _read(self, descriptor: int) -> list[bytes]:
        with disk.reporting("read", self._name):
            size = os.fstat(descriptor).st_size
            limits.LOG_BYTES.enforce(size)
            start = self._offset - len(self._tail)
            data = os.pread(descriptor, max(size - start, 0), start)
        if not data.startswith(self._tail):
            raise Replaced(f"{self._name} was replaced or cut short while it was open; open it again")
        data = data[len(self._tail) :]
        if not data:
            self._torn = b""
            return []
        if self._offset == 0:
            self._encoding, mark = sniff(data)
            self._advance(data[:mark])
            data = data[mark:]
        lines, torn = split(data, self._encoding, str(self._name))
        whole = len(data) - torn
        if torn and data[whole:] != self._torn:
            message = f"{self._name} ends in a half-written line; the next input moves it to {self._name}.torn"
            warnings.warn(message, ScuffleWarning, stacklevel=2)
        self._torn = data[whole:]
        self._advance(data[:whole])
        return lines

    def _advance(self, data: bytes) -> None:
        self._offset += len(data)
        self._tail = (self._tail + data[-_REMEMBERED_BYTES:])[-_REMEMBERED_BYTES:]
