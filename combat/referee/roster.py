"""Fighters entering and leaving."""

from typing import Any

from combat.names import new_id, slug
from combat.reading import Reader
from combat.referee.legality import require_fighter
from combat.rules.system import AnySystem
from combat.rules.table import Table
from events import limits
from events.common import FighterJoined, FighterLeft
from events.inputs import Recruit
from events.log.codec import plain
from projections.state.fight import AnyState


def join(system: AnySystem, table: Table[Any], recruit: Recruit) -> None:
    state = table.state
    limits.FIGHTERS.enforce(len(state.fighters) + 1)
    reader = Reader(recruit.name)
    sheet = system.sheets.read_sheet(recruit.sheet, state.rules, reader)
    for condition in recruit.conditions:
        reader.at("conditions").one_of(system.rulings.conditions(state.rules), condition)
    reader.finish()
    who = new_id(recruit.name, state.names)
    side = side_called(state, recruit.side) if recruit.side else who
    typed = (recruit.dice or state.dice) == "typed"
    table.emit(
        FighterJoined(who, recruit.name, side, typed, system.sheets.max_health(sheet), plain(sheet), recruit.meta)
    )
    for condition in recruit.conditions:
        system.rulings.afflict(table, who, condition, None)


def side_called(state: AnyState, name: str) -> str:
    """A side keeps the spelling that it was first given."""
    wanted = slug(name) or name
    sides = dict.fromkeys(each.side for each in state.fighters.values())
    return next((side for side in sides if (slug(side) or side) == wanted), name)


def leave(system: AnySystem, table: Table[Any], who: str) -> None:
    require_fighter(table.state, who)
    system.rulings.on_leave(table, who)
    table.emit(FighterLeft(who))
