"""Receipts as witnesses. A chain alone cannot expose a fight that was rewritten from the start, or cut short."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Literal

from combat.audit.checks.fault import Fault
from events.immutable import frozen
from events.log import chain

Standing = Literal["matches", "contradicts", "beyond-the-end", "unchecked", "quoted"]


@frozen
class Witness:
    """A receipt is `unchecked` if it lies past the first bad entry, or past a plot that is sealed from the seat.

    A `quoted` one is no receipt, but a user's text that looks like one.
    `recorded` is the log's own receipt for that entry, if it has one.
    """

    receipt: str
    entry: int
    standing: Standing
    recorded: str | None = None


class ReceiptCheck:
    """Of `lines`, the first `sound` have passed the audit. They are all in their right places if `whole`."""

    def __init__(self, lines: Sequence[bytes], sound: int, whole: bool) -> None:
        self._lines = lines
        self._sound = sound
        self._whole = whole
        self._receipt = cache(self._read_receipt)

    def witnesses(self, receipts: Iterable[str]) -> list[Witness]:
        return sorted(dict.fromkeys(map(self._hear, dict.fromkeys(receipts))), key=lambda each: each.entry)

    def _hear(self, receipt: str) -> Witness:
        number, digits = receipt.split(":")
        n, recorded = int(number), self._receipt(int(number))
        if recorded != receipt and digits in self._entries:
            # The hash covers the entry's number, so this one was misread, as when a mail client wraps it.
            n = self._entries[digits]
            receipt = recorded = chain.receipt(n, digits)
        if recorded is None:
            return Witness(receipt, n, "beyond-the-end" if self._whole else "unchecked")
        if recorded != receipt:
            return Witness(receipt, n, "contradicts", recorded)
        return Witness(receipt, n, "matches" if n < self._sound else "unchecked", recorded)

    def _read_receipt(self, n: int) -> str | None:
        entry = chain.glance(self._lines[n]) if n < len(self._lines) else {}
        digest = entry.get("hash")
        return (
            chain.receipt(n, digest) if entry.get("n") == n and isinstance(digest, str) and digest.isalnum() else None
        )

    @cached_property
    def _entries(self) -> dict[str, int]:
        return {receipt.partition(":")[2]: n for n in range(self._sound) if (receipt := self._receipt(n))}


def faults(witnesses: Sequence[Witness], entries: int) -> Iterator[Fault]:
    """The first receipt that the log contradicts, and the furthest that lies past its end."""
    if first := next((each for each in witnesses if each.standing == "contradicts"), None):
        cause = "it does not match a player's receipt, so it or an earlier entry is not what was played"
        recorded, due = f"The log's receipt is {first.recorded}.", f"The one that the player holds, {first.receipt}."
        yield Fault(first.entry, cause, None, None, recorded, due)
    if last := next((each for each in reversed(witnesses) if each.standing == "beyond-the-end"), None):
        cause = f"it is missing, though a receipt shows that the fight reached entry {last.entry}"
        due = f"The log goes on to entry {last.entry}, with the receipt {last.receipt}."
        yield Fault(entries, cause, None, None, f"The log ends at entry {entries - 1}.", due)
