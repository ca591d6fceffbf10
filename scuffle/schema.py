"""The JSON Schema of everything that Scuffle writes, generated from the classes that write it.

from scuffle.schema import json_schema
json_schema()            # every definition, under $defs
json_schema("Status")    # the same, as a schema that validates one of them
"""

import inspect
from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from combat.audit.reporting.report import Report
from events.common import Event
from events.errors import Refused, did_you_mean
from events.fields import Field, fields_of
from events.immutable import frozen
from events.inputs import INPUTS, Input
from events.log.codec import Json
from events.systems import SYSTEMS
from projections.narration.transcript import Entry
from projections.state.projection import projection_of
from projections.status import Status
from scuffle.results import Action

DIALECT = "https://json-schema.org/draft/2020-12/schema"

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_HASH = {"type": "string", "pattern": "^[0-9a-f]{64}$"}


@frozen
class Chance:
    """`chance` is exact: a fraction such as "5/6"."""

    chance: str
    percent: float


@frozen
class NamedChance(Chance):
    """The chance that one thing happens. These overlap: a hit may also do damage."""

    name: str


@frozen
class DamageChance(Chance):
    amount: int


@frozen
class OutcomeChance(Chance):
    """One way for the action to come out: all that happens in it, and the damage done to the target."""

    happens: tuple[str, ...]
    damage: int


@frozen
class Odds:
    """The exact odds of one action. The chances of `outcomes` add up to 1, as do those of `damage`."""

    line: str
    chances: tuple[NamedChance, ...]
    damage: tuple[DamageChance, ...]
    mean_damage: str
    outcomes: tuple[OutcomeChance, ...]


@frozen
class Reply:
    """Every entry that one line made, and remarks on what it left undone or changed."""

    entries: tuple[Entry, ...]
    remarks: tuple[str, ...]
    receipt: str | None


def json_schema(name: str | None = None) -> Json:
    """Every definition. With a `name`, such as "Entry", "Event" or "Status", it validates that one."""
    definitions = Definitions("#/$defs/")
    if name is not None and name not in definitions.named:
        hint = did_you_mean(name.title(), definitions.named)
        raise Refused("unreadable", f"The schema defines nothing called {name!r:.60}.{hint}")
    root = {} if name is None else definitions.ref(name)
    return {"$schema": DIALECT, "title": "Scuffle", **root, "$defs": dict(sorted(definitions.named.items()))}


