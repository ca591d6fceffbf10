"""An upload to be audited: the file itself, or a form or a JSON object that can bring receipts as well."""

import re
from collections.abc import Iterator
from contextlib import suppress

import orjson

from events.errors import Refused
from events.text import decode
from scuffle.server.messages import Upload
from scuffle.server.protocol.reading import read_record

_BOUNDARY = re.compile(r'multipart/form-data.*?;\s*boundary="?([^";]+)', re.I)
_RECEIPTS = re.compile(rb';\s*name="?receipts?\b', re.I)


def unpack(body: bytes, content_type: str) -> tuple[bytes, list[str]]:
    """The log or export, and any texts with receipts in them. A wrapper must never be judged as a forged log."""
    if form := _BOUNDARY.match(content_type):
        return _from_form(body, form[1].strip().encode())
    with suppress(orjson.JSONDecodeError):
        if isinstance(fields := orjson.loads(body), dict) and "log" in fields:
            upload = read_record(Upload, fields)
            receipts = [upload.receipts] if isinstance(upload.receipts, str) else upload.receipts
            return upload.log.encode(), [each for each in receipts if each.strip()]
    return body, []


def _from_form(body: bytes, boundary: bytes) -> tuple[bytes, list[str]]:
    files, receipts = [], []
    for headers, content in _parts(body, boundary):
        if not _RECEIPTS.search(headers):
            files.append(content)
        elif content.strip():
            receipts.append(decode(content, "The receipts"))
    if len(files) != 1:
        raise Refused("unreadable", "The form must hold one log or export, as `log`, and may hold `receipts`")
    return files[0], receipts


def _parts(body: bytes, boundary: bytes) -> Iterator[tuple[bytes, bytes]]:
    for part in (b"\r\n" + body).split(b"\r\n--" + boundary)[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        yield headers, content
