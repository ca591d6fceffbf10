"""The game master's rulings."""

import tomllib
from typing import Any

from combat.reading import Reader, key_of
from combat.referee.legality import require_fighter
from combat.referee.roster import side_called
from combat.rules.effects import DEAD, lose
from combat.rules.system import AnySystem
from combat.rules.table import Table
from combat.rules.verbs import unknown
from events import limits
from events.common import FighterChanged, HoldChanged, NextRollModified, Ruled
from events.errors import Refused, illegal
from events.inputs import Rule
from events.log.codec import Json, plain
from events.nesting import require_shallow_text


def rule(system: AnySystem, table: Table[Any], ruling: Rule) -> None:
    require_fighter(table.state, ruling.who)
    limits.NUMBER.enforce(abs(ruling.number or 0))
    if ruling.number is None and ruling.ruling in ("health", "next"):
        raise Refused("unreadable", f"The ruling `{ruling.ruling}` needs a number")
    table.emit(Ruled(ruling.who, ruling.ruling, ruling.subject, ruling.number, ruling.value, ruling.why))
    _RULINGS[ruling.ruling](system, table, ruling)


def _health(system: AnySystem, table: Table[Any], ruling: Rule) -> None:
    system.rulings.set_health(table, ruling.who, ruling.number or 0)


def _next(_: AnySystem, table: Table[Any], ruling: Rule) -> None:
    table.emit(NextRollModified(ruling.who, ruling.number or 0))


def _add(system: AnySystem, table: Table[Any], ruling: Rule) -> None:
    _require_condition(system, table, ruling.subject)
    if ruling.number is not None and ruling.number < 1:
        raise illegal(f"A condition lasts at least {table.state.span(1)}")
    if (had := table.state.fighters[ruling.who].conditions.get(ruling.subject)) and had.remaining != ruling.number:
        lose(table, ruling.who, ruling.subject)  # a ruling sets the time, where a repeat in play keeps the longer
    system.rulings.afflict(table, ruling.who, ruling.subject, ruling.number)


def _remove(system: AnySystem, table: Table[Any], ruling: Rule) -> None:
    if ruling.subject not in table.state.fighters[ruling.who].conditions:
        _require_condition(system, table, ruling.subject)
        raise illegal(f"{table.state.name(ruling.who)} does not have the condition {ruling.subject}")
    system.rulings.cure(table, ruling.who, ruling.subject)


def _require_condition(system: AnySystem, table: Table[Any], name: str) -> None:
    if name not in (known := system.rulings.conditions(table.state.rules)):
        raise unknown("condition", name, list(known))


def _release(system: AnySystem, table: Table[Any], ruling: Rule) -> None:
    state, holder, target = table.state, ruling.who, ruling.subject
    require_fighter(state, target)
    if not state.holds_of(HoldChanged, holder, target):
        hint = f"; did you mean `rule {target} release {holder}`?" * bool(state.holds_of(HoldChanged, target, holder))
        raise illegal(f"{state.name(holder)} has no hold on {state.name(target)}{hint}")
    system.rulings.release(table, holder, target)


def _set(system: AnySystem, table: Table[Any], ruling: Rule) -> None:
    state, fighter = table.state, table.state.fighters[ruling.who]
    side, typed, sheet = fighter.side, fighter.typed, fighter.sheet
    reader, value = Reader(state.name(ruling.who)), _value_of(ruling.value)
    if ruling.subject == "side":
        side = side_called(state, str(value).strip() or fighter.id)
    elif ruling.subject == "dice":
        typed = reader.at("dice").one_of(("fair", "typed"), value) == "typed"
    else:
        raw = _with_field(system.sheets.as_written(sheet, state.rules), ruling.subject.split("."), value)
        sheet = system.sheets.read_sheet(raw, state.rules, reader)
    reader.finish()
    max_health = system.sheets.max_health(sheet)
    table.emit(FighterChanged(fighter.id, side, typed, max_health, plain(sheet)))
    if max_health != fighter.max_health and DEAD not in fighter.conditions:  # he keeps his wounds
        system.rulings.set_health(table, fighter.id, fighter.health + max_health - fighter.max_health)


def _value_of(text: str) -> object:
    """A TOML value, or else the bare words. The word `nothing` clears a field."""
    if text.lower() == "nothing":
        return None
    require_shallow_text(text)
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except ValueError:
        return text


def _with_field(table: object, path: list[str], value: object) -> Json:
    fields = dict(table) if isinstance(table, dict) else {}
    name = next((each for each in fields if key_of(each) == key_of(path[0])), path[0])
    limits.NESTING.enforce(len(path))
    if path[1:]:
        fields[name] = _with_field(fields.get(name), path[1:], value)
    elif value is not None or name not in fields:
        fields[name] = value
    else:
        del fields[name]
    return fields


_RULINGS = {"health": _health, "next": _next, "add": _add, "remove": _remove, "release": _release, "set": _set}
