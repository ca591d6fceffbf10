"""Scenario files: TOML or JSON, as people save them."""

import json
import re
import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from combat.names import new_id, slug
from combat.reading import BAD, Reader, key_of, shown, sound_text
from combat.rules.system import AnySystem, system_named
from combat.rules.verbs import unknown
from events import limits
from events.errors import Refused
from events.fields import fields_of
from events.immutable import frozen
from events.inputs import Recruit, UndoDice
from events.log.codec import Json, plain
from events.nesting import require_shallow_text, size_of
from events.stores.disk import reporting
from events.systems import SYSTEMS
from events.text import decode

Source = str | PathLike[str] | Mapping[str, Any]

_KEYS = ("system", "title", "dice", "undo_dice", "auto_go", "rules", "fighters")
_FIGHTER_KEYS = ("name", "side", "dice", "conditions", "meta")
_Dice = Literal["fair", "typed"]
_CURLY = str.maketrans("“”„‘’\u00a0", '"""\'\' ')


@frozen
class Scenario:
    """Checked, and with every default filled in."""

    system: str
    title: str
    dice: _Dice
    undo_dice: UndoDice
    auto_go: bool
    rules: Json
    fighters: tuple[Recruit, ...]


def load(source: Source | Scenario) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if isinstance(source, Mapping):
        return read(source)
    return read(parse(read_text(source), str(source)), str(source))


def read_text(path: str | PathLike[str]) -> str:
    """A scenario, a script or a pasted thread."""
    with reporting("read", Path(path)), Path(path).open("rb") as file:
        data = file.read(limits.SCENARIO_BYTES.most + 1)
    limits.SCENARIO_BYTES.enforce(len(data))
    return decode(data, str(path))


def parse(text: str, name: str = "The scenario") -> Json:
    limits.SCENARIO_BYTES.enforce(len(text))
    if text.lstrip().startswith("{"):
        return _parse_as(
            text, lambda each: json.loads(each, object_pairs_hook=_no_repeats), f"{name} is not valid JSON"
        )
    return _parse_as(text, tomllib.loads, f"{name} is not valid TOML")


def parse_fighter(text: str) -> object:
    """An inline table in TOML, or an object in JSON."""
    if re.match(r"\{\s*[\"“][^\"”]*[\"”]\s*:", text):
        return parse(text, "The fighter")
    return _parse_as(f"_={text}", tomllib.loads, 'The fighter is not a table like {name = "Cy", side = "watch"}')["_"]


def fighter_in(path: str, name: str, system: str) -> object:
    """One fighter of a scenario file as it is written there, by his name or the id that he has in it."""
    reader = Reader()
    given = _present(reader.mapping(parse(read_text(path), path), _KEYS), _KEYS)
    if _system_name(given.get("system", system), reader.at("system")) not in (system, BAD):
        reader.complain(f"its fighters are for {given['system']}, and this fight is {system}", "illegal")
    reader.finish(path)
    fighters: dict[str, object] = {}
    for raw in given["fighters"] if isinstance(given.get("fighters"), list) else ():
        fighters[new_id(str(_written_name(raw)), fighters)] = raw
    for who in (slug(name), new_id(name, ())):
        if who in fighters:
            return fighters[who]
    raise unknown(f"fighter in {path}", slug(name), list(fighters))


def _written_name(raw: object) -> object:
    return next((value for key, value in raw.items() if key_of(key) == "name"), "") if isinstance(raw, Mapping) else ""


def _parse_as(text: str, loads: Any, complaint: str) -> Json:
    errors = []
    # A word processor curls the quotes. Those inside a sound file's strings are left alone.
    for attempt in dict.fromkeys([text, text.translate(_CURLY)]):
        require_shallow_text(attempt)
        try:
            parsed: Json = loads(attempt)
        except RecursionError:
            raise limits.NESTING.refusal() from None
        except ValueError as error:
            errors.append(str(error).partition("; use sys.set_int")[0])
        else:
            return parsed
    raise Refused("unreadable", f"{complaint}: {errors[-1]:.200}")


