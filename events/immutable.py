"""attrs' `frozen` and `evolve`, tuned for a quick start and for folding a long log.

Type checkers see the originals, so field names and types are still checked. A record keeps only its fields in its
`__dict__`, and has no validators or converters.
"""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, TypeVar

import attrs

__all__ = ["evolve", "frozen", "once_per_table"]

TableT = TypeVar("TableT", bound=Hashable)
T = TypeVar("T")

if TYPE_CHECKING:
    from attrs import evolve, frozen
else:

    def _equal(one, other):
        return one.__dict__ == other.__dict__ if type(one) is type(other) else NotImplemented

    def _hash(record):
        return hash((type(record), *record.__dict__.values()))

    def _repr(record):
        return f"{type(record).__name__}({', '.join(f'{name}={value!r}' for name, value in record.__dict__.items())})"

    def frozen(cls=None, /, **options):
        if cls is None:
            return lambda cls: frozen(cls, **options)
        if any(isinstance(each, cached_property) for each in vars(cls).values()):
            raise TypeError(f"{cls.__name__} has a cached property, so it needs attrs' own frozen and evolve")
        # Compiling these three methods anew for each class would take a third of a command's start-up.
        cls = attrs.frozen(cls, slots=False, eq=False, repr=False, **options)
        cls.__eq__, cls.__hash__, cls.__repr__ = _equal, _hash, _repr
        return cls

    _new, _set = object.__new__, object.__setattr__

    def evolve(record, /, **changes):
        # Several times as fast as attrs.evolve. With a dictionary of its own, and not one that shares its keys
        # with the class, the copy is also quicker to read and to copy again.
        copy, old = _new(type(record)), record.__dict__
        fields = {**old, **changes}
        _set(copy, "__dict__", fields)
        if len(fields) != len(old):
            raise TypeError(f"{type(record).__name__} has no field {', '.join(fields.keys() - old.keys())}")
        return copy


def once_per_table(work_out: Callable[[TableT], T]) -> Callable[[TableT], T]:
    """Caches what follows from a table of records. It knows the last one on sight, as a hash would read every row."""
    cached = lru_cache(maxsize=64)(work_out)
    last: tuple[TableT, T] | None = None

    def remembered(table: TableT) -> T:
        nonlocal last
        if (seen := last) is None or seen[0] is not table:
            last = seen = table, cached(table)
        return seen[1]

    return remembered
