"""Reads a request's query and body strictly, and says what is wrong with them."""

import re
from collections.abc import Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import anyio
import attrs
from litestar import Request

from combat.reading import BAD, Reader, shown
from events import limits
from events.errors import Refused, did_you_mean
from events.limits import Limit
from events.log.codec import Json, json_name
from events.text import decode
from projections.phrasing import listed
from scuffle.scenarios import scenario

T = TypeVar("T")

_BODY_SECONDS = 120
_NUMBER = re.compile(r"-?[0-9]{1,18}")
_NOUNS: dict[Any, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    NoneType: "null",
    tuple: "a list",
    dict: "an object",
}


async def read_bytes(request: Request[Any, Any, Any], limit: Limit) -> bytes:
    limit.enforce(request.content_length or 0)
    body = bytearray()
    with anyio.move_on_after(_BODY_SECONDS):
        while (message := await request.receive())["type"] == "http.request":
            body += message["body"]
            limit.enforce(len(body))
            if not message["more_body"]:
                return bytes(body)
    raise Refused("unreadable", "The request's body did not all arrive")


async def read_object(request: Request[Any, Any, Any]) -> Json:
    """JSON, whatever its Content-Type says. No body is an empty object."""
    return await anyio.to_thread.run_sync(_parse, await read_bytes(request, limits.SCENARIO_BYTES))


def _parse(body: bytes) -> Json:
    text = decode(body, "The request").strip() or "{}"
    if not text.startswith("{"):
        raise Refused("unreadable", f"The request must be a JSON object, and it begins {shown(text[:20])}")
    return scenario.parse(text, "The request")


def read_query(cls: type[T], pairs: Iterable[tuple[str, str]]) -> T:
    """Parameters that the route does not have are passed over, as proxies and caches add their own."""
    kind: type = cls
    fields, given = _fields_of(kind), Json()
    for name, text in pairs:
        if name not in fields:
            continue
        if get_origin(fields[name][1]) is tuple:
            given.setdefault(name, []).append(text)
        elif name in given:
            raise Refused("ambiguous", f"The query gives {name} twice")
        else:
            given[name] = text if fields[name][1] in (str, str | None) else number_in(text)
    return read_record(cls, given, "The query")


def number_in(text: str) -> int | str:
    return int(text) if _NUMBER.fullmatch(text) else text


def read_record(cls: type[T], given: Json, subject: str = "The request") -> T:
    reader = Reader()
    record: T = _record(cls, given, reader)
    reader.finish(subject)
    return record


def _record(cls: type, given: Json, reader: Reader) -> Any:
    fields, values = _fields_of(cls), {}
    for name in list(given)[: len(fields) + 5]:
        if name not in fields:
            reader.complain(f"unknown field {shown(name)}.{did_you_mean(name, fields)}")
    for name, (field, kind) in fields.items():
        if name in given:
            value = values[field.name] = _value(kind, given[name], reader.at(name))
            if type(value) is int and (low := field.metadata.get("low")) is not None and value < low:
                reader.at(name).complain(f"{shown(value)} is too low; the least is {low}")
        elif field.default is attrs.NOTHING:
            values[field.name] = reader.complain(f"it needs {name}")
    return cls(**values)


def _value(kind: Any, raw: Any, reader: Reader) -> Any:
    options = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    kind = next((each for each in options if _fits(each, raw)), BAD)
    if kind is BAD:
        return reader.complain(f"{shown(raw)} is not {listed(map(_noun, options), 'or')}")
    if get_origin(kind) is tuple:
        limits.INPUT_CHARACTERS.enforce(len(raw))
        return tuple(_value(get_args(kind)[0], each, reader) for each in raw)
    return _record(kind, raw, reader) if attrs.has(kind) else raw


def _fits(kind: Any, raw: Any) -> bool:
    origin, members = get_origin(kind), get_args(kind)
    if origin is Literal:
        return raw in members
    if origin is tuple:
        return type(raw) is list and (members[-1] is Ellipsis or len(raw) == len(members))
    return type(raw) is (dict if origin is dict or attrs.has(kind) else kind)


def _noun(kind: Any) -> str:
    origin, members = get_origin(kind), get_args(kind)
    if origin is tuple and members[-1] is not Ellipsis:
        return f"a list of {len(members)}"
    return ", ".join(members) if origin is Literal else _NOUNS.get(origin or kind, "an object")


@cache
def _fields_of(cls: type) -> dict[str, tuple["attrs.Attribute[Any]", Any]]:
    hints = get_type_hints(cls)
    return {json_name(field): (field, hints[field.name]) for field in attrs.fields(cls)}
