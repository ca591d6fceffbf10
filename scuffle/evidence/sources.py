"""Reads the evidence in a dispute: a log, or an export with a log inside it."""

import base64
import binascii
import re
import warnings
from os import PathLike

from attrs import field

from events import limits
from events.errors import DamagedLog, ScuffleWarning
from events.immutable import frozen
from events.stores.file import FileStore
from events.stores.lines import split_file
from events.stores.memory import MemoryStore
from events.text import sniff
from scuffle.fight import Fight

Source = str | PathLike[str] | bytes | bytearray | Fight

_EMBEDDED = re.compile(rb"""<script\s[^<>]{0,200}?\bid\s*=\s*["']?scuffle-log\b[^<>]{0,200}>([^<]*+)(<?)""", re.I)


@frozen
class Evidence:
    """`torn` counts the bytes of a half-written last line. `keys` are those to hand besides the log's own."""

    lines: list[bytes]
    torn: int = 0
    keys: dict[str, bytes] = field(factory=dict, repr=False)


def gather(source: Source) -> Evidence:
    """A path brings the key file beside it, and a fight its store's keys. Raises `DamagedLog` for a broken export."""
    if isinstance(source, Fight):
        with source.view() as view:
            return Evidence(view.lines(), keys=source.secret_keys())
    if isinstance(source, bytes | bytearray):
        return Evidence(*split_file(log_in(bytes(source)), "The log"))
    store = FileStore(source)
    return Evidence(*split_file(log_in(store.read_bytes()), str(source)), store.keys())


def open_to_read(source: Source) -> Fight:
    """A log or an export as a fight. What is given to it is not written back."""
    if isinstance(source, Fight):
        return source
    evidence = gather(source)
    if evidence.torn:
        warnings.warn("The log ends in a half-written line, which is left out", ScuffleWarning, stacklevel=2)
    return Fight(MemoryStore(evidence.lines))


def log_in(data: bytes) -> bytes:
    """The log inside an export, or else `data` itself."""
    limits.LOG_BYTES.enforce(len(data))
    encoding, skip = sniff(data)
    if not data[skip : skip + 4096].decode(encoding, "replace").lstrip().startswith("<"):
        return data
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
