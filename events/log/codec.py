"""Turns records into JSON values and back, strictly: no coercion, and no unknown keys."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

import attrs
import orjson
from cattrs import Converter
from cattrs.dispatch import StructureHook, UnstructureHook
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from events.common import EVENTS, Event
from events.fields import fields_of, length_of
from events.inputs import INPUTS, Act, Input

Json = dict[str, Any]
T = TypeVar("T")

_SCALARS = (int, str, bool)
_SHORT = 200
_MOST_KNOWN = 1024


def trimmed(text: bytes) -> bytes:
    """For bytes that are kept: orjson's own hold a buffer of 4 KB or more."""
    return bytes(memoryview(text))


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError(f"{value!r:.60} is not of type {kind.__name__}")
    return value


def _is_sequence(kind: object) -> bool:
    return get_origin(kind) is tuple and length_of(kind) is None


def _is_optional_scalar(kind: object) -> bool:
    return any(kind == scalar | None for scalar in _SCALARS)


def _optional_reader(kind: object) -> StructureHook:
    scalar = get_args(kind)[0]
    return lambda value, _: value if value is None or type(value) is scalar else _exactly(value, scalar)


def _overrides(cls: type) -> Json:
    attrs.resolve_types(cls, localns={cls.__name__: cls})
    return {
        each.name: override(omit_if_default=each.brief or None, rename=each.key) for each in fields_of(cls).values()
    }


def _sequence_reader(kind: object, converter: Converter) -> StructureHook:
    item = get_args(kind)[0]
    hook_of = cache(converter.get_structure_hook)  # looked up late, as a record may hold its own kind

    def structure(value: object, _: object) -> object:
        if type(value) is not list:
            raise TypeError(f"{value!r:.60} is not a list")
        hook = hook_of(item)
        return tuple([hook(each, item) for each in value])

    return structure


def _sequence_writer(kind: object, converter: Converter) -> UnstructureHook:
    item = get_args(kind)[0]
    if item in _SCALARS:
        return list
    hook_of = cache(converter.get_unstructure_hook)
    return lambda items: list(map(hook_of(item), items))


def _converter(omit_defaults: bool) -> Converter:
    converter = Converter(
        detailed_validation=False,
        forbid_extra_keys=True,
        unstruct_collection_overrides={tuple: list},
    )
    for kind in _SCALARS:
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook_factory(_is_optional_scalar, _optional_reader)
    converter.register_structure_hook_factory(_is_sequence, _sequence_reader)
    converter.register_structure_hook_factory(
        attrs.has, lambda cls: make_dict_structure_fn(cls, converter, **_overrides(cls))
    )
    converter.register_unstructure_hook_func(_is_optional_scalar, identity)
    converter.register_unstructure_hook_factory(_is_sequence, _sequence_writer)
    converter.register_unstructure_hook_factory(
        attrs.has,
        lambda cls: make_dict_unstructure_fn(cls, converter, _cattrs_omit_if_default=omit_defaults, **_overrides(cls)),
    )
    return converter


def _remembering(read: Callable[[Any], T]) -> Callable[..., T]:
    """Most of a log is the same few short records, and their text is far quicker to write than they are to read."""
    known: dict[bytes, T] = {}

    def reading(value: object, _: object = None) -> T:
        if (record := known.get(text := orjson.dumps(value))) is None:
            record = read(value)
            if len(text) < _SHORT and b":{" not in text:  # whoever has a dictionary, such as a sheet, could change it
                if len(known) >= _MOST_KNOWN:
                    known.clear()
                known[trimmed(text)] = record
        return record

    return reading


_BRIEF = _converter(omit_defaults=True)
_FULL = _converter(omit_defaults=False)


@cache
def _act_reader() -> StructureHook:
    return make_dict_structure_fn(Act, _BRIEF, **_overrides(Act))


_BRIEF.register_structure_hook(Act, _remembering(lambda value: _act_reader()(value, Act)))


@cache
def _reader(cls: type) -> StructureHook:
    return _BRIEF.get_structure_hook(cls)


@cache
def _writer(cls: type) -> Callable[[object], Json]:
    return _BRIEF.get_unstructure_hook(cls)


def structure(value: object, cls: type[T]) -> T:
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


class _Readers(dict[str, Callable[[Json], T]]):
    """By the name that a record has under `tag`. Each is made when first needed, and has a memory of its own."""

    def __init__(self, tag: str, classes: Mapping[str, type[T]]) -> None:
        self._tag, self._classes = tag, classes

    def __missing__(self, name: str) -> Callable[[Json], T]:
        def read(value: Json) -> T:
            fields = value.copy()
            del fields[self._tag]
            return structure(fields, cls)

        cls = self._classes[name]
        return self.setdefault(name, _remembering(read))


EVENT_READERS, _INPUT_READERS = _Readers("type", EVENTS), _Readers("kind", INPUTS)


def read_event(value: Json) -> Event:
    return EVENT_READERS[value["type"]](value)


def read_input(value: Json) -> Input:
    return _INPUT_READERS[value["kind"]](value)
