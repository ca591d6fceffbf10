"""Reads a sheet, or any other record, as people write it, and gathers every mistake in it."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from combat.dice.formulas import formula
from combat.names import slug
from events import limits
from events.errors import Code, Refused, did_you_mean
from events.log.codec import json_name
from projections.phrasing import listed

T = TypeVar("T")

BAD: Any = object()
"""Stands for a value whose mistake has been noted."""

_MOST_SHOWN = 200
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(?:\.0*)?")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def key_of(text: object) -> str:
    """One spelling for `Damage Bonus`, `damage-bonus` and `damage_bonus`, and for `armor` and `armour`."""
    return _key_of(str(text))


@lru_cache(maxsize=256)
def _key_of(text: str) -> str:
    key = slug(text).replace("-", "_")
    return key.replace("armor", "armour").replace("defence", "defense").replace("tire", "tyre")


class Reader:
    """Points at one place in a file. All readers made from one share its list of mistakes."""

    def __init__(self, place: str = "", mistakes: list[tuple[Code, str]] | None = None) -> None:
        self._place = place
        self._mistakes = [] if mistakes is None else mistakes

    def at(self, place: str) -> "Reader":
        return Reader(f"{self._place}, {place}" if self._place else place, self._mistakes)

    def complain(self, cause: str, code: Code = "unreadable") -> Any:
        self._mistakes.append((code, f"{self._place}: {cause}" if self._place else cause))
        return BAD

    def finish(self, subject: str = "") -> None:
        """Refuse with every mistake noted, if there is one."""
        if not self._mistakes:
            return
        codes, causes = zip(*dict.fromkeys(self._mistakes), strict=True)
        code: Code = "too-large" if "too-large" in codes else codes[0]
        if len(causes) == 1:
            raise Refused(code, f"{subject}: {causes[0]}" if subject else causes[0])
        lines = [*causes[:_MOST_SHOWN], *["…"] * (len(causes) > _MOST_SHOWN)]
        raise Refused(code, "\n  ".join([f"{subject or 'It'} has {len(causes)} mistakes:", *lines]))

    def mapping(self, raw: object, known: Collection[str]) -> dict[str, Any]:
        """A table's values under the right spelling of each key."""
        if not isinstance(raw, Mapping):
            self.complain(f"{shown(raw)} is not a table of fields")
            return {}
        names, values = {key_of(name): name for name in known}, {}
        for key, value in raw.items():
            name = names.get(key_of(key))
            if name is None:
                self.complain(f"unknown field {shown(key)}.{did_you_mean(key_of(key), known) or _among(known)}")
            elif name in values:
                self.complain(f"{name} is given twice, once as {shown(key)}", "ambiguous")
            else:
                values[name] = value
        return values

    def fields(self, cls: type, raw: object) -> dict[str, Any]:
        """The fields of `cls` that `raw` gives soundly. A class's `shorthand` turns a lone value into a table."""
        shorthand = None if isinstance(raw, Mapping) else getattr(cls, "shorthand", None)
        fields = _fields_of(cls)
        given = {}
        for name, value in self.mapping(shorthand(raw) if shorthand else raw, fields).items():
            field, kind = fields[name]
            if value is None and NoneType not in get_args(kind):
                continue  # JSON's null, where it means nothing else, is a field left out
            if (value := (self if shorthand else self.at(name)).value(kind, value, field.metadata)) is not BAD:
                given[field.name] = value
        return given

    def record(self, cls: type[T], raw: object) -> T:
        """An instance of `cls`, or BAD if it lacks a field that has no default."""
        kind: type = cls
        given = self.fields(cls, raw)
        missing = [
            name for name, (f, _) in _fields_of(kind).items() if f.default is attrs.NOTHING and f.name not in given
        ]
        if not missing:
            return cls(**given)
        written = {key_of(key) for key in raw if raw[key] is not None} if isinstance(raw, Mapping) else None
        if absent := [name for name in missing if written is not None and key_of(name) not in written]:
            self.complain(f"it needs {listed(absent)}")
        return BAD  # type: ignore[no-any-return]

    def value(self, kind: Any, raw: object, bounds: Mapping[str, Any] | None = None) -> Any:
        """`raw` as a value of the type `kind`, or BAD."""
        origin, members = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            (kind,) = (each for each in members if each is not NoneType)
            return None if raw is None else self.value(kind, raw, bounds)
        if origin is Literal:
            return self.one_of(members, raw)
        if origin is tuple:
            return self._items(members, raw, bounds)
        if attrs.has(kind):
            return self.record(kind, raw)
        try:
            return _SCALARS[kind](raw, bounds or {})
        except Refused as refusal:
            return self.complain(refusal.message, refusal.code)

    def one_of(self, options: Collection[str], raw: object) -> Any:
        for option in options:
            if isinstance(raw, str) and key_of(raw) == key_of(option):
                return option
        return self.complain(f"{shown(raw)} is not known.{did_you_mean(slug(str(raw)), options) or _among(options)}")

    def _items(self, members: tuple[Any, ...], raw: object, bounds: Mapping[str, Any] | None) -> Any:
        items = raw if isinstance(raw, Sequence) and not isinstance(raw, str) else [raw]
        if members[-1] is not Ellipsis and len(items) != len(members):
            return self.complain(f"{shown(raw)} is not a list of {len(members)}")
        values = []
        for index, item in enumerate(items, 1):
            name = item.get("name") if isinstance(item, Mapping) else None
            reader = self.at(shown(name) if name else f"number {index}") if isinstance(item, Mapping) else self
            values.append(reader.value(members[0], item, bounds))
        sound = tuple(each for each in values if each is not BAD)
        return sound if members[-1] is Ellipsis or len(sound) == len(values) else BAD


