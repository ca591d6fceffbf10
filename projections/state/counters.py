"""Which dice have been drawn, and from which key.

This stands outside the state because an undo must not forget it: a die belongs for good to the key and stir that
first drew it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy

from events import common
from events.immutable import evolve, frozen
from events.log.codec import Json
from events.log.keys import Stirring, mixed

Pile = tuple[str, str]
"""One fighter's dice for one purpose."""


@frozen
class Epoch:
    """One key's time in use. `key` is set once it is public."""

    commitment: str
    key: str | None
    seeded: bool
    stir: str = ""
    drew: bool = False
    lost: bool = False


class DiceCounters:
    def __init__(self) -> None:
        self.epochs: list[Epoch] = []
        self.commitments: set[str] = set()
        self.next_index: dict[Pile, int] = {}
        self._owners = defaultdict[Pile, dict[int, int]](dict)  # for each die, the epoch that first drew it
        self._taken_back: dict[tuple[Pile, int, int], int] = {}
        self._joint: dict[tuple[Pile, int], str] = {}  # the stir of each die that was first drawn with cuts
        self._spent: dict[tuple[Pile, int], int] = {}  # a roll's first index, and the one after its last
        self._stirring = Stirring()

    @property
    def epoch(self) -> Epoch:
        return self.epochs[-1]

    def was_shown(self, pile: Pile, index: int, sides: int) -> bool:
        """Whether an undone roll showed this die. The same draw has another face on a die with other sides."""
        return (pile, index, sides) in self._taken_back

    def owner(self, pile: Pile, index: int) -> int | None:
        """The number of the epoch that first drew a die, if any has."""
        owners = self._owners.get(pile)
        return owners.get(index) if owners else None

    def is_joint(self, pile: Pile, index: int) -> bool:
        return (pile, index) in self._joint

    def source(self, pile: Pile, index: int, sides: int, links: Sequence[str] = ()) -> Epoch | int:
        """The key and stir that a die comes from, or its face if it was drawn before from a key now lost."""
        if (owner := self.owner(pile, index)) is None:
            return evolve(self.epoch, stir=mixed(self.epoch.stir, links)) if links else self.epochs[-1]
        epoch = self.epochs[owner]
        if epoch.lost:
            return self._taken_back.get((pile, index, sides), self.epoch)
        return evolve(epoch, stir=stir) if (stir := self._joint.get((pile, index))) else epoch

    def draw(self, roll: Json, links: Sequence[str] = ()) -> None:
        if (first := roll.get("index")) is None:
            return
        pile, end, now = (roll["who"], roll["purpose"]), first + len(roll["faces"]), len(self.epochs) - 1
        epoch, owners = self.epochs[now], self._owners[pile]
        for index in range(first, end):
            if not epoch.drew and self.source(pile, index, _sides(roll)) is epoch:
                self.epochs[now] = evolve(epoch, drew=True)
            if index not in owners:
                owners[index] = now
                if links:
                    self._joint[pile, index] = mixed(epoch.stir, links)
        self.next_index[pile] = self._unspent(pile, end) if self._spent else end

    def rewind(self, rolls: Iterable[Json]) -> None:
        """Put back the dice of undone rolls, latest first."""
        for roll in rolls:
            pile = (roll["who"], roll["purpose"])
            self.next_index[pile] = roll["index"]
            for index, face in enumerate(roll["faces"], roll["index"]):
                if index in self._owners.get(pile, ()):  # a fork rolls its parent's dice anew
                    self._taken_back[pile, index, _sides(roll)] = face

    def restore(self, rolls: Iterable[Json]) -> None:
        for roll in rolls:
            pile = (roll["who"], roll["purpose"])
            self.next_index[pile] = self._unspent(pile, roll["index"] + len(roll["faces"]))

    def spend(self, rolls: Iterable[Json]) -> None:
        """Where an undo brings fresh dice: pass over these if a mending puts the counter back before them."""
        for roll in rolls:
            self._spent[(roll["who"], roll["purpose"]), roll["index"]] = roll["index"] + max(len(roll["faces"]), 1)

    def unspend(self, rolls: Iterable[Json]) -> None:
        for roll in rolls:
            self._spent.pop(((roll["who"], roll["purpose"]), roll["index"]), None)

    def _unspent(self, pile: Pile, index: int) -> int:
        while (pile, index) in self._spent:
            index = self._spent[pile, index]
        return index

    def commit(self, event: common.KeyCommitted) -> None:
        self.epochs.append(Epoch(event.commitment, event.key, seeded=event.key is not None))
        self.commitments.add(event.commitment)
        self._stirring = Stirring()

    def reveal(self, event: common.KeyRevealed) -> None:
        self.epochs[-1] = evolve(self.epoch, key=event.key, lost=event.key is None)

    def stir(self, event: common.Stirred) -> None:
        self._stirring = self._stirring.then(event.phrase)
        self.epochs[-1] = evolve(self.epoch, stir=self._stirring.stir)

    def fork(self, event: common.Forked) -> None:
        """A fork never deals from its parent's keys."""
        self.epochs[-1] = evolve(self.epoch, key=event.key or self.epoch.key)
        self._owners, self._taken_back, self._joint = defaultdict(dict), {}, {}

    def copy(self) -> "DiceCounters":
        twin = copy(self)
        twin.epochs, twin.commitments = self.epochs.copy(), self.commitments.copy()
        twin.next_index, twin._taken_back = self.next_index.copy(), self._taken_back.copy()
        twin._joint = self._joint.copy()
        twin._spent = self._spent.copy()
        twin._owners = defaultdict(dict, {pile: owners.copy() for pile, owners in self._owners.items()})
        return twin


def _sides(roll: Json) -> int:
    return int(roll["dice"].partition("d")[2])