def _no_repeats(pairs: list[tuple[str, Any]]) -> Json:
    table: Json = {}
    for key, value in pairs:
        if key in table:
            raise Refused("ambiguous", f"The key {shown(key)} is given twice in one table")
        table[key] = value
    return table


def read(raw: Mapping[str, Any], name: str = "The scenario") -> Scenario:
    size_of(raw)
    reader = Reader()
    given = _present(reader.mapping(raw, _KEYS), _KEYS)

    def field(key: str, kind: Any, default: Any) -> Any:
        return reader.at(key).value(kind, given[key]) if key in given else default

    title, dice = field("title", str, ""), field("dice", _Dice, "fair")
    undo_dice, auto_go = field("undo_dice", UndoDice, "same"), field("auto_go", bool, False)
    fighters = given.get("fighters", [])
    if not isinstance(fighters, list | tuple) or not fighters:
        fighters = []
        reader.complain("it needs fighters, each under its own [[fighters]] line and with a name")
    limits.FIGHTERS.enforce(len(fighters))
    if "system" not in given:
        reader.complain(f'it needs a system, such as system = "{SYSTEMS[0]}"')
    if "system" not in given or (system_name := _system_name(given["system"], reader.at("system"))) is BAD:
        reader.finish(name)
    system = system_named(system_name)
    rules = system.sheets.read_rules(given.get("rules", {}), reader.at("rules"))
    recruits = tuple(
        read_recruit(system, rules, each, reader.within("", "fighters", n), f"fighter {n}")
        for n, each in enumerate(fighters, 1)
    )
    reader.finish(name)
    return Scenario(system.name, title, dice, undo_dice, auto_go, plain(rules), recruits)


def _present(given: Json, keys: tuple[str, ...]) -> Json:
    """JSON's null for one of `keys` is that key left out."""
    return {key: value for key, value in given.items() if value is not None or key not in keys}


def _system_name(raw: object, reader: Reader) -> Any:
    return reader.one_of(SYSTEMS, raw.replace("&", " and ") if isinstance(raw, str) else raw)


def read_recruit(system: AnySystem, rules: Any, raw: object, reader: Reader, unnamed: str = "fighter") -> Recruit:
    """A fighter's own fields stand beside those of his sheet."""
    written = _written_name(raw)
    reader = reader.within(f"{unnamed} ({shown(written)})" if written else unnamed)
    sheet_fields = fields_of(system.projection.state_type.sheet_type)
    given = _present(reader.mapping(raw, (*_FIGHTER_KEYS, *sheet_fields)), _FIGHTER_KEYS)
    name = reader.at("name").value(str, given.pop("name", ""))
    if name == "" and isinstance(raw, Mapping):
        reader.complain("he needs a name", key="name")
    side = reader.at("side").value(str | None, given.pop("side", None))
    dice = reader.at("dice").value(_Dice | None, given.pop("dice", None))
    named = reader.at("conditions").value(tuple[str, ...], given.pop("conditions", ()))
    conditions = tuple(reader.at("conditions").one_of(system.rulings.conditions(rules), each) for each in named)
    meta = _read_meta(given.pop("meta", {}), reader.at("meta"))
    return Recruit(name, plain(system.sheets.read_sheet(given, rules, reader)), side or None, dice, conditions, meta)


def _read_meta(raw: object, reader: Reader) -> tuple[tuple[str, str], ...]:
    if not isinstance(raw, Mapping):
        reader.complain(f"{shown(raw)} is not a table of strings")
        return ()
    pairs = []
    for key, value in raw.items():
        if value is None:
            continue
        try:
            text = sound_text(value) if isinstance(value, str) else reader.at(shown(key)).value(str, value)
            pairs.append((sound_text(str(key)), text))
        except Refused as refusal:
            reader.complain(refusal.message, refusal.code)
    return tuple(pairs)
