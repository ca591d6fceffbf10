"""Finds receipts in a pasted thread, whatever mail and chat clients have done to it."""

import email
import html
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from events.errors import Refused, ScuffleWarning
from events.limits import MIB, Limit
from events.log.chain import RECEIPT_DIGITS
from events.spelling import normalised
from events.stores import disk
from events.text import decode

THREAD_BYTES = Limit(16 * MIB, "bytes (16 MiB) in a thread of receipts")

_MOST_PIECES = 5
_AT_A_TIME = 200  # normalising a run of combining marks takes quadratic time
_INVISIBLE = re.compile(r"=\r?\n|[\u00ad\u200b-\u200f\u2060\ufeff]|</?wbr ?/?>")
_TAG = re.compile(r"</?[a-z][a-z0-9]{0,9}(?:\s[^<>]{0,500})?/?>")
_ESCAPED = re.compile(r"(?P<colon>%3a|=3a|\\u003a)|\\[nr]")
_GAP = r"[\s>|*_`~\\]{0,200}+"
_RECEIPT = re.compile(
    rf"(?<![0-9])(?=([0-9]{{1,9}}){_GAP}:({_GAP}(?:[0-9a-f]{_GAP}){{{RECEIPT_DIGITS - 1}}}[0-9a-f])(.?))"
)
_PIECE = re.compile(r"[0-9a-f]+")
_CLAIMED = re.compile(rf"receipt{_GAP}([0-9]{{1,9}}):([0-9a-f]{{4}})")
_IN_BASE64 = re.compile(r"^content-transfer-encoding: *base64", re.I | re.M)


def receipts_in(text: str) -> list[str]:
    """Each once, in order."""
    THREAD_BYTES.enforce(len(text))
    text = _unmangled("\n".join([text, *_mail_bodies(text)]))
    found = dict.fromkeys(filter(None, (_receipt(*match.groups()) for match in _RECEIPT.finditer(text))))
    begun = {receipt[: receipt.index(":") + 5] for receipt in found}
    broken = dict.fromkeys(n for n, digits in _CLAIMED.findall(text) if f"{int(n)}:{digits}" not in begun)
    if found and broken:
        warnings.warn(f"Left out as cut short: the receipt for entry {', '.join(broken):.80}", ScuffleWarning, 2)
    return list(found)


def required(texts: str | Iterable[str], name: str = "") -> list[str]:
    """Every receipt in pasted text, or in each of several texts. One that holds none is a mistake, not a pass."""
    if isinstance(texts, str):
        texts = [texts] if texts.strip() or name else []
    found: list[str] = []
    for text in texts:
        if not (receipts := receipts_in(text)):
            raise Refused(
                "unreadable",
                f"{name or f'{text.strip()!r:.60}'} holds no whole receipt. A receipt is an entry's number, a colon "
                f"and {RECEIPT_DIGITS} hex digits, such as 12:{'9f2c' * 8}",
            )
        found += receipts
    return found


def read_thread(path: Path) -> list[str]:
    with disk.reporting("read", path), path.open("rb") as file:
        data = disk.read_at_most(file, THREAD_BYTES)
    return required(decode(data, str(path)), str(path))


def _mail_bodies(text: str) -> Iterator[str]:
    """A saved mail may hold its text in base64. Attachments are left out, for an export is no witness to itself."""
    if not _IN_BASE64.search(text):
        return
    try:
        parts = list(email.message_from_bytes(text.encode(errors="replace")).walk())
    except RecursionError:
        return
    for part in parts:
        if part.get_content_maintype() == "text" and part.get_content_disposition() != "attachment":
            body = part.get_payload(decode=True)
            yield body.decode(errors="replace") if isinstance(body, bytes) else ""


def _unmangled(text: str) -> str:
    text = _TAG.sub(" ", _INVISIBLE.sub("", text.lower()))
    text = _INVISIBLE.sub("", html.unescape(_without_huge_entities(text)))
    text = "".join(normalised(text[n : n + _AT_A_TIME]) for n in range(0, len(text), _AT_A_TIME)).lower()
    return _ESCAPED.sub(lambda match: ":" if match["colon"] else "\n", text)


def _without_huge_entities(text: str) -> str:
    return re.sub(r"&#[0-9]{9,}", " ", text)  # Python refuses to read a number of thousands of digits


def _receipt(number: str, digits: str, after: str) -> str | None:
    """One that is broken up must look the part, or a list of numbers could pass for a receipt and fail a true log."""
    pieces = _PIECE.findall(digits)
    whole = "".join(pieces)
    if digits != whole and (after.isalnum() or len(pieces) > _MOST_PIECES or whole.isdigit()):
        return None
    return f"{int(number)}:{whole}"
