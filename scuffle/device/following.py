"""Takes in a fight's new entries, provided that they go on from what the device has seen and the host signed them."""

from collections.abc import Callable, Iterator, Sequence

from events.errors import Refused, Rewritten
from events.log.codec import Json
from events.log.signatures import entry_message, verifies
from events.log.witness import follows, is_stub
from projections.disputes.discrepancy import entry_in_brief
from projections.narration.transcript import Entry
from scuffle.device.memory import Memory

Fetch = Callable[[int, int | None], list[Entry]]
"""The entries after one, up to a limit."""

_RECENT = 200


def fetch_new(memory: Memory, fetch: Fetch) -> list[Entry]:
    entries = fetch(max(memory.last - 1, -1), None)
    if memory.entries and (not entries or entries.pop(0).hash != memory.last_hash):
        raise _rewritten(memory, fetch)
    prev = memory.last_hash
    for n, entry in enumerate(entries, len(memory.entries)):
        if not follows(entry.to_dict(), n, prev):
            raise Rewritten(n, f"What the host gave as entry {n} does not match its hash, or the entry before it")
        if memory.has_claimed and _has(entry.to_dict(), "forked"):
            raise Rewritten(n, f"From entry {n} this is a fork, and no longer the fight that this device claimed")
        prev = entry.hash
    return entries


def notes_on(memory: Memory, new: Sequence[Entry], fetch: Fetch) -> list[Json]:
    """What the keyring should keep: the stubs now shown, the new entries, and the signatures that bind them."""
    shown = list(_now_shown(memory, fetch)) if any(not each.sealed for each in new) else []
    return [*({"entry": each.to_dict()} for each in (*shown, *new)), *_signatures(memory, new)]


def _now_shown(memory: Memory, fetch: Fetch) -> Iterator[Entry]:
    """Behind a screen the stubs are many, so the old ones are fetched only once the oldest is shown."""
    first = min(memory.stubs, default=None)
    if first is not None and first < memory.last - _RECENT and all(is_stub(e.to_dict()) for e in fetch(first - 1, 1)):
        first = min((n for n in memory.stubs if n >= memory.last - _RECENT), default=None)
    for entry in fetch(first - 1, memory.last + 1 - first) if first is not None else ():
        if entry.n in memory.stubs and not is_stub(entry.to_dict()):
            if not memory.fills_stub(entry.to_dict()):
                raise Rewritten(entry.n, f"Entry {entry.n}, now shown, is not what its hash was given for while sealed")
            yield entry


def _signatures(memory: Memory, new: Sequence[Entry]) -> Iterator[Json]:
    """The last one's, and that of each entry before a stub: a stub's hash does not prove what came before it."""
    host, owed = memory.host, memory.claim is not None
    for event in (event for entry in new for event in entry.to_dict().get("events", ())):
        match event:
            case {"type": "claimed"}:
                host, owed = event.get("host", host), owed or event["key"] == memory.key
            case {"type": "unclaimed" | "forked"} if event.get("who", memory.seat.name) == memory.seat.name:
                owed = False
    for entry, after in zip(new, [*new[1:], None], strict=False):
        if after is None or (is_stub(after.to_dict()) and not is_stub(entry.to_dict())):
            if verifies(host, entry_message(entry.n, entry.hash), entry.host_signature):
                yield {"n": entry.n, "host_signature": entry.host_signature}
            elif owed:
                raise Refused(
                    "forbidden",
                    f"The host's signature on entry {entry.n} is {'wrong' if entry.host_signature else 'missing'}, so "
                    "this device will not go on. He must put back the log's .key file, or `unclaim` the seat",
                )


def _has(entry: Json, tag: str) -> bool:
    return any(event["type"] == tag for event in entry.get("events", ()))


def _rewritten(memory: Memory, fetch: Fetch) -> Rewritten:
    now = fetch(-1, len(memory.entries))
    n = next((each.n for each, seen in zip(now, memory.entries, strict=False) if each.hash != seen["hash"]), len(now))
    if n == 0:
        return Rewritten(0, "This is not the fight that this keyring is for: it is another, or it was begun again")
    if n >= len(now):
        return Rewritten(n, f"The log now ends at entry {n - 1}, and this device has seen it reach {memory.last}")
    seen, given = entry_in_brief(memory.entries[n]), entry_in_brief(now[n].to_dict())
    return Rewritten(n, f"Entry {n} is not as this device saw it. It was {seen}, and is now {given}")
