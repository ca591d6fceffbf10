"""An upload to be audited: the file itself, or a form or a JSON object that can bring more with it.

It waits in a temporary file and is unpacked in a worker, since JSON can take thirty times its size to parse.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import orjson
from multipart import MultipartError, MultipartParser, parse_options_header

from events.errors import Refused
from events.text import decode
from scuffle.server.messages import Upload
from scuffle.server.protocol.reading import read_record
from scuffle.server.services import jobs

Files = dict[str, list[bytes]]
"""The contents of an upload's files, by the name of their field."""

_MOST_PARTS = 1000
_PIECE_BYTES = 8192


def audit(upload: Path, content_type: str, receipts: list[str]) -> bytes:
    """A job for a worker. The report comes compressed, as one on many receipts is larger than the upload."""
    files = unpack(upload.read_bytes(), content_type)
    threads = [decode(each, "The receipts") for name in ("receipts", "receipt") for each in files.pop(name, ())]
    witnesses = [each for name in ("witnesses", "witness") for each in files.pop(name, ()) if each.strip()]
    logs = [each for contents in files.values() for each in contents]
    if len(logs) != 1:
        raise Refused(
            "unreadable", "The form must hold one log or export, as `log`, and may hold `receipts` and `witnesses`"
        )
    return zlib.compress(jobs.audit(logs[0], [*receipts, *filter(str.strip, threads)], witnesses=witnesses), 1)


def inflated(report: bytes) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for start in range(0, len(report), _PIECE_BYTES):
        yield inflater.decompress(report[start : start + _PIECE_BYTES])


def unpack(body: bytes, content_type: str) -> Files:
    """A bare file is the `log`. A wrapper must never be judged as a forged log."""
    media_type, options = parse_options_header(content_type)
    if media_type == "multipart/form-data":
        return _from_form(body, options.get("boundary", ""))
    with suppress(orjson.JSONDecodeError):
        if isinstance(fields := orjson.loads(body), dict) and "log" in fields:
            upload = read_record(Upload, fields)
            receipts = [upload.receipts] if isinstance(upload.receipts, str) else upload.receipts
            kept = [each.encode() if isinstance(each, str) else orjson.dumps(each) for each in upload.witnesses]
            return {"log": [upload.log.encode()], "receipts": [each.encode() for each in receipts], "witnesses": kept}
    return {"log": [body]}


def _from_form(body: bytes, boundary: str) -> Files:
    files: Files = defaultdict(list)
    room = len(body)  # it is in memory already, so no part need go to a temporary file
    try:
        for part in MultipartParser(
            BytesIO(body), boundary, part_limit=_MOST_PARTS, spool_limit=room, memory_limit=room
        ):
            files[part.name.lower().removesuffix("[]")].append(part.raw)
    except MultipartError as error:
        raise Refused("unreadable", f"The form cannot be read: {error}") from None
    return files
