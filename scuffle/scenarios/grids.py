"""Rows of cells, and CSV both ways."""

import csv
import io
import re
from collections.abc import Iterable

from attrs import field

from combat.reading import key_of
from events import limits
from events.errors import Refused
from events.immutable import frozen
from projections.phrasing import printable

_SEPARATORS = ",;\t|"
_NAME_HEADINGS = ("name", "names", "fighter", "fighter_name", "character", "character_name")
_FORMULA = "[=+@＝＋－＠-]"  # noqa: RUF001
TOTALS = re.compile(r"(?:grand )?(?:totals?|sum|average):?$", re.IGNORECASE)
_MISREAD = re.compile(rf"{_FORMULA}|['#]|$|0[0-9]+$|[0-9]{{12,}}$|{TOTALS.pattern}", re.IGNORECASE)
"""What a spreadsheet would run or round, and what the roster's reader would pass over."""
_ESCAPE = re.compile(r"_x((?![dD][89a-fA-F])[0-9a-fA-F]{4})_")
_NEEDS_ESCAPE = re.compile(rf"""_(?=x[0-9a-fA-F]{{4}})|^\s|\s\Z|[,;|](?=[\s"]*{_FORMULA})|[^ -~]""")
"""A formula after a separator would begin a cell in a spreadsheet that splits the row otherwise."""


@frozen
class Unusable:
    """A cell whose value cannot be known."""

    cause: str


Cell = str | Unusable


@frozen
class Grid:
    """`tab` names a worksheet. `merged` gives how many rows a cell covers, by its row and column from 0."""

    rows: list[list[Cell]]
    tab: str = ""
    merged: dict[tuple[int, int], int] = field(factory=dict)

    def header(self) -> int | None:
        """The fullest row with a `name` in it, so that a title or a key above it is passed over."""
        named = (n for n, row in enumerate(self.rows) if any(map(heads_names, row)))
        return max(named, key=self.filled, default=None)

    def filled(self, n: int) -> int:
        return sum(not is_blank(cell) for cell in self.rows[n])


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


def heads_names(cell: Cell) -> bool:
    return isinstance(cell, str) and 0 < len(cell) < 80 and key_of(cell) in _NAME_HEADINGS


def column_letters(column: int) -> str:
    """As a spreadsheet heads the column that is `column` from the first."""
    more, last = divmod(column, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + last)


def read_csv(text: str, name: str) -> Grid:
    """The separator is the one that splits the header into the most headings."""

    def headings(separator: str) -> int:
        grid = _split(text, separator, name, strict=False)
        return 0 if (header := grid.header()) is None else grid.filled(header)

    return _split(text, max((each for each in _SEPARATORS if each in text), key=headings, default=","), name, True)


def _split(text: str, separator: str, name: str, strict: bool) -> Grid:
    rows: list[list[Cell]] = []
    # Spaces after a closing quote only line the columns up, but the strict reader would refuse them.
    text = re.sub(rf'(?<=[^"]") +(?=[{separator}]|$)', "", text, flags=re.MULTILINE)
    try:
        rows.extend(map(list, csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)))
    except csv.Error:
        if strict:
            cause = 'a quote is opened and not closed at the end of its cell. Write a quote inside quotes as ""'
            raise Refused("unreadable", f"{name}: row {len(rows) + 1}: {cause}") from None
    limits.CELLS.enforce(sum(map(len, rows)))
    return Grid(rows)


def as_csv(rows: Iterable[Iterable[str | int]]) -> bytes:
    """No cell is a formula, and none can drive a terminal. Excel takes a file for UTF-8 only if it has a BOM."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def cell_of(text: str) -> str:
    """An apostrophe in front keeps it text, and `_x001B_` spells a character, as both do in Excel."""

    def escaped(match: re.Match[str]) -> str:
        harmless = not match[0].isascii() and not match[0].isspace() and printable(match[0]) == match[0]
        return match[0] if harmless else f"_x{ord(match[0]):04X}_"

    return "'" * bool(_MISREAD.match(text)) + _NEEDS_ESCAPE.sub(escaped, text)


def text_of(cell: str) -> str:
    """The inverse of `cell_of`. It also reads `="007"`, the other usual way to keep a cell text."""
    text = cell.strip()
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    plain = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return plain[1:] if text.startswith("'") and _MISREAD.match(plain, 1) else plain