class Definitions:
    """Named schemas that refer to each other by `base` and a name.

    The log leaves out a field that is at its default, and a status does not. So a record has a `brief` form, in
    which such fields are optional, and a full one.
    """

    def __init__(self, base: str) -> None:
        self._base = base
        self._classes: dict[str, type] = {}
        self.named: dict[str, Json] = {}
        projections = [projection_of(system) for system in SYSTEMS]
        self._by_field: dict[str, str] = {}
        self._by_system("sheet", [each.state_type.sheet_type for each in projections], "A fighter's sheet")
        self._by_system("rules", [each.state_type.rules_type for each in projections], "The house rules")
        details = [kind for each in projections for kind in each.details_types]
        self._by_system("details", details, "What one system adds to the status of a fighter or a hold")
        self.named["Details"]["anyOf"].append({"type": "object", "maxProperties": 0})
        self._tagged("Event", "type", {tag: kind for each in projections for tag, kind in each.event_types.items()})
        self._tagged("Input", "kind", INPUTS)
        self._entries()
        for kind in (Status, Action, Odds, Reply, Report):
            self.of(kind)

    def ref(self, name: str) -> Json:
        return {"$ref": self._base + name}

    def of(self, kind: Any, brief: bool = False) -> Json:
        """The schema of an annotation."""
        origin, members = get_origin(kind), get_args(kind)
        if kind is Entry:
            return self.ref("Entry")
        if kind is Any or kind is object:
            return {}
        if kind in _SCALARS:
            return {"type": _SCALARS[kind]}
        if origin is Literal:
            return {"type": _SCALARS[type(members[0])], "enum": list(members)}
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(each, brief) for each in members]}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of(members[1], brief) or True}
        if origin is list or (origin is tuple and members[-1] is Ellipsis):
            return {"type": "array", "items": self.of(members[0], brief)}
        if origin is tuple:
            items = [self.of(each, brief) for each in members]
            return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}
        return self._define(_name(kind, "Logged" * brief), kind, brief)

    def record(self, cls: type, brief: bool, **constants: str) -> Json:
        """The schema of an attrs class, in place."""
        properties: Json = {key: {"type": "string", "const": value} for key, value in constants.items()}
        required = list(constants)
        for key, field in fields_of(cls).items():
            properties[key] = self._field(field, brief)
            if field.required or not (brief or field.brief):
                required.append(key)
        about = {"description": inspect.cleandoc(cls.__doc__)} if cls.__doc__ else {}
        return {**about, **_object(properties, required), "additionalProperties": False}

    def _field(self, field: Field, brief: bool) -> Json:
        kind = field.kind
        if field.name in self._by_field and kind in (Any, dict[str, Any]):
            return self.ref(self._by_field[field.name])
        schema = self.of(kind, brief)
        if about := field.about:
            schema["description"] = about
        if brief and (type(field.default) in _SCALARS or field.default == ()):
            schema["default"] = [] if field.default == () else field.default
        return schema

    def _define(self, name: str, cls: type, brief: bool, **constants: str) -> Json:
        if self._classes.get(name, cls) is not cls:  # namesakes from two modules
            name = _title(cls.__module__.rpartition(".")[2]) + name
        if name not in self._classes:
            self._classes[name] = cls  # first, as a record may hold its own kind
            self.named[name] = self.record(cls, brief, **constants)
        return self.ref(name)

    def _by_system(self, field: str, kinds: Iterable[type], about: str) -> None:
        """A field whose class the fight's system decides."""
        options = [self.of(kind) for kind in dict.fromkeys(kinds)]
        self.named[field.title()] = {"description": f"{about}. Its shape depends on the system.", "anyOf": options}
        self._by_field[field] = field.title()

    def _tagged(self, union: str, key: str, kinds: dict[str, type[Event]] | dict[str, type[Input]]) -> None:
        refs = {tag: self._define(_title(tag) + union, kind, True, **{key: tag}) for tag, kind in kinds.items()}
        self.named[union] = {
            "description": f"Told apart by `{key}`. A field at its default is left out.",
            "oneOf": list(refs.values()),
        }

    def _entries(self) -> None:
        stub = {
            "n": self.of(int),
            "prev": _HASH,
            "at": {"type": "string", "format": "date-time"},
            "by": {"type": "string", "description": "The seat that gave the input"},
            "hash": _HASH,
        }
        body = {"input": self.ref("Input"), "events": {"type": "array", "items": self.ref("Event")}}
        marks = {
            "format": {"type": "integer", "description": "In entry 0: the version of the log format"},
            "salt": {"type": "string", "description": "On a plot, so that its hash does not give it away"},
            "request": {**_HASH, "description": "A digest of the seat and the idempotency key"},
            "asked": {**_HASH, "description": "A digest of the idempotency key and the line"},
            "repeats": {"type": "integer", "description": "The entry that an amendment gives again"},
        }
        sealed = {"sealed": {"type": "boolean", "const": True}}
        told = {
            "text": {**self.of(list[str]), "description": "The blow-by-blow, a line an item"},
            "undone": {"type": "boolean", "const": True},
        }
        self.named["LogEntry"] = {"description": "One line of a log.", **_object(stub | body | marks, stub | body)}
        self.named["SealedEntry"] = {
            "description": "A plot that this seat may not see until the next `plots-shown` or `fight-ended` event.",
            **_object(stub | sealed | told, stub | sealed),
            "additionalProperties": False,
        }
        self.named["Entry"] = {
            "description": "An entry as a seat sees it, with its blow-by-blow.",
            "oneOf": [self.ref("LogEntry"), self.ref("SealedEntry")],
            **_object(told, ["text"]),
        }


def _object(properties: Json, required: Iterable[str]) -> Json:
    return {"type": "object", "properties": properties, "required": list(required)}


def _name(cls: type, prefix: str) -> str:
    """A system's own class bears the system's name."""
    if not attrs.has(cls):
        raise TypeError(f"{cls!r} has no JSON Schema")
    package = cls.__module__.split(".")[-2].replace("_", "-")
    return prefix + (_title(package) if package in SYSTEMS else "") + cls.__name__


def _title(words: str) -> str:
    return words.title().replace("-", "").replace("_", "")
