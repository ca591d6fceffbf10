"""How a name becomes an id that can be typed."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

from events import limits
from events.inputs import GM, SPECTATOR
from events.spelling import normalised

RESERVED = frozenset(
    (
        *("go", "roll", "choose", "undo", "redo", "amend", "note", "end", "stir", "reveal"),
        *("rule", "join", "leave", "again", "auto", "none", "at", "with", "mod"),
        *("help", "status", "actions", "odds", "replay", "quit", GM, SPECTATOR),
    )
)
"""Part of the log's format, as it decides ids. It never grows: a fighter may share his id with any later command."""

_PLAIN = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})(\W*)", re.DOTALL)


def slug(text: str) -> str:
    """Lower case, with hyphens between words. Letters and marks of any script are kept."""
    limits.INPUT_CHARACTERS.enforce(len(text))
    if _PLAIN.fullmatch(text):
        return text
    letters = normalised(text).lower().replace("'", "").replace("’", "")
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return "-".join(unicodedata.normalize("NFC", kept).split())


def new_id(name: str, taken: Container[str]) -> str:
    base = slug(name)
    if not base or base.replace("-", "").isdigit():
        base = f"fighter-{base}".rstrip("-")
    elif base in RESERVED:
        base = f"{base}-fighter"
    return next(each for n in count(1) if (each := base if n == 1 else f"{base}-{n}") not in taken)


def twin_name(name: str, taken: Container[str]) -> str:
    """A name that ends in a number counts on, to the first whose id is free. Any other gets its number from its id."""
    if not (numbered := _NUMBERED.fullmatch(name)):
        return name
    stem, digits, ending = numbered.groups()
    names = (f"{stem}{n:0{len(digits)}}{ending}" for n in count(int(digits) + 1))
    return next(each for each in names if new_id(each, ()) not in taken)
