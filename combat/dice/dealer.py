"""Deals fair and seeded dice from their keys."""

from collections.abc import Callable

from combat.dice.formulas import Dice
from events.common import CutAsked, Rolled
from events.errors import illegal
from events.log.keys import face
from projections.state.counters import DiceCounters, Epoch, Pile

Keys = Callable[[str], bytes | None]
"""Finds a secret key by its commitment."""


class CutWanted(Exception):
    def __init__(self, question: CutAsked) -> None:
        self.question = question


class Dealer:
    """Deals the dice of one entry. It leaves the counters as they were.

    A die never drawn before must wait for the `cut`, if there is one, and is otherwise mixed with any `links`.
    """

    is_trusting = False  # in play, a missing key is refused before anyone spends a link

    def __init__(self, counters: DiceCounters, keys: Keys) -> None:
        self._counters = counters
        self._keys = keys
        self.cut: CutAsked | None = None
        self.links: tuple[str, ...] = ()
        self._next: dict[Pile, int] = {}

    def deal(self, who: str, purpose: str, dice: Dice, auto: bool = False) -> Rolled:
        pile = (who, purpose)
        first = self._next.get(pile) or self._counters.next_index.get(pile, 0)
        self._next[pile] = end = first + dice.count
        faces = tuple([self.face(pile, index, dice.sides) for index in range(first, end)])
        return Rolled(
            who, purpose, str(dice), faces, sum(faces), "seeded" if self._counters.epoch.seeded else "fair", first, auto
        )

    def without_key(self, epoch: Epoch, pile: Pile, index: int, sides: int) -> int:
        raise illegal(
            "This fight's dice key is missing. Put its .key file back beside the log, "
            "or give `reveal` to log the key as lost and play on with a new one"
        )

    def face(self, pile: Pile, index: int, sides: int) -> int:
        epoch = self._counters.source(pile, index, sides, self.links)
        if isinstance(epoch, int):
            return epoch
        key = bytes.fromhex(epoch.key) if epoch.key else self._keys(epoch.commitment)
        if self.cut and self._counters.owner(pile, index) is None and (key or self.is_trusting):
            raise CutWanted(self.cut)
        return face(key, epoch.stir, *pile, index, sides) if key else self.without_key(epoch, pile, index, sides)
