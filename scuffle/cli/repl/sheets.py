"""A fighter's sheet at the prompt, under the names that `rule … set` takes."""

from collections.abc import Iterator, Mapping

from combat.rules.system import system_named
from events.log.codec import plain
from projections.phrasing import number, printable
from projections.state.fight import AnyState
from projections.status import FighterStatus


def sheet_lines(state: AnyState, fighter: FighterStatus) -> Iterator[str]:
    """`fighter` is as the seat sees him, so one behind the screen has no sheet to show."""
    side = f" for {state.side_name(fighter.side)}" * (fighter.side != fighter.id)
    health = "" if fighter.health is None else f", health {fighter.health} of {fighter.max_health}"
    yield printable(f"{fighter.label} ({fighter.id}){side}{health}")
    rows = {"Now": [*(each.name for each in fighter.conditions), *fighter.weapons, *fighter.notes]}
    if fighter.sheet:
        derived = system_named(state.system).sheets.derived(fighter.sheet, state.rules)
        rows["Sheet"] = _fields(plain(fighter.sheet))
        rows["Derived"] = [f"{each.label} {value_text(each.value)}" for each in derived]
    else:
        rows["Sheet"] = ["behind the screen"]
    yield from (printable(f"{title:<8}{' · '.join(cells)}") for title, cells in rows.items() if cells)


def value_text(value: object, tables: bool = True) -> str:
    match value:
        case None | []:
            return "nothing"
        case [Mapping(), *_] if not tables:
            return "(a table)"
        case Mapping():
            return f"({', '.join(_fields(value))})"
        case list():
            return ", ".join(map(value_text, value))
        case bool():
            return str(value).lower()
        case int():
            return number(value)
    return str(value)


def _fields(record: Mapping[str, object]) -> list[str]:
    return [f"{key} {value_text(value)}" for key, value in record.items() if not _is_empty(value)]


def _is_empty(value: object) -> bool:
    if isinstance(value, Mapping | list):
        return all(_is_empty(each) or each == 0 for each in (value.values() if isinstance(value, Mapping) else value))
    return value is None or value is False or value in ("", "none")
