"""Windows. Each call does what its namesake in `posix` says."""

import codecs
import ctypes
import errno
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from ctypes import byref, sizeof
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPVOID, LPWSTR
from pathlib import Path
from stat import S_ISFIFO
from typing import TypeVar

assert sys.platform == "win32"

import msvcrt  # noqa: E402

T = TypeVar("T")

MOST_WORKERS = 61  # ProcessPoolExecutor takes no more
END_OF_INPUT = "Ctrl-Z and Enter"
SHELL_RECODES = True  # before 7.4, PowerShell's `>` reads a program's output in the console's code page

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_security = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel.CreateFileW.restype = ctypes.c_ssize_t

_THIS_PROCESS, _INVALID_HANDLE = HANDLE(-1), -1
_GENERIC_WRITE, _SHARE_READ_WRITE, _OPEN_ALWAYS, _NORMAL = 0x4000_0000, 3, 4, 0x80
_LOCK_EXCLUSIVE = 2
_MOVE_REPLACING, _MOVE_WRITE_THROUGH = 1, 8
_TOKEN_QUERY, _TOKEN_USER, _PROTECTED_DACL = 8, 1, DWORD(0x8000_0004)
_BELOW_NORMAL_PRIORITY = 0x4000
_TICKS_FROM_1601_TO_1970 = 116_444_736_000_000_000
_PATIENCE_SECONDS = 3


class _Overlapped(ctypes.Structure):
    _fields_ = (("status", LPVOID), ("count", LPVOID), ("offset", ctypes.c_uint64), ("event", HANDLE))


class _SecurityAttributes(ctypes.Structure):
    _fields_ = (("size", DWORD), ("descriptor", LPVOID), ("inherited", BOOL))


def open_file(path: Path, flags: int) -> int:
    return _patiently(lambda: os.open(path, flags | os.O_BINARY, 0o666), path)


def open_private(path: Path) -> int:
    def create() -> int:
        with _this_user_only() as access:
            attributes = _SecurityAttributes(sizeof(_SecurityAttributes), access, False)
            handle = _kernel.CreateFileW(
                str(path), _GENERIC_WRITE, _SHARE_READ_WRITE, byref(attributes), _OPEN_ALWAYS, _NORMAL, None
            )
            _require(handle != _INVALID_HANDLE)
            _security.SetFileSecurityW(str(path), _PROTECTED_DACL, access)  # if it was there before; FAT cannot
        return msvcrt.open_osfhandle(handle, os.O_WRONLY | os.O_NOINHERIT)

    return _patiently(create, path)


def make_private_folder(path: Path) -> None:
    if not path.is_dir():
        if any(each.is_file() for each in path.parents):
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
        path.mkdir(parents=True, exist_ok=True)
        with _this_user_only(inheritance="OICI") as access:
            _security.SetFileSecurityW(str(path), _PROTECTED_DACL, access)


def lock(descriptor: int, shared: bool) -> None:
    _require(_kernel.LockFileEx(_handle(descriptor), 0 if shared else _LOCK_EXCLUSIVE, 0, 1, 0, byref(_lock_byte())))


def unlock(descriptor: int) -> None:
    _require(_kernel.UnlockFileEx(_handle(descriptor), 0, 1, 0, byref(_lock_byte())))


def _lock_byte() -> _Overlapped:
    """Far past the end of any log. Nobody else can read a locked byte, and filelock and portalocker both lock byte 0,
    which would fail a backup, an editor or a check of a token during each write."""
    return _Overlapped(offset=1 << 40)


def lock_folder(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock

    return FileLock(path / ".scuffle" / "lock")  # a file in the folder itself would make it look changed


def sync(descriptor: int) -> None:
    os.fsync(descriptor)


def sync_folder(path: Path) -> None:
    """A folder cannot be synced here, so `_move` writes through."""


def changed_at(descriptor: int, stat: os.stat_result) -> int:
    """`st_ctime` is the time of creation here. FAT keeps no time of change, and gives 0."""
    basic_info = (ctypes.c_int64 * 5)()
    _kernel.GetFileInformationByHandleEx(_handle(descriptor), 0, basic_info, sizeof(basic_info))
    return int(basic_info[3])


def set_modified(descriptor: int, nanoseconds: int) -> None:
    ticks = ctypes.c_uint64(nanoseconds // 100 + _TICKS_FROM_1601_TO_1970)
    _require(_kernel.SetFileTime(_handle(descriptor), None, None, byref(ticks)))


def publish(draft: Path, path: Path) -> None:
    _move(draft, path, 0)


def replace(draft: Path, path: Path) -> None:
    _move(draft, path, _MOVE_REPLACING)


def remove(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True), path)


def lower_priority() -> None:
    _kernel.SetPriorityClass(_THIS_PROCESS, _BELOW_NORMAL_PRIORITY)


def allow_many_sockets() -> None:
    """There is no limit to raise."""


def quote(argument: str) -> str:
    """For PowerShell, which takes curly quotes for straight ones."""
    if re.fullmatch(r"[\w.:\\/-]+", argument):
        return argument
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", argument) + "'"


def output_encoding(descriptor: int) -> str | None:
    """Python picks the ANSI code page, which suits no reader. A shell reads a pipe in its console's."""
    with suppress(OSError, LookupError):
        if S_ISFIFO(os.fstat(descriptor).st_mode):
            return codecs.lookup(f"cp{_kernel.GetConsoleOutputCP()}").name
    return "utf-8"


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and error.filename is None)


def _move(draft: Path, path: Path, flags: int) -> None:
    _patiently(lambda: _require(_kernel.MoveFileExW(str(draft), str(path), flags | _MOVE_WRITE_THROUGH)), path)


def _patiently(attempt: Callable[[], T], path: Path) -> T:
    """An open file cannot be replaced or deleted, nor one that is being replaced opened. Readers, virus scanners and
    sync clients all let go soon."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return attempt()
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        time.sleep(0.005)
    try:
        return attempt()
    except PermissionError as error:
        raise PermissionError(errno.EACCES, "Permission denied, or another program has it open") from error


@contextmanager
def _this_user_only(inheritance: str = "") -> Iterator[LPVOID]:
    """A security descriptor that inherits nothing. It names the user, as an elevated process's files are not his."""
    access = LPVOID()
    rules = f"D:P(A;{inheritance};FA;;;{_user()})"
    _require(_security.ConvertStringSecurityDescriptorToSecurityDescriptorW(rules, 1, byref(access), None))
    try:
        yield access
    finally:
        _kernel.LocalFree(access)


def _user() -> str:
    token, user, sid = HANDLE(), (LPVOID * 32)(), LPWSTR()
    _require(_security.OpenProcessToken(_THIS_PROCESS, _TOKEN_QUERY, byref(token)))
    try:
        _require(_security.GetTokenInformation(token, _TOKEN_USER, user, sizeof(user), byref(DWORD())))
        _require(_security.ConvertSidToStringSidW(LPVOID(user[0]), byref(sid)))
        return str(sid.value)
    finally:
        _kernel.LocalFree(sid)
        _kernel.CloseHandle(token)


def _handle(descriptor: int) -> HANDLE:
    return HANDLE(msvcrt.get_osfhandle(descriptor))


def _require(succeeded: object) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
