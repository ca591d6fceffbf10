"""The equipment table, with each weapon's row of the block table."""

from typing import Literal

from events.immutable import frozen
from events.systems.car_wars.sheet import FISTS, Sheet, WeaponName

BODY = "body"
TYRE = "tyre"


@frozen
class Weapon:
    """`damage` is added to 1d6. `block` is added when blocking with it, and taken off when blocking against it.

    `kind` sets the skills that cover it, and what it does to a vehicle.
    """

    kind: Literal["blunt", "knife", "sword", "power-tool"]
    hands: int
    damage: int
    to_hit: int
    block: int
    dollars: int | None = None
    pounds: str = ""

    def harms(self, part: str) -> bool:
        return self.kind == "power-tool" or (part == TYRE and self.kind != "blunt")


WEAPONS: dict[WeaponName, Weapon] = {
    "fists": Weapon("blunt", hands=1, damage=-5, to_hit=12, block=0),
    "club": Weapon("blunt", hands=1, damage=-4, to_hit=11, block=1, pounds="3"),
    "knife": Weapon("knife", hands=1, damage=-3, to_hit=12, block=2, dollars=25, pounds="0.5"),
    "power-tool": Weapon("power-tool", hands=1, damage=-2, to_hit=11, block=2, dollars=100, pounds="2"),
    "machete": Weapon("sword", hands=1, damage=-2, to_hit=10, block=4, dollars=75, pounds="3"),
    "sword": Weapon("sword", hands=1, damage=-1, to_hit=10, block=5, dollars=200, pounds="5"),
    "large-power-tool": Weapon("power-tool", hands=2, damage=1, to_hit=9, block=5, dollars=150, pounds="15"),
    "claymore": Weapon("sword", hands=2, damage=1, to_hit=9, block=5, dollars=300, pounds="8"),
}

SPELLINGS: dict[str, WeaponName] = {**{name: name for name in WEAPONS}, "fist": FISTS, "short-sword": "machete"}


def to_hand(sheet: Sheet) -> tuple[WeaponName, ...]:
    """All that he could wield, starting with what he holds."""
    return tuple(dict.fromkeys([sheet.weapon, *sheet.carries, FISTS]))