def shown(value: object) -> str:
    text = repr(value) if not isinstance(value, int) or abs(value) < 10**40 else "a huge number"
    return text if len(text) <= 60 else f"{text[:59]}…"


def _among(options: Collection[str]) -> str:
    return f" Use {listed(options, 'or')}." if 0 < len(options) <= 30 else ""


@cache
def _fields_of(cls: type) -> dict[str, tuple["attrs.Attribute[Any]", Any]]:
    hints = get_type_hints(cls)
    return {json_name(field): (field, hints[field.name]) for field in attrs.fields(cls)}


def _whole_number(raw: object, bounds: Mapping[str, Any]) -> int:
    if isinstance(raw, str) and _WHOLE_NUMBER.fullmatch(text := raw.strip().replace("−", "-")):
        raw = int(text.partition(".")[0])
    elif isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    if isinstance(raw, bool) or not isinstance(raw, int):
        raise Refused("unreadable", f"{shown(raw)} is not a whole number")
    limits.NUMBER.enforce(abs(raw))
    if bounds.get("low") is not None and raw < bounds["low"]:
        raise Refused("illegal", f"{raw} is too low; the least is {bounds['low']}")
    if bounds.get("high") is not None and raw > bounds["high"]:
        raise Refused("illegal", f"{raw} is too high; the most is {bounds['high']}")
    return int(raw)


def _truth(raw: object, _: Mapping[str, Any]) -> bool:
    truth = _TRUTHS.get(raw.strip().lower()) if isinstance(raw, str) else raw
    if not isinstance(truth, bool):
        raise Refused("unreadable", f"{shown(raw)} is neither true nor false")
    return truth


def _text(raw: object, bounds: Mapping[str, Any]) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int) or (isinstance(raw, int) and abs(raw) >= 10**40):
        raise Refused("unreadable", f"{shown(raw)} is not text")
    text = sound_text(str(raw))
    return str(formula(text)) if bounds.get("dice") else text.strip()


def sound_text(text: str) -> str:
    """Text that a log can hold."""
    limits.INPUT_CHARACTERS.enforce(len(text))
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Refused("unreadable", f"{shown(text)} holds a character that is not valid Unicode") from None
    return text


_SCALARS = {int: _whole_number, bool: _truth, str: _text}
