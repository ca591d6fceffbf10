"""Takes in the threads and receipts that an arbiter gives."""

import warnings
from collections.abc import Iterable
from pathlib import Path

from combat.audit.texts.thread import Thread, thread_of
from events.errors import Refused, ScuffleWarning
from events.limits import MIB, Limit
from events.log.chain import RECEIPT_DIGITS
from events.stores import disk
from events.text import decode

THREAD_BYTES = Limit(16 * MIB, "bytes (16 MiB) in a thread of receipts")


def threads_in(texts: str | Iterable[str | Thread]) -> list[Thread]:
    """From pasted text, or from each of several texts."""
    given = [texts] * bool(texts.strip()) if isinstance(texts, str) else list(texts)
    THREAD_BYTES.enforce(sum(len(each) for each in given if isinstance(each, str)))
    return [
        each if isinstance(each, Thread) else required_thread(each, f"{each[:200].strip()!r:.60}") for each in given
    ]


def read_thread(path: Path) -> Thread:
    with disk.reporting("read", path), path.open("rb") as file:
        data = disk.read_at_most(file, THREAD_BYTES)
    return required_thread(decode(data, str(path)), str(path))


def required_thread(text: str, name: str) -> Thread:
    """A text that holds no receipt is a mistake, not a pass."""
    THREAD_BYTES.enforce(len(text))
    if not (thread := thread_of(text)).mentions:
        raise Refused(
            "unreadable",
            f"{name} holds no whole receipt. A receipt is an entry's number, a colon "
            f"and {RECEIPT_DIGITS} hex digits, such as 12:{'9f2c' * 8}",
        )
    if thread.cut_short:
        entries = ", ".join(each.partition(":")[0] for each in thread.cut_short[:20])
        warnings.warn(f"Left out as cut short: the receipt for entry {entries:.80}", ScuffleWarning, 2)
    return thread
