"""What a device knows, folded from the notes in its keyring."""

from collections.abc import Iterator

from attrs import define

from events.immutable import frozen
from events.inputs import GM
from events.log import chain
from events.log.codec import Json
from events.log.witness import HostSignature, Witness, follows, is_stub
from events.seats import Seat, seat_named
from projections.disputes.overruling import Overrulings
from projections.phrasing import because


@frozen
class OpenCut:
    """Entry `asker` asked for link `index` of the chain with that head."""

    chain: str
    index: int
    asker: int


@define
class OwnClaim:
    entry: int
    chain: str
    asked: int = 0


class Memory:
    def __init__(self, seat: Seat, key: str) -> None:
        self.seat = seat
        self.key = key
        self.entries: list[Json] = []
        self.stubs: set[int] = set()
        self.chains: dict[str, str] = {}  # by its head: a chain's last link
        self.sent: dict[tuple[str, int], int] = {}  # by chain and index: the entry that a link was sent for
        self.host: str | None = None
        self.claim: OwnClaim | None = None
        self.has_claimed = False
        self.should_stir = False
        self._signatures: dict[int, str] = {}
        self._awaited: dict[OpenCut, bool] = {}  # cuts sent and not seen in the log: whether she has been told
        self._overrulings = Overrulings()

    @property
    def last(self) -> int:
        return len(self.entries) - 1

    @property
    def last_hash(self) -> str:
        return self.entries[-1]["hash"] if self.entries else chain.GENESIS

    def fills_stub(self, entry: Json) -> bool:
        """Whether it is what a stub's hash was given for."""
        n = entry["n"]
        return (
            n in self.stubs and entry["hash"] == self.entries[n]["hash"] and follows(entry, n, self.entries[n]["prev"])
        )

    def take(self, note: Json) -> list[str]:
        """Returns what the player should be told of it."""
        match note:
            case {"entry": entry}:
                return list(self._take_entry(entry))
            case {"n": n, "host_signature": signature}:
                self._signatures[n] = signature
                return list(self._unlogged_news())
            case {"chain": head, "last_link": last}:
                self.chains[head] = last
            case {"chain": head, "sent": index, "asker": asker}:
                self.sent[head, index] = asker
                self._awaited[OpenCut(head, index, asker)] = False
            case _:
                raise ValueError("no such note")
        return []

    def open_cut(self) -> OpenCut | None:
        """The one that the fight is waiting for from this device."""
        n = self._overrulings.history.head
        if self.claim is None or (index := self._index_asked(self.entries[n])) is None:
            return None
        while self.entries[n].get("input", {}).get("kind") in ("cut", "excuse"):
            n = self._overrulings.history.parents[n]
        return OpenCut(self.claim.chain, index, n) if n > self.claim.entry else None

    def is_cutting(self) -> bool:
        """Whether the fight is waiting for anyone's cut."""
        return bool(_asks(self.entries[self._overrulings.history.head]))

    def witness(self) -> Witness:
        """Up to the last entry that the host has signed. His signature binds all before it, back to the last stub."""
        last = max(self._signatures, default=self.last)
        needed = [n for n in sorted(self._signatures) if n == last or n + 1 in self.stubs]
        return Witness(
            seat=self.seat.name,
            key=self.key,
            entries=tuple(self.entries[: last + 1]),
            host_signatures=tuple(HostSignature(n, self._signatures[n]) for n in needed),
            unlogged=tuple(cut.asker for cut, told in self._awaited.items() if told),
        )

    def _take_entry(self, entry: Json) -> Iterator[str]:
        n = entry["n"]
        if self.fills_stub(entry):
            self.entries[n] = entry
            self.stubs.remove(n)
            return
        if not follows(entry, len(self.entries), self.last_hash):
            raise ValueError("a broken chain")
        self.entries.append(entry)
        self.stubs |= {n} if is_stub(entry) else set()
        self.host = entry.get("host", self.host)
        if entry["by"] == self.seat.name and "events" not in entry:  # her own cut, already undone and sealed
            self._awaited.clear()
        overruled = [each for each in self._overrulings.see(entry) if each.seat == self.seat.name]
        for each in overruled:
            what = "replaced" if each.replaced else "took back"
            yield f"You are overruled: in entry {n} the game master {what} your entry {each.entry}, `{each.line}`."
        if self.claim and not overruled and entry["by"] == GM and self._is_for_her(entry.get("input", {})):
            yield f"In entry {n} the game master gave an input for you."
        for event in entry.get("events", ()):
            yield from self._take_event(entry, event)

    def _is_for_her(self, request: Json) -> bool:
        kind = request.get("kind")
        return kind in ("act", "roll", "choose") and request.get("actor", request.get("who")) in self.seat.fighters

    def _take_event(self, entry: Json, event: Json) -> Iterator[str]:
        is_hers = type(who := event.get("who")) is str and not self.seat.fighters.isdisjoint(seat_named(who).fighters)
        match event["type"]:
            case "claimed":
                yield from self._take_claim(entry["n"], event, is_hers)
            case "unclaimed" if is_hers and self.claim:
                self.claim = None
                yield (
                    f"YOUR CLAIM IS ENDED: in entry {entry['n']} the game master took this seat from this device"
                    f"{because(event.get('why', ''))}. If you did not ask for that, save your witness."
                )
            case "forked":
                self.claim = self.host = None
            case "key-committed":
                self.should_stir = True
            case "stirred" if "signed" not in entry:  # it may be the host's, tried on copies until it suited him
                self.should_stir = True
            case "stirred" if is_hers:
                self.should_stir = False
            case "cut-asked" if self.claim:
                self.claim.asked = max(self.claim.asked, self._index_asked(entry) or 0)
            case "cut-given" if is_hers:
                self._awaited = {cut: told for cut, told in self._awaited.items() if cut.index != event["index"]}

    def _take_claim(self, n: int, event: Json, is_hers: bool) -> Iterator[str]:
        if event.get("host") and self.host not in (None, event["host"]):
            yield "The host signs with another key than the one that this fight began with, so your witness is weaker."
        self.host = event.get("host", self.host)
        if is_hers and event["key"] == self.key and event["chain"] in self.chains:
            self.claim, self.has_claimed = OwnClaim(n, event["chain"]), True
        elif is_hers:
            self.claim = None
            if self.has_claimed:
                yield f"ANOTHER DEVICE HAS CLAIMED YOUR SEAT, in entry {n}. If it is not yours, save your witness."

    def _index_asked(self, entry: Json) -> int | None:
        return next((ask["link"] for ask in _asks(entry) if ask["who"] in self.seat.fighters), None)

    def _unlogged_news(self) -> Iterator[str]:
        for cut, told in self._awaited.items():
            if not told and cut != self.open_cut():
                self._awaited[cut] = True
                yield f"The host never logged the cut that you sent for entry {cut.asker}. Your witness keeps that."


def _asks(entry: Json) -> list[Json]:
    return [ask for event in entry.get("events", ())[-1:] if event["type"] == "cut-asked" for ask in event["asks"]]
