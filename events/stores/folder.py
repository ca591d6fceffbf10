"""Fights as the files of one folder: ID.jsonl, with ID.jsonl.key and ID.jsonl.seats beside it."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import orjson

from events import limits
from events.errors import StorageError
from events.stores import disk
from events.stores.archive import Seats, is_id, require_id, taken
from events.stores.file import FileStore
from events.stores.native import native

SUFFIX = ".jsonl"

_POLL_SECONDS = 0.2
_HASH = re.compile(rb'"hash"\s*:\s*"([0-9a-f]{64})"')


class FolderArchive:
    def __init__(self, folder: str | os.PathLike[str], create: bool = True) -> None:
        self.name = f"the folder {folder}"
        self._folder = Path(folder).expanduser().absolute()
        with disk.reporting("use the folder", Path(folder)):
            if self._folder.is_file():
                raise StorageError(f"{folder} is a file, and a store is a folder of logs; give the folder")
            if create:
                native.make_private_folder(self._folder)
        self.check()

    def add(self, fight: str, lines: Sequence[bytes], keys: Iterable[bytes], seats: Seats) -> None:
        with self._locked():
            if self._log(fight).exists():
                raise taken(fight)
            self._write_seats(fight, _hash_in(lines[0]), seats)
            self.store(fight).create(lines, keys)

    def store(self, fight: str) -> FileStore:
        return FileStore(self._log(fight))

    def marks(self) -> dict[str, object]:
        with disk.reporting("read", self._folder):
            logs = [each for each in self._folder.iterdir() if each.suffix == SUFFIX and is_id(each.stem)]
            return {each.stem: _mark(each) for each in logs if each.is_file()}

    def seats(self, fight: str) -> Seats | None:
        path = self._seats(fight)
        with disk.reporting("read", path):
            if not self._log(fight).is_file():
                return None
            if (data := disk.read_whole(path)) is None:
                return {}
            try:
                kept = orjson.loads(data)
                # A log that has taken the name of an earlier one does not take its tokens too.
                return dict(kept["seats"]) if kept["fight"] == self._first_hash(fight) else {}
            except (ValueError, TypeError, KeyError):
                raise StorageError(f"{path} is damaged; delete it, and issue the seats again") from None

    def change_seats(self, fight: str, change: Callable[[Seats], Seats]) -> None:
        with self._locked():
            self._write_seats(fight, self._first_hash(fight), change(self.seats(fight) or {}))

    def watch(self, wanted: Callable[[], Collection[str]], stop: Event) -> Iterator[str]:
        seen: dict[str, object] = {}
        while not stop.wait(_POLL_SECONDS):
            before, seen = seen, {each: (_mark(self._log(each)), _mark(self._seats(each))) for each in wanted()}
            yield from (fight for fight, mark in seen.items() if before.get(fight) != mark)

    def check(self) -> None:
        with disk.reporting("use the folder", self._folder):
            os.scandir(self._folder).close()

    def close(self) -> None:
        """No file is held open between calls."""

    def _log(self, fight: str) -> Path:
        return self._folder / f"{require_id(fight)}{SUFFIX}"

    def _seats(self, fight: str) -> Path:
        return Path(f"{self._log(fight)}.seats")

    def _first_hash(self, fight: str) -> str:
        with disk.open_to_read(self._log(fight)) as file:
            lines = iter(lambda: file.readline(limits.LINE_BYTES.most), b"")
            return next(filter(None, map(_hash_in, lines)), "")

    def _write_seats(self, fight: str, first_hash: str, seats: Seats) -> None:
        data = orjson.dumps({"fight": first_hash, "seats": seats}) + b"\n"
        disk.replace_whole(self._seats(fight), data, private=True)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with disk.reporting("write in", self._folder), native.lock_folder(self._folder):
            yield


def _hash_in(line: bytes) -> str:
    found = _HASH.search(line.replace(b"\0", b""))  # with no NULs, UTF-16 reads as ASCII
    return found[1].decode() if found else ""


def _mark(path: Path) -> object:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
