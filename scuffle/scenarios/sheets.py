"""The survivors of a fight, as the scenario of their next."""

from collections.abc import Callable, Iterator
from typing import Any

import tomli_w

from combat.names import new_id
from combat.reading import Reader
from combat.rules.effects import DEAD
from combat.rules.system import AnySystem, system_named
from events.errors import Refused, illegal
from events.inputs import GM
from events.log.codec import Json, plain
from projections.phrasing import printable
from projections.state.fight import AnyState
from scuffle.fight import Fight


def survivors(fight: Fight, seat: str = GM) -> Json:
    """A scenario that `Fight.create` takes: everyone who is not dead, healed of all but his permanent injuries.

    It holds no field that is at its default.
    """
    with fight.view(seat) as view:
        state = view.state()
    system = system_named(state.system)
    fighters = list(_fighters(system, state))
    if not fighters:
        raise illegal("Nobody in this fight is left alive, so there are no sheets to carry on")
    options = {
        "title": state.title,
        "dice": state.dice == "typed" and "typed",
        "undo_dice": state.undo_dice != "same" and state.undo_dice,
        "auto_go": state.auto_go,
        "rules": _briefest(state.rules, system.sheets.read_rules),
    }
    return {"system": state.system, **_given(options), "fighters": fighters}


def _fighters(system: AnySystem, state: AnyState) -> Iterator[Json]:
    ids: set[str] = set()
    for fighter in state.fighters.values():
        if DEAD in fighter.conditions:
            continue
        # His id changes if a namesake has died, and then his side must be spelled out.
        ids.add(who := new_id(fighter.name, ids))
        sheet, injuries = system.sheets.lasting(state, fighter.id)
        own = {
            "side": fighter.side != who and fighter.side,
            "dice": fighter.typed != (state.dice == "typed") and ("typed" if fighter.typed else "fair"),
            "conditions": list(injuries),
            "meta": dict(fighter.meta),
        }
        fields = _briefest(sheet, lambda raw, reader: system.sheets.read_sheet(raw, state.rules, reader))
        yield {"name": fighter.name, **_given(own), **fields}


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}


def _briefest(record: object, read: Callable[[Json, Reader], object]) -> Json:
    """A record without the fields that reading puts back. Only reading knows them, as some follow from others."""
    whole, written = plain(record), plain(record)

    def reads_the_same() -> bool:
        reader = Reader()
        try:
            again = read(written, reader)
            reader.finish()
        except Refused:
            return False
        return plain(again) == whole

    _drop_usual_rows(written, plain(read({}, Reader())), reads_the_same)
    _prune(written, reads_the_same)
    return written


def _drop_usual_rows(written: Json, usual: Json, is_sound: Callable[[], bool]) -> None:
    """A table that a scenario amends is logged whole, and only the amended rows need writing."""
    for key, rows in written.items():
        if isinstance(rows, list) and usual[key]:
            written[key] = [row for row in rows if row not in usual[key]]
            if not is_sound():
                written[key] = rows


def _prune(value: Any, is_sound: Callable[[], bool]) -> None:
    if isinstance(value, list):
        for item in value:
            _prune(item, is_sound)
    elif isinstance(value, dict):
        for key in list(value):
            field = value.pop(key)
            if not is_sound():
                value[key] = field  # it goes to the end, as each one kept does in turn, so the order holds
                _prune(field, is_sound)


def as_toml(scenario: Json) -> str:
    """Each fighter is under his own [[fighters]] line, however short his sheet."""
    head = tomli_w.dumps({key: value for key, value in scenario.items() if key != "fighters"})
    fighters = (
        tomli_w.dumps({"fighters": each}).replace("[fighters]", "[[fighters]]", 1) for each in scenario["fighters"]
    )
    # Inside a string, an escape reads back the same and cannot drive a terminal.
    return "".join(
        each if each == "\n" or printable(each) == each else f"\\u{ord(each):04x}"
        for each in "\n".join([head, *fighters])
    )
