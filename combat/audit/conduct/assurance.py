"""How much of a fight rests on more than the host's word, and what he did about claimed seats."""

from collections import Counter
from collections.abc import Iterator

from combat.audit.conduct.acts import Discretion
from events import inputs
from events.common import CutAsked
from events.immutable import evolve, frozen
from events.inputs import GM, Input
from events.log.codec import Json
from events.seats import seat_named
from projections.disputes.overruling import Overrulings
from projections.narration.sentences import seat_text
from projections.phrasing import because, listed
from projections.state.fight import AnyState
from projections.state.record import Record


@frozen
class InputsAssured:
    """Those that a player's seat gave, undone or not."""

    signed: int
    unsigned: int


@frozen
class DiceAssured:
    """Rolls, undone or not. `stirred` ones have a key whose last stir is signed. `host` ones rest on his key alone."""

    joint: int
    stirred: int
    host: int
    typed: int


@frozen
class Assurance:
    """`witnessed_to` is the last entry that a receipt or a witness confirms."""

    inputs: InputsAssured
    dice: DiceAssured
    witnessed_to: int | None


@frozen
class Claim:
    """It held from `entry` until `ended_in`. `host` is the host's key, on a fight's first claim."""

    seat: str
    key: str
    entry: int
    host: str = ""
    ended_in: int | None = None
    cuts: int = 0


class AssuranceWatch:
    """Is shown each sound entry once the record has taken it. `signed_stirs` holds the numbers of epochs."""

    def __init__(self, record: Record) -> None:
        self.claims: list[Claim] = []
        self.signed_stirs: set[int] = set()
        self._record = record
        self._counts: Counter[str] = Counter()
        self._overrulings: Overrulings | None = None

    def assurance(self, witnessed_to: int | None) -> Assurance:
        counts = self._counts
        dice = DiceAssured(counts["joint"], counts["stirred"], counts["host"], counts["typed"])
        return Assurance(InputsAssured(counts["signed"], counts["unsigned"]), dice, witnessed_to)

    def see_roll(self, roll: Json) -> None:
        if roll["source"] == "typed":
            self._counts["typed"] += 1
        elif not self.claims:
            self._counts["host"] += 1
        else:
            counters, pile = self._record.counters, (roll["who"], roll["purpose"])
            dice = range(roll["index"], roll["index"] + len(roll["faces"]))
            if all(counters.is_joint(pile, k) for k in dice):
                self._counts["joint"] += 1
            else:
                self._counts["stirred" if {counters.owner(pile, k) for k in dice} <= self.signed_stirs else "host"] += 1

    def see(self, entry: Json, request: Input, before: AnyState | None) -> list[Discretion]:
        """Returns what the report must list."""
        if entry["by"] != GM:
            self._counts["signed" if "signed" in entry else "unsigned"] += 1
        if isinstance(request, inputs.Claim):
            self._claim(entry, request)
        if not self.claims or before is None:
            return []
        if self._overrulings is None:  # the first claim, before which nothing is signed
            self._overrulings = Overrulings(self._record.history)
            return []
        match request:
            case inputs.Cut():
                self._count_cut(entry["events"][0]["who"])
            case inputs.Claim() | inputs.Unclaim() | inputs.Fork():
                self._end_claims(entry["n"])
            case inputs.Stir() if "signed" in entry:
                self.signed_stirs.add(len(self._record.counters.epochs) - 1)
            case inputs.Stir():  # with an unsigned stir after hers, the host could pick the dice again
                self.signed_stirs.discard(len(self._record.counters.epochs) - 1)
        return list(_acts_in(entry, request, before, self._overrulings))

    def _claim(self, entry: Json, request: inputs.Claim) -> None:
        last = next((each for each in reversed(self.claims) if each.seat == entry["by"]), None)
        if not (last and last.key == request.key and last.ended_in is None):  # or it only brings a new chain
            self.claims.append(Claim(entry["by"], request.key, entry["n"], request.host))

    def _count_cut(self, who: str) -> None:
        seat = self._record.claims.held[who].seat
        place = max(place for place, each in enumerate(self.claims) if each.seat == seat)
        self.claims[place] = evolve(self.claims[place], cuts=self.claims[place].cuts + 1)

    def _end_claims(self, n: int) -> None:
        held = {(each.seat, each.key) for each in self._record.claims.held.values()}
        self.claims = [
            each if each.ended_in or (each.seat, each.key) in held else evolve(each, ended_in=n) for each in self.claims
        ]


def _acts_in(entry: Json, request: Input, before: AnyState, overrulings: Overrulings) -> Iterator[Discretion]:
    n, head = entry["n"], overrulings.history.head
    for each in overrulings.see(entry):
        name, what = seat_text(before, each.seat), "replaced" if each.replaced else "took back"
        text = f"The game master overruled {name}: he {what} signed entry {each.entry}, `{each.line}`."
        yield Discretion("overruled", (n,), each.seat, text)
    if isinstance(request, inputs.Unclaim):
        text = f"The game master ended the claim on {before.name(request.who)}'s seat{because(request.why)}."
        yield Discretion("unclaim", (n,), request.who, text)
    elif isinstance(request, inputs.Excuse):
        text = f"The game master excused {before.name(request.who)} from a cut{because(request.why)}."
        yield Discretion("excuse", (n,), request.who, text)
    elif isinstance(before.question, CutAsked) and overrulings.history.head not in (head, n):
        asked = listed(before.name(ask.who) for ask in before.question.asks)
        text = f"The game master undid an input while {asked} had yet to cut. He may have had the link already."
        yield Discretion("open-cut", (n,), None, text)


def was_claimed(claims: tuple[Claim, ...], who: str, n: int) -> bool:
    return any(who in seat_named(each.seat).fighters and each.entry < n < (each.ended_in or n + 1) for each in claims)
