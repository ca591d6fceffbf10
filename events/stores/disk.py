"""Writes that survive a crash."""

import errno
import os
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from events.errors import StorageError
from events.limits import MIB, Limit

PRIVATE = 0o600


class reporting:
    """Turns the system's errors into one that names the file and the cause. A class, as every write enters three."""

    def __init__(self, doing: str, path: Path) -> None:
        self._doing = doing
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, OSError):
            raise StorageError(f"Cannot {self._doing} {self._path}: {error.strerror or error}") from error


def read_at_most(file: BinaryIO, limit: Limit) -> bytes:
    """All of a file or a pipe, whose size need not be known."""
    data = BytesIO()
    while piece := file.read(MIB):
        data.write(piece)
        limit.enforce(data.tell())
    return data.getvalue()


def append_whole(descriptor: int, data: bytes) -> None:
    """Add all of `data` to the end and sync it, or leave the file as it was."""
    size = os.lseek(descriptor, 0, os.SEEK_END)
    try:
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        os.fsync(descriptor)
    except BaseException:
        with suppress(OSError):
            os.ftruncate(descriptor, size)
        raise


def append_private(path: Path, data: bytes) -> None:
    with reporting("write", path):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, PRIVATE)
        try:
            with suppress(PermissionError):  # FAT has no modes
                os.fchmod(descriptor, PRIVATE)
            append_whole(descriptor, data)
        finally:
            os.close(descriptor)
        sync_folder(path)


def create_whole(path: Path, data: bytes) -> None:
    """Make a file that no reader sees half-written. Raises FileExistsError rather than overwrite."""
    draft = path.with_name(f".scuffle-{os.urandom(6).hex()}")
    try:
        _create(draft, data)
        try:
            os.link(draft, path)
        except FileExistsError:
            raise
        except OSError:
            _create(path, data)  # FAT and some shared folders have no hard links
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path)


def _create(path: Path, data: bytes) -> None:
    with path.open("xb", buffering=0) as file:
        try:
            append_whole(file.fileno(), data)
        except BaseException:
            path.unlink()  # or the name would stay taken by a log that holds no fight
            raise


def sync_folder(path: Path) -> None:
    descriptor = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # some shared folders cannot be synced
            raise
    finally:
        os.close(descriptor)
