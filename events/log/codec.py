"""Turns records into JSON values and back, strictly: no coercion, and no unknown keys."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from events.common import EVENTS, Event
from events.inputs import INPUTS, Input

Json = dict[str, Any]
T = TypeVar("T")

_SCALARS = (int, str, bool)


def json_name(field: "attrs.Attribute[Any]") -> str:
    """A trailing underscore only dodges a Python keyword."""
    return field.name.removesuffix("_")


def _exactly(kind: type) -> Callable[[Any, Any], Any]:
    def structure(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(f"{value!r:.60} is not of type {kind.__name__}")
        return value

    return structure


def _is_sequence(kind: Any) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[-1] is Ellipsis


def _renames(cls: type) -> dict[str, Any]:
    attrs.resolve_types(cls, localns={cls.__name__: cls})
    return {f.name: override(rename=json_name(f)) for f in attrs.fields(cls) if f.name != json_name(f)}


def _sequence_reader(kind: Any, converter: Converter) -> Callable[[Any, Any], Any]:
    item = get_args(kind)[0]
    hook_of = cache(converter.get_structure_hook)  # looked up late, as a record may hold its own kind

    def structure(value: Any, _: Any) -> Any:
        if type(value) is not list:
            raise TypeError(f"{value!r:.60} is not a list")
        hook = hook_of(item)
        return tuple([hook(each, item) for each in value])

    return structure


def _sequence_writer(kind: Any, converter: Converter) -> Callable[[Any], Any]:
    item = get_args(kind)[0]
    if item in _SCALARS:
        return list
    hook_of = cache(converter.get_unstructure_hook)
    return lambda items: list(map(hook_of(item), items))


def _is_optional_scalar(kind: Any) -> bool:
    return any(kind == scalar | None for scalar in _SCALARS)


def _converter(omit_defaults: bool) -> Converter:
    converter = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})
    for kind in _SCALARS:
        converter.register_structure_hook(kind, _exactly(kind))
    converter.register_structure_hook_factory(_is_sequence, _sequence_reader)
    converter.register_structure_hook_factory(
        attrs.has, lambda cls: make_dict_structure_fn(cls, converter, _cattrs_forbid_extra_keys=True, **_renames(cls))
    )
    converter.register_unstructure_hook_func(_is_optional_scalar, identity)
    converter.register_unstructure_hook_factory(_is_sequence, _sequence_writer)
    converter.register_unstructure_hook_factory(
        attrs.has,
        lambda cls: make_dict_unstructure_fn(cls, converter, _cattrs_omit_if_default=omit_defaults, **_renames(cls)),
    )
    return converter


_BRIEF = _converter(omit_defaults=True)
_FULL = _converter(omit_defaults=False)


@cache
def _reader(cls: type) -> Callable[[Any, Any], Any]:
    return _BRIEF.get_structure_hook(cls)


@cache
def _writer(cls: type) -> Callable[[Any], Json]:
    return _BRIEF.get_unstructure_hook(cls)


def structure(value: Any, cls: type[T]) -> T:
    kind: type = cls
    result: T = _reader(kind)(value, cls)
    return result


def plain(record: object) -> Json:
    """A record as JSON values, with its defaults filled in."""
    result: Json = _FULL.unstructure(record)
    return result


def write_event(event: Event) -> Json:
    """The form in the log, which leaves out fields that are at their default."""
    cls: type = type(event)
    value = _writer(cls)(event)
    value["type"] = event.type
    return value


def write_input(request: Input) -> Json:
    cls: type = type(request)
    value = _writer(cls)(request)
    value["kind"] = request.kind
    return value


def read_event(value: Json) -> Event:
    fields = value.copy()
    return structure(fields, EVENTS[fields.pop("type")])


def read_input(value: Json) -> Input:
    fields = value.copy()
    return structure(fields, INPUTS[fields.pop("kind")])
