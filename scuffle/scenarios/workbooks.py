"""The cells of an .xlsx or .ods file.

python-calamine reads the values. It gives a formula's error as an empty cell, knows no merged cells in .ods, and fills
in the whole rectangle of a worksheet in memory, so a survey of the XML goes first.
"""

import io
import posixpath
import re
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import BadZipFile, ZipFile

from attrs import define, field
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from events import limits
from events.errors import Refused
from scuffle.scenarios.grids import Cell, Grid, Unusable

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_REFERENCE = re.compile(r"([A-Za-z]+)([0-9]+)")
_BROKEN = (BadZipFile, CalamineError, SyntaxError, zlib.error, LookupError, ValueError, EOFError, RuntimeError)
_NO_VALUE = "its formula has no saved result; open the file in a spreadsheet and save it again"
_EXACT_BELOW = 10**15
"""A spreadsheet keeps 15 digits of a number."""


@define
class _Survey:
    """Rows and columns count from 0. `merged` gives how many rows a cell covers."""

    height: int = 0
    width: int = 0
    unusable: dict[tuple[int, int], Unusable] = field(factory=dict)
    merged: dict[tuple[int, int], int] = field(factory=dict)

    def reach(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        limits.CELLS.enforce(self.height * self.width)


def grids_in(data: bytes, name: str) -> list[Grid]:
    """Each worksheet that is not hidden."""
    try:
        surveys = _surveys(ZipFile(io.BytesIO(data)))
        limits.CELLS.enforce(sum(each.height * each.width for each in surveys.values()))
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            return [_grid(book, tab, surveys[tab]) for tab in shown if tab in surveys]
    except _BROKEN:
        raise Refused("unreadable", f"{name} is not a text file, nor a sound .xlsx or .ods file") from None


def _grid(book: CalamineWorkbook, tab: str, survey: _Survey) -> Grid:
    values = book.get_sheet_by_name(tab).to_python(skip_empty_area=False) if survey.height else []
    rows: list[list[Cell]] = [[""] * survey.width for _ in range(survey.height)]
    for cells, row in zip(rows, values, strict=False):
        cells[: len(row)] = map(_cell, row)
    for (down, across), cell in survey.unusable.items():
        rows[down][across] = cell
    return Grid(rows, tab, survey.merged)


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float) and abs(value) >= _EXACT_BELOW:
        return Unusable("a spreadsheet rounds a number this long; format the cell as text and type it again")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _surveys(archive: ZipFile) -> dict[str, _Survey]:
    limits.WORKBOOK_BYTES.enforce(sum(each.file_size for each in archive.infolist()))

    def part(path: str) -> Element:
        return ElementTree.fromstring(archive.read(path))

    if "content.xml" in archive.namelist():
        return {tab.attrib[f"{_TABLE}name"]: _survey_ods(tab) for tab in part("content.xml").iter(f"{_TABLE}table")}
    targets = {each.get("Id"): each.attrib["Target"] for each in part("xl/_rels/workbook.xml.rels")}
    paths = {
        tab.attrib["name"]: posixpath.join("xl", targets[value]).lstrip("/")
        for tab in part("xl/workbook.xml").iterfind(".//{*}sheet")
        for key, value in tab.items()
        if key.endswith("}id")
    }
    surveys = {path: _survey_xlsx(part(path)) for path in set(paths.values())}
    return {tab: surveys[path] for tab, path in paths.items()}


def _survey_xlsx(worksheet: Element) -> _Survey:
    survey, row = _Survey(), -1
    for cells in worksheet.iterfind(".//{*}row"):
        row, column = int(cells.get("r", row + 2)) - 1, -1
        for cell in cells:
            row, column = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            if len(cell):
                survey.reach(row, column)
            value = cell.findtext("{*}v")
            if cell.get("t") == "e" and value:
                survey.unusable[row, column] = _error(value)
            elif not value and cell.get("t") != "str" and cell.find("{*}f") is not None:
                survey.unusable[row, column] = Unusable(_NO_VALUE)
    for merge in worksheet.iterfind(".//{*}mergeCell"):
        first, _, last = merge.attrib["ref"].partition(":")
        survey.merged[_position(first)] = _position(last or first)[0] - _position(first)[0] + 1
    return survey


def _position(reference: str) -> tuple[int, int]:
    if not (match := _REFERENCE.fullmatch(reference)):
        raise ValueError(reference)
    column = 0
    for letter in match[1][:4].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def _survey_ods(table: Element) -> _Survey:
    survey = _Survey()
    for cells, rows in _runs(table.iter(f"{_TABLE}table-row"), "rows"):
        for cell, columns in _runs(iter(cells), "columns"):
            if _VALUE_TYPE in cell.attrib or f"{_TABLE}formula" in cell.attrib or len(cell):
                survey.reach(rows[-1], columns[-1])
                if cell.get(_CALC_TYPE) == "error":
                    error = _error("".join(cell.itertext()))
                    survey.unusable |= {(row, column): error for row in rows for column in columns}
            if spanned := cell.get(f"{_TABLE}number-rows-spanned"):
                survey.merged[rows[0], columns[0]] = int(spanned)
    return survey


def _runs(elements: Iterator[Element], of: str) -> Iterator[tuple[Element, range]]:
    """One element of an .ods file stands for any number of rows or columns that are alike."""
    start = 0
    for element in elements:
        run = range(start, start + max(int(element.get(f"{_TABLE}number-{of}-repeated", 1)), 1))
        yield element, run
        start = run.stop


def _error(shown: str) -> Unusable:
    return Unusable(f"its formula gives the error {shown:.40}")
