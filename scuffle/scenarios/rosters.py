"""A spreadsheet with a row for each fighter and a column for each field, both ways."""

import warnings
from collections.abc import Iterator, Sequence

from combat.reading import Mistake, Reader, key_of, shown
from events import limits
from events.errors import Refused, ScuffleWarning, did_you_mean
from events.log.codec import Json
from scuffle.scenarios.columns import Column, column_for, headings, values_in
from scuffle.scenarios.fighters import Path, Written
from scuffle.scenarios.grids import (
    TOTALS,
    Cell,
    Grid,
    Unusable,
    as_csv,
    cell_of,
    column_letters,
    is_blank,
    text_of,
)


def fighters_in(grids: Sequence[Grid], sheet_type: type, reader: Reader) -> list[Written]:
    """The rows of each worksheet that has a header. The mistakes of a header go to `reader`."""
    rosters = [(grid, header) for grid in grids if (header := grid.header()) is not None]
    if not rosters:
        reader.complain("it needs a header row with a column called `name`, and under that a row for each fighter")
    fighters: list[Written] = []
    for grid, header in rosters:
        tab = f"sheet {shown(grid.tab)}, " if len(rosters) > 1 else ""
        columns = _columns(grid.rows[header], sheet_type, reader.within(f"{tab}row {header + 1}"))
        last = next(n for n in reversed(range(len(grid.rows))) if grid.filled(n))
        for n, cells in _rows_under(grid, header, columns):
            if n == last and TOTALS.match(str(next(each for each in cells if not is_blank(each))).strip()):
                cause = "is passed over as a row of totals. If it is a fighter, put an apostrophe before his name"
                warnings.warn(f"The roster's {tab}row {n + 1} {cause}", ScuffleWarning, stacklevel=2)
                continue
            fighters.append(_fighter(cells, grid.rows[header], columns, f"{tab}row {n + 1}"))
            limits.FIGHTERS.enforce(len(fighters))
    return fighters


def _columns(header: list[Cell], sheet_type: type, reader: Reader) -> dict[int, Column]:
    columns: dict[int, Column] = {}
    firsts: dict[Path, int] = {}
    for across, cell in enumerate(header):
        if is_blank(cell):
            continue
        limits.COLUMNS.enforce(len(columns) + len(reader.mistakes))
        here = reader.within(f"column {column_letters(across)}")
        if isinstance(cell, Unusable):
            here.complain(cell.cause)
        elif (column := column_for(heading := text_of(cell), sheet_type)) is None:
            hint = did_you_mean(key_of(heading), headings(sheet_type))
            keep = f" To keep it as a note, head it meta.{key_of(heading):.40}."
            here.complain(f"unknown field {shown(heading)}.{hint or keep}")
        elif (first := firsts.setdefault(column.path, across)) != across:
            here.complain(f"{shown(heading)} is the same field as column {column_letters(first)}", "ambiguous")
        else:
            columns[across] = column
    return columns


def _rows_under(grid: Grid, header: int, columns: dict[int, Column]) -> Iterator[tuple[int, list[Cell]]]:
    """Those that hold a fighter. A cell merged downward, such as a side, counts in each row that it covers."""
    spans: dict[int, tuple[Cell, int]] = {}
    for n, row in enumerate(grid.rows[header + 1 :], header + 1):
        first = next((cell for cell in row if not is_blank(cell)), None)
        is_comment = isinstance(first, str) and first.lstrip().startswith("# ") and grid.filled(n) == 1
        if first is None or is_comment or row == grid.rows[header]:
            continue
        cells = list(row)
        for across, column in columns.items() if grid.merged else ():
            if (n, across) in grid.merged and column.path != ("name",):
                spans[across] = (row[across], n + grid.merged[n, across])
            elif across in spans and n < spans[across][1]:
                cells[across] = spans[across][0]
        yield n, cells


def _fighter(cells: list[Cell], header: list[Cell], columns: dict[int, Column], place: str) -> Written:
    values: dict[Path, tuple[object, str]] = {}
    faults = []
    filled = [(across, cell) for across, cell in enumerate(cells) if not is_blank(cell)]
    # The whole armour comes before its chest, so that the narrower column wins.
    for across, cell in sorted(filled, key=lambda each: len(columns[each[0]].path) if each[0] in columns else 0):
        heading = header[across] if across < len(header) else ""
        where = f"column {column_letters(across)}"
        if is_blank(heading):
            cause = "this cell has no heading. If it is part of the one before, put that in quotes"
            faults.append(Mistake("unreadable", cause, where))
        elif across in columns:
            where += f" ({str(heading).strip():.40})"
            try:
                if isinstance(cell, Unusable):
                    raise Refused("unreadable", cell.cause)
                values |= {path: (value, where) for path, value in values_in(cell, columns[across]).items()}
            except Refused as refusal:
                faults.append(Mistake(refusal.code, refusal.message, where))
    names = next(across for across, column in columns.items() if column.path == ("name",))
    places: dict[Path, str] = {("name",): f"column {column_letters(names)} (name)"}
    return Written(_nested(values, (), places), place, places, tuple(faults))


def _nested(values: dict[Path, tuple[object, str]], at: Path, columns: dict[Path, str]) -> object:
    """The tables and lists that paths stand for. Lists close their gaps, and `columns` learns where each value went."""
    steps: dict[str | int, dict[Path, tuple[object, str]]] = {}
    for path, value in values.items():
        if path:
            steps.setdefault(path[0], {})[path[1:]] = value
    whole: object = []
    if () in values:
        whole, columns[at] = values[()]
        if not steps:
            return whole
    if not at or any(isinstance(step, str) for step in steps):
        return {step: _nested(inner, (*at, step), columns) for step, inner in steps.items()}
    listed = whole if isinstance(whole, list) else []  # in one cell, beside the numbered columns
    numbered = enumerate(sorted(steps), len(listed) + 1)
    return listed + [_nested(steps[step], (*at, n), columns) for n, step in numbered]


def as_roster(fighters: Sequence[Json], sheet_type: type) -> bytes:
    """CSV that reads back to the same fighters."""
    rows = [dict(_cells(fighter, ())) for fighter in fighters]
    order = {key: n for n, key in enumerate(headings(sheet_type))}
    paths = sorted(
        dict.fromkeys(path for row in rows for path in row),
        key=lambda path: (order.get(str(path[0]), len(order)), [step for step in path if isinstance(step, int)]),
    )
    header = [cell_of(".".join(map(str, path))) for path in paths]
    return as_csv([header, *([row.get(path, "") for path in paths] for row in rows)])


def _cells(value: object, path: Path) -> Iterator[tuple[Path, str | int]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(inner, (*path, key))
    elif isinstance(value, list) and all(isinstance(item, str) and item.replace("-", "").isalnum() for item in value):
        yield path, cell_of(", ".join(value)) if value else ""
    elif isinstance(value, list):
        for n, item in enumerate(value, 1):
            yield from _cells(item, (*path, n))
    elif isinstance(value, bool):
        yield path, str(value).lower()
    elif value is not None:
        yield path, value if isinstance(value, int) else cell_of(str(value))
