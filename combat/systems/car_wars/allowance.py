"""The attacks and blocks that a fighter has left in the turn being played."""

from attrs import Factory, define

from combat.systems.car_wars.skills import Level
from events.inputs import Act
from events.systems.car_wars.events import BlockCost


@define
class Allowance:
    """`attacks` counts all those not yet rolled or given up. `plotted` holds those still to come, with their exchange.

    It lives only as long as one run of the turn's rules.
    """

    level: Level
    attacks: int
    blocks: int
    plotted: list[tuple[int, Act]] = Factory(list)

    def take(self, exchange: int) -> list[Act]:
        """His attacks in this exchange, which can no longer be given up for a block."""
        due = [act for when, act in self.plotted if when == exchange]
        self.plotted = [each for each in self.plotted if each[0] != exchange]
        return due

    def block_price(self, one_attack: bool) -> int | None:
        """The attacks that a block would cost, or None if he has no block."""
        price = 0 if self.level.free_blocks else 1 if one_attack else self.level.attacks
        return price if self.blocks and price <= self.attacks else None

    def cost_of(self, price: int) -> tuple[BlockCost, tuple[Act, ...]]:
        """Unplotted attacks go first, then plotted ones from the last."""
        forgoes = tuple([act for _, act in self.plotted[self.attacks - price :]])
        return "plotted-attack" if forgoes else "unplotted-attack" if price else "free", forgoes

    def spend_block(self, price: int) -> None:
        self.blocks -= 1
        self.attacks -= price
        del self.plotted[self.attacks :]
