"""The status at every entry, each as its changes from the one before. static/export/frames.js reads them."""

from collections.abc import Iterator
from typing import Any

from events.immutable import evolve
from events.log.codec import Json, plain
from projections.state.view import View
from projections.status import FighterStatus, status_of


def frames(view: View) -> Iterator[Any]:
    before: Json | None = None
    for status in _statuses(view):
        yield change(before, status)
        before = status


def _statuses(view: View) -> Iterator[Json]:
    """Less `entry` and `receipt`, which the page has from the log."""
    known: dict[str, tuple[FighterStatus, Json]] = {}

    def shown(fighter: FighterStatus) -> Json:
        # Most entries leave most fighters alone, and comparing one costs far less than converting him.
        if fighter.id not in known or known[fighter.id][0] != fighter:
            known[fighter.id] = (fighter, plain(fighter))
        return known[fighter.id][1]

    for n in range(view.last + 1):
        status = status_of(view, n)
        fields = evolve(status, fighters=()).to_dict()
        del fields["entry"], fields["receipt"]
        yield {**fields, "fighters": [shown(each) for each in status.fighters]}


def change(old: Any, new: Any) -> Any:
    """`[value]` replaces. An object changes the keys or indexes that it names, and a list's `length`."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: change(old[key], value) for key, value in new.items() if old[key] != value}
    if isinstance(old, list) and isinstance(new, list) and old and new:
        padded = old + [...] * (len(new) - len(old))
        items = {str(i): change(padded[i], item) for i, item in enumerate(new) if padded[i] != item}
        return items | ({"length": [len(new)]} if len(new) < len(old) else {})
    return [new]
