"""Linux and macOS."""

import errno
import fcntl
import os
import resource
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

assert sys.platform != "win32"

MOST_WORKERS = 256
END_OF_INPUT = "Ctrl-D"
SHELL_RECODES = False

_PRIVATE = 0o600
_NICENESS = 5
_MOST_FILES = 65_536
_UNSUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY)


def open_file(path: Path, flags: int) -> int:
    return os.open(path, flags, 0o666)


def open_private(path: Path) -> int:
    """To write a file, new or not, that only this user may read."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, _PRIVATE)
    with suppress(OSError):  # FAT has no modes
        os.fchmod(descriptor, _PRIVATE)
    return descriptor


def make_private_folder(path: Path) -> None:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)


def lock(descriptor: int, shared: bool) -> None:
    """Until `unlock`. Every release of Scuffle takes this same lock on a log."""
    fcntl.flock(descriptor, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)


def unlock(descriptor: int) -> None:
    """Closing is not enough: a process forked meanwhile would keep the lock."""
    fcntl.flock(descriptor, fcntl.LOCK_UN)


@contextmanager
def lock_folder(path: Path) -> Iterator[None]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        lock(descriptor, shared=False)
        yield
    finally:
        os.close(descriptor)


def sync(descriptor: int) -> None:
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):  # macOS's fsync stops at the drive's own cache
        try:
            fcntl.fcntl(descriptor, full_sync)
            return
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
    os.fsync(descriptor)


def sync_folder(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        sync(descriptor)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:  # some shared folders cannot be synced
            raise
    finally:
        os.close(descriptor)


def changed_at(descriptor: int, stat: os.stat_result) -> int:
    """A time that moves with any change to the file, and that a copying tool does not put back."""
    return stat.st_ctime_ns


def set_modified(descriptor: int, nanoseconds: int) -> None:
    os.utime(descriptor, ns=(nanoseconds, nanoseconds))


def publish(draft: Path, path: Path) -> None:
    """Give a finished file its name. Raises FileExistsError rather than overwrite."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # FAT and some shared folders have no hard links
        path.touch(exist_ok=False)
        draft.replace(path)


def replace(draft: Path, path: Path) -> None:
    draft.replace(path)


def remove(path: Path) -> None:
    path.unlink(missing_ok=True)


def lower_priority() -> None:
    os.nice(max(_NICENESS - os.nice(0), 0))


def allow_many_sockets() -> None:
    with suppress(ValueError, OSError):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def quote(argument: str) -> str:
    """For a command that the user is told to type."""
    return shlex.quote(argument)


def output_encoding(descriptor: int) -> str | None:
    """What the reader of a standard stream expects, if Python's own choice is not that."""
    return None


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError)
