"""How a field of a record says what it may hold, and the one place that reads a record's fields off its class."""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

T = TypeVar("T")


class Field(NamedTuple):
    """`key` is its name in JSON, and `kind` its annotation. `default` is `attrs.NOTHING` if it has none."""

    name: str
    key: str
    kind: object
    default: object
    about: str = ""
    label: str = ""
    low: int | None = None
    high: int | None = None
    dice: bool = False
    brief: bool = False
    derived: bool = False

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING

    @property
    def title(self) -> str:
        return self.label or self.key.replace("_", " ").capitalize()


def setting(
    default: T,
    about: str = "",
    *,
    label: str = "",
    low: int | None = None,
    high: int | None = None,
    dice: bool = False,
    brief: bool = False,
    derived: bool = False,
) -> T:
    """A field with bounds. `about` is its help, and `label` its name on a form. `dice` marks text such as "2d6+1".

    A `brief` field is never written at its default, so one added to a sheet leaves the events of old inputs alone.
    A `derived` one follows from other fields unless it is given, so a form must not fill in its default.
    """
    metadata = {"about": about, "label": label, "low": low, "high": high, "dice": dice, "brief": brief}
    return attrs.field(default=default, metadata=metadata | {"derived": derived})


def required(about: str = "", *, low: int | None = None, high: int | None = None, dice: bool = False) -> Any:
    """A `setting` with no default."""
    return setting(attrs.NOTHING, about, low=low, high=high, dice=dice)


def fields_of(cls: type) -> Mapping[str, Field]:
    """By key. A trailing underscore only dodges a Python keyword, so it is no part of the key."""
    return _fields_of(cls)


@cache
def _fields_of(cls: type) -> dict[str, Field]:
    kinds = get_type_hints(cls, localns={cls.__name__: cls})  # a record may hold its own kind
    fields = (
        Field(f.name, f.name.removesuffix("_"), kinds[f.name], f.default, **f.metadata) for f in attrs.fields(cls)
    )
    return {field.key: field for field in fields}


def alternatives(kind: object) -> tuple[object, ...]:
    """The members of a union, or else the annotation alone."""
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def is_nullable(kind: object) -> bool:
    return NoneType in alternatives(kind)


def length_of(kind: object) -> int | None:
    """The length of a tuple whose annotation fixes it. Its items are all of one kind."""
    members = get_args(kind)
    return len(members) if get_origin(kind) is tuple and members[-1] is not Ellipsis else None
