"""Splits the bytes of a log into entry lines, whatever an editor or a mail client did to them."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

import orjson

from events import limits
from events.text import from_windows, sniff

_FENCE = re.compile(rb"`{3,}[a-zA-Z]*")
# A CR within an entry is only white space, but no entry can have one in these places.
_CR_AS_LINE_END = re.compile(rb"\r(?:(?<=\}\r)(?=\r*[{`])|(?<=[`a-zA-Z]\r)(?=\{\"))")


def split(data: bytes, encoding: str, name: str) -> tuple[list[bytes], int]:
    """The whole lines in `data`, as UTF-8, and the number of bytes in a half-written one after them."""
    if encoding == "utf-8":
        *lines, last = _lines_in(data)
        torn = len(last)
    else:
        text = codecs.getincrementaldecoder(encoding)("replace").decode(data)
        *lines, last = _lines_in(text.encode())
        torn = len(data) - len(text.removesuffix(last.decode()).encode(encoding))
    limits.LINE_BYTES.enforce(len(last))
    if not last.strip() or _is_whole(last) or _FENCE.fullmatch(last.strip()):
        lines.append(last)
        torn = 0 if encoding == "utf-8" else len(data) % 2  # half of its line end
    return list(_clean(lines, name)), torn


def split_file(data: bytes, name: str) -> tuple[list[bytes], int]:
    limits.LOG_BYTES.enforce(len(data))
    encoding, skip = sniff(data)
    return split(data[skip:], encoding, name)


def _lines_in(data: bytes) -> list[bytes]:
    return (_CR_AS_LINE_END.sub(b"\n", data) if b"\r" in data else data).split(b"\n")


def _is_whole(line: bytes) -> bool:
    # No proper prefix of a JSON object is itself JSON.
    with suppress(orjson.JSONDecodeError):
        orjson.loads(line.decode(errors="replace"))
        return True
    return False


def _clean(lines: list[bytes], name: str) -> Iterator[bytes]:
    for raw in lines:
        if (line := raw.strip()) and (line[:1] == b"{" or not _FENCE.fullmatch(line)):
            yield line if line.isascii() else _as_utf8(line, name)


def _as_utf8(line: bytes, name: str) -> bytes:
    try:
        line.decode()
    except UnicodeDecodeError:
        return from_windows(line, name).encode()
    return line
