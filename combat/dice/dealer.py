"""Deals fair and seeded dice from their keys."""

from collections.abc import Callable

from combat.dice.formulas import Dice
from events.common import Rolled
from events.errors import illegal
from events.inputs import DiceMode
from events.log.keys import face
from projections.state.counters import DiceCounters, Epoch, Pile

Keys = Callable[[str], bytes | None]
"""Finds a secret key by its commitment."""


class Dealer:
    """Deals the dice of one entry. It leaves the counters as it was."""

    def __init__(self, counters: DiceCounters, keys: Keys) -> None:
        self._counters = counters
        self._keys = keys
        self._next: dict[Pile, int] = {}

    def deal(self, who: str, purpose: str, dice: Dice, auto: bool = False) -> Rolled:
        pile = (who, purpose)
        first = self._next.get(pile) or self._counters.next_index.get(pile, 0)
        self._next[pile] = end = first + dice.count
        faces = tuple([self.face(pile, index, dice.sides) for index in range(first, end)])
        source: DiceMode = "seeded" if self._counters.epoch.seeded else "fair"
        return Rolled(who, purpose, str(dice), faces, sum(faces), source, first, auto)

    def without_key(self, epoch: Epoch, pile: Pile, index: int, sides: int) -> int:
        raise illegal(
            "This fight's dice key is missing. Put its .key file back beside the log, "
            "or give `reveal` to log the key as lost and play on with a new one"
        )

    def face(self, pile: Pile, index: int, sides: int) -> int:
        epoch = self._counters.source(pile, index, sides)
        if isinstance(epoch, int):
            return epoch
        key = bytes.fromhex(epoch.key) if epoch.key else self._keys(epoch.commitment)
        return face(key, epoch.stir, *pile, index, sides) if key else self.without_key(epoch, pile, index, sides)
