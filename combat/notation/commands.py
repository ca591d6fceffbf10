"""What a line can ask for besides one input. `scuffle.writing` turns each into inputs."""

from collections.abc import Callable

from events.immutable import frozen
from events.inputs import Input


@frozen
class Several:
    """The same input for more than one fighter."""

    requests: tuple[Input, ...]


@frozen
class Again:
    who: tuple[str, ...] = ()


@frozen
class Amend:
    """With no entry, it takes up the last amendment where that stopped."""

    entry: int | None = None
    line: str = ""
    why: str = ""


@frozen
class Enlist:
    """A `join` whose fighters are yet to be read: an inline `table`, twins `like` others, or `picks` from a `file`."""

    table: str = ""
    like: tuple[str, ...] = ()
    count: int = 1
    name: str = ""
    picks: tuple[str, ...] = ()
    file: str = ""


Command = Input | Several | Again | Amend | Enlist


def for_each(fighters: tuple[str, ...], make: Callable[[str], Input]) -> Command:
    return make(fighters[0]) if len(fighters) == 1 else Several(tuple(map(make, fighters)))
