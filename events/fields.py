"""How a field of a sheet or of the house rules says what it may hold."""

from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def setting(default: T, about: str = "", *, low: int | None = None, high: int | None = None, dice: bool = False) -> T:
    """A field with bounds. `about` is shown by `scuffle rules`; `dice` marks text such as "2d6+1"."""
    metadata: dict[str, Any] = {"about": about, "low": low, "high": high, "dice": dice}
    return attrs.field(default=default, metadata=metadata)


def required(about: str = "", *, low: int | None = None, high: int | None = None, dice: bool = False) -> Any:
    """A `setting` with no default."""
    return setting(attrs.NOTHING, about, low=low, high=high, dice=dice)
