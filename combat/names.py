"""How a name becomes an id that can be typed."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

from events.inputs import GM, SPECTATOR

COMMANDS = (
    *("go", "roll", "choose", "undo", "redo", "amend", "note", "end", "stir", "reveal"),
    *("rule", "join", "leave", "again", "auto"),
)
RESERVED = frozenset(
    (*COMMANDS, GM, SPECTATOR, "none", "at", "with", "mod", "help", "status", "actions", "odds", "replay", "quit")
)

_PLAIN = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def slug(text: str) -> str:
    """Lower case, with hyphens between words. Letters and marks of any script are kept."""
    if _PLAIN.fullmatch(text):
        return text
    letters = unicodedata.normalize("NFKC", text).lower().replace("'", "").replace("’", "")
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return "-".join(unicodedata.normalize("NFC", kept).split())


def new_id(name: str, taken: Container[str]) -> str:
    base = slug(name)
    if not base or base.replace("-", "").isdigit():
        base = f"fighter-{base}".rstrip("-")
    elif base in RESERVED:
        base = f"{base}-fighter"
    return next(each for n in count(1) if (each := base if n == 1 else f"{base}-{n}") not in taken)
