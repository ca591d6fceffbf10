"""What format 1 can hold. A format 1 log moves to format 2 before it holds anything else."""

import tomllib
from functools import cache
from importlib.resources import files

from events.log.codec import Json


@cache
def _names() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files("events.log").joinpath("format_1.toml").read_text(encoding="utf-8"))


def holds(entry: Json) -> bool:
    names, request = _names(), entry["input"]
    return (
        entry.keys() <= {*names["entry"]["keys"]}
        and _has_only(request, "kind", names["inputs"].get(request["kind"]))
        and all(_has_only(event, "type", names["events"].get(event["type"])) for event in entry["events"])
        and request.get("ruling", "health") in names["entry"]["rulings"]
    )


def _has_only(value: Json, tag: str, fields: list[str] | None) -> bool:
    return fields is not None and value.keys() <= {tag, *fields} and all(map(_is_known_inside, value.values()))


def _is_known_inside(value: object) -> bool:
    if isinstance(value, dict):
        return all(key in _names()["entry"]["inner"] and _is_known_inside(each) for key, each in value.items())
    return not isinstance(value, list) or all(map(_is_known_inside, value))
