"""Text as people save it: with a BOM, in UTF-16 or in Windows-1252."""

import codecs
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain

from events import limits
from events.errors import Refused, ScuffleWarning

_FENCE = re.compile(r"```[a-zA-Z]*")
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def sniff(start: bytes) -> tuple[str, int]:
    """The encoding that a file's first bytes point to, and the length of its BOM."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding, len(mark)
    if len(start) > 1 and (start[0] == 0) != (start[1] == 0):
        return ("utf-16-be" if start[0] == 0 else "utf-16-le"), 0
    return "utf-8", 0


def decode(data: bytes, name: str) -> str:
    """A whole file as text, with LF line ends."""
    encoding, skip = sniff(data)
    try:
        text = data[skip:].decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise Refused("unreadable", f"{name} starts as UTF-16 but breaks off at byte {error.start}") from None
        text = from_windows(data[skip:], name)
    if "\0" in text:
        raise Refused("unreadable", f"{name} is not a text file; save it as plain text")
    return unfenced(text.replace("\r\n", "\n").replace("\r", "\n"))


def stream_lines(chunks: Iterable[bytes], name: str) -> Iterator[str]:
    """As `decode`, but each line is given as soon as it has come."""
    chunks, start = iter(chunks), b""
    while len(start) < len(codecs.BOM_UTF8) and b"\n" not in start and (chunk := next(chunks, b"")):
        start += chunk
    encoding, skip = sniff(start)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
    pending, after_return = "", False
    for chunk in chain([start[skip:]], chunks):
        if text := decoder.decode(chunk):
            *lines, pending = re.split("\r\n|\r|\n", pending + text.removeprefix("\n" * after_return))
            after_return = text.endswith("\r")
            yield from (_line_of_text(each, name) for each in lines)
            limits.SCENARIO_BYTES.enforce(len(pending))
    if pending := pending + decoder.decode(b"", final=True):
        yield _line_of_text(pending, name)


def _line_of_text(line: str, name: str) -> str:
    if "\0" in line:
        raise Refused("unreadable", f"{name} is not a text file; save it as plain text")
    if re.search("[\udc80-\udcff]", line):
        line = from_windows(line.encode(errors="surrogateescape"), name)
    return "" if _FENCE.fullmatch(line.strip()) else line


def unfenced(text: str) -> str:
    """Without the Markdown fence that text copied from a chat comes in. Lines keep their numbers."""
    first, _, rest = text.strip().partition("\n")
    if not (_FENCE.fullmatch(first) and rest.endswith("\n```")):
        return text
    return "".join(text.replace(first, "", 1).rsplit("```", 1))


def from_windows(data: bytes, name: str) -> str:
    warnings.warn(f"{name} is not UTF-8, so it was read as Windows-1252", ScuffleWarning, stacklevel=2)
    return data.decode("cp1252", errors="replace")
