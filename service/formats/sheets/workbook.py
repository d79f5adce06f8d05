"""xlsx. The package is measured before openpyxl sees it, since a small file can unpack to gigabytes."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import count
from typing import Any
from xml.parsers import expat

from events.refusal import Refusal
from service.formats.sheets.grid import MOST_COLUMNS, MOST_ROWS, Cell, Sheet, SheetRow, filled, too_many_rows

LARGEST_UNPACKED = 64 * 1024 * 1024
MOST_PARTS = 2000
DEEPEST_NESTING = 50
MOST_ELEMENTS = 3_000_000
MOST_HELD_ELEMENTS = 200_000  # in one row, or in a part that openpyxl loads whole
MOST_LINES = 4 * 1_048_576  # blank ones included: a stray format can reach a sheet's last row
_FORMAT_TEXT = re.compile(r'"[^"]*+"|[\\_*].')
_STREAMED = ("row", "si", "calcChain", "pivotCacheRecords")


def read_workbook(content: bytes) -> list[Sheet]:
    """Read the visible sheets of an xlsx file."""
    try:
        survey = _Survey()
        package = _repacked(content, survey)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            sheets = _sheets(package, results=True)
            if survey.has_uncomputed:
                sheets = list(map(_completed, sheets, _sheets(package, results=False)))
            return sheets
    except Refusal:
        raise
    except Exception:  # zipfile, zlib and openpyxl raise errors of many kinds for a damaged file
        raise Refusal(
            "damaged_workbook", "This xlsx file is damaged. Open it in a spreadsheet program and save it again."
        ) from None


class _Survey:
    """Counts the XML of a package, and notices formulas that were saved without their results."""

    def __init__(self) -> None:
        self.has_uncomputed = False
        self._elements = self._held = self._depth = 0
        self._streamed = self._awaits_value = self._is_text = False
        self._tag = ""

    def parser(self) -> Any:
        self._held = self._depth = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, self._doctype
        return parser

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._tag = name.rpartition(":")[2]
        if not self._depth:
            self._streamed = self._tag in _STREAMED
        self._held = 0 if self._streamed or self._tag in _STREAMED else self._held + 1
        if self._tag == "c":
            self._is_text = attributes.get("t") == "str"  # a formula's result that may rightly be empty
        self._awaits_value |= self._tag == "f" and not self._is_text
        self._elements += 1
        self._depth += 1
        if self._depth > DEEPEST_NESTING:
            raise Refusal("too_deep", "The XML of an xlsx file may nest at most {most} deep.", most=DEEPEST_NESTING)
        if self._elements > MOST_ELEMENTS or self._held > MOST_HELD_ELEMENTS:
            raise Refusal("too_many_cells", "This xlsx file holds too many cells or styles. Save it as CSV.")

    def _text(self, _text: str) -> None:
        self._awaits_value &= self._tag != "v"

    def _end(self, name: str) -> None:
        self._depth -= 1
        if self._awaits_value and name.rpartition(":")[2] == "c":
            self.has_uncomputed, self._awaits_value = True, False

    def _doctype(self, *_declaration: object) -> None:
        raise ValueError("Spreadsheet programs write no DTD, and its entities could expand without bound.")


def _repacked(content: bytes, survey: _Survey) -> io.BytesIO:
    """Copy the zip file within the size limits, so that the sizes that the copy states can be trusted."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as package, zipfile.ZipFile(copy, "w") as out:
        parts = {part.filename: part for part in package.infolist()}.values()
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise Refusal(
                "unpacks_too_large",
                "An xlsx file may unpack to at most {most} MB in {parts} parts. Save it as CSV.",
                most=LARGEST_UNPACKED >> 20,
                parts=MOST_PARTS,
            )
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("An xlsx file is only ever deflated.")
            with package.open(part) as source:
                data = source.read(part.file_size)
            with suppress(expat.ExpatError):  # a picture, or XML at which openpyxl stops too
                survey.parser().Parse(data, True)
            out.writestr(part.filename, data)
    return copy


def _sheets(package: io.BytesIO, *, results: bool) -> list[Sheet]:
    from openpyxl import load_workbook  # slow to load

    sheets, room, walked = [], MOST_ROWS, count(1)
    for sheet in load_workbook(package, read_only=True, data_only=results, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            sheets.append(Sheet(sheet.title, filled(_rows(sheet, walked), room)))
            room -= len(sheets[-1].rows)
    return sheets


def _rows(sheet: Any, walked: Iterator[int]) -> Iterator[SheetRow]:
    blank = None  # one object stands for every row that the file skips
    sheet.reset_dimensions()  # some programs state them wrongly
    for line, cells in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS), start=1):
        if next(walked) > MOST_LINES:
            raise too_many_rows()
        if cells is blank:
            continue
        if used := [index for index, cell in enumerate(cells, start=1) if cell.value is not None]:
            yield SheetRow(line, [_cell(cell) for cell in cells[: used[-1]]])
        else:
            blank = cells


def _cell(cell: Any) -> Cell:
    value = cell.value
    if isinstance(value, datetime.datetime):
        return value.date()
    if isinstance(value, datetime.date):
        return value
    if type(value) in (int, float):
        # A spreadsheet shows 15 digits; past them lies the noise of sums such as 0.1 + 0.2.
        number = Decimal(f"{value:.15g}")
        return number.scaleb(2) if _is_percentage(cell) else number
    return "" if value is None else str(value).strip()


def _is_percentage(cell: Any) -> bool:
    """Tell whether a cell is formatted as a percentage, so that 0.54 shows as 54%. A quoted sign does not count."""
    try:
        return "%" in _FORMAT_TEXT.sub("", cell.number_format)
    except IndexError:  # a style that the file never defines
        return False


def _completed(results: Sheet, formulas: Sheet) -> Sheet:
    """Fill each cell that has no saved result with its formula's text, so that it is never taken for a blank."""
    saved = {(row.line, index): cell for row in results.rows for index, cell in enumerate(row.cells) if cell != ""}
    rows = [
        SheetRow(line, [saved.get((line, index), cell) for index, cell in enumerate(cells)])
        for line, cells in formulas.rows
    ]
    return results._replace(rows=rows)
