"""Which dice have been drawn, and from which key.

This stands outside the state because an undo must not forget it: a die belongs for good to the key and stir that
first drew it.
"""

from collections.abc import Iterable
from copy import copy

from attrs import field

from events import common
from events.codec import Json
from events.immutable import evolve, frozen
from events.keys import stir_of

Pile = tuple[str, str]
"""One fighter's dice for one purpose."""


@frozen
class Epoch:
    """One key's time in use. `key` is set once it is public; `closing` is how many dice were drawn when it ended."""

    commitment: str
    key: str | None
    seeded: bool
    stirs: tuple[common.Stirred, ...] = ()
    stir: str = ""
    drew: bool = False
    lost: bool = False
    closing: dict[Pile, int] = field(factory=dict)


class Ledger:
    def __init__(self) -> None:
        self.epochs: list[Epoch] = []
        self.next_index: dict[Pile, int] = {}
        self._drawn: dict[Pile, int] = {}
        self._taken_back: dict[tuple[Pile, int, int], int] = {}
        self._first_own_epoch = 0  # a fork never deals from its parent's keys

    @property
    def epoch(self) -> Epoch:
        return self.epochs[-1]

    def is_drawn(self, pile: Pile, index: int) -> bool:
        return index < self._drawn.get(pile, 0)

    def source(self, pile: Pile, index: int, sides: int) -> Epoch | int:
        """The epoch that a die comes from, or its face if it was drawn before from a key now lost."""
        if self.is_drawn(pile, index):
            for epoch in self.epochs[self._first_own_epoch : -1]:
                if index < epoch.closing.get(pile, 0):
                    return self._taken_back.get((pile, index, sides), self.epoch) if epoch.lost else epoch
        return self.epoch

    def draw(self, roll: Json) -> None:
        if (index := roll.get("index")) is None:
            return
        pile, end = (roll["who"], roll["purpose"]), index + len(roll["faces"])
        if not self.epoch.drew and any(self.source(pile, k, _sides(roll)) is self.epoch for k in range(index, end)):
            self.epochs[-1] = evolve(self.epoch, drew=True)
        self.next_index[pile] = end
        if end > self._drawn.get(pile, 0):
            self._drawn[pile] = end

    def rewind(self, rolls: Iterable[Json]) -> None:
        """Put back the dice of undone rolls, latest first."""
        for roll in rolls:
            pile = (roll["who"], roll["purpose"])
            self.next_index[pile] = roll["index"]
            for index, face in enumerate(roll["faces"], roll["index"]):
                self._taken_back[pile, index, _sides(roll)] = face

    def restore(self, rolls: Iterable[Json]) -> None:
        for roll in rolls:
            self.next_index[roll["who"], roll["purpose"]] = roll["index"] + len(roll["faces"])

    def commit(self, event: common.KeyCommitted) -> None:
        self.epochs.append(Epoch(event.commitment, event.key, seeded=event.key is not None))

    def reveal(self, event: common.KeyRevealed) -> None:
        self.epochs[-1] = evolve(self.epoch, key=event.key, lost=event.key is None, closing=self._drawn.copy())

    def stir(self, event: common.Stirred) -> None:
        stirs = (*self.epoch.stirs, event)
        self.epochs[-1] = evolve(self.epoch, stirs=stirs, stir=stir_of([each.phrase for each in stirs]))

    def fork(self, event: common.Forked) -> None:
        self.epochs[-1] = evolve(self.epoch, key=event.key or self.epoch.key)
        self._first_own_epoch = len(self.epochs)
        self._drawn, self._taken_back = {}, {}

    def copy(self) -> "Ledger":
        twin = copy(self)
        twin.epochs, twin.next_index = self.epochs.copy(), self.next_index.copy()
        twin._drawn, twin._taken_back = self._drawn.copy(), self._taken_back.copy()
        return twin


def _sides(roll: Json) -> int:
    return int(roll["dice"].partition("d")[2])
