"""Copies of a log, which can be read and never written: its bytes, or an export with the log inside it."""

import base64
import binascii
import re
import warnings
from contextlib import AbstractContextManager, suppress
from os import PathLike
from pathlib import Path

from events import limits
from events.errors import DamagedLog, Refused, ScuffleWarning
from events.stores.lines import split_file
from events.stores.memory import MemoryStore
from events.text import sniff

_OPENING_BYTES = 4096
_EMBEDDED = re.compile(rb"""<script\s[^<>]{0,200}?\bid\s*=\s*["']?scuffle-log\b[^<>]{0,200}>([^<]*+)(<?)""", re.I)


class Copy(MemoryStore):
    def __init__(self, data: bytes, name: str = "The log") -> None:
        lines, torn = split_file(log_in(data), name)
        if torn:
            warnings.warn("The log ends in a half-written line, which is left out", ScuffleWarning, stacklevel=2)
        super().__init__(lines)

    def lock(self) -> AbstractContextManager[object]:
        raise Refused("forbidden", "This is an export or a copy of a log, so it is read-only. Fork it to play on")


def holds_page(path: str | PathLike[str]) -> bool:
    """False for a file that cannot be read, as whatever opens it next says why."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return _is_page(file.read(_OPENING_BYTES))
    return False


def _is_page(data: bytes) -> bool:
    encoding, skip = sniff(data)
    return data[skip:_OPENING_BYTES].decode(encoding, "replace").lstrip().startswith("<")


def log_in(data: bytes) -> bytes:
    """The log inside an export, or else `data` itself."""
    limits.LOG_BYTES.enforce(len(data))
    if not _is_page(data):
        return data
    encoding, skip = sniff(data)
    page = data if encoding == "utf-8" else data[skip:].decode(encoding, "replace").encode()
    found = _EMBEDDED.finditer(page)
    if (first := next(found, None)) is None:
        raise DamagedLog(0, "this is a web page with no Scuffle log inside it")
    if next(found, None):
        raise DamagedLog(0, "this page has two logs inside it, and an export has one")
    if not first[2]:
        raise DamagedLog(0, "this page breaks off inside its log, so it was not sent whole")
    try:
        return base64.b64decode(first[1].translate(None, b" \t\r\n"), validate=True)
    except binascii.Error:
        raise DamagedLog(0, "the log inside this page is not base64, so the page was changed") from None
