"""xlsx. The package is measured before openpyxl sees it, since a small file can unpack to gigabytes."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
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
_FORMAT_CURRENCY = re.compile(r"(?<=\[\$)[^-\]]+|(?<!\[)[$£¥\u20a0-\u20cf]")  # as in [$zł-415] or "£"0.00
_STREAMED = ("row", "si", "calcChain", "pivotCacheRecords")


def read_workbook(content: bytes) -> list[Sheet]:
    """Read the visible sheets of an xlsx file."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _sheets(_repacked(content))
    except Refusal:
        raise
    except Exception:  # zipfile, zlib and openpyxl raise errors of many kinds for a damaged file
        raise Refusal(
            "damaged_workbook", "This xlsx file is damaged. Open it in a spreadsheet program and save it again."
        ) from None


def _repacked(content: bytes) -> io.BytesIO:
    """Copy the zip file within the size limits, so that the sizes that the copy states can be trusted."""
    copy, elements = io.BytesIO(), count(1)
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
            _measure(data, elements)
            out.writestr(part.filename, data)
    return copy


def _measure(part: bytes, elements: Iterator[int]) -> None:
    """Refuse a part whose XML is past the limits. `elements` counts through the whole package."""
    path: list[str] = []
    held = 0

    def start(name: str, _attributes: object) -> None:
        nonlocal held
        path.append(name.rpartition(":")[2])
        held = 0 if path[0] in _STREAMED or path[-1] in _STREAMED else held + 1
        if len(path) > DEEPEST_NESTING:
            raise Refusal("too_deep", "The XML of an xlsx file may nest at most {most} deep.", most=DEEPEST_NESTING)
        if next(elements) > MOST_ELEMENTS or held > MOST_HELD_ELEMENTS:
            raise Refusal("too_many_cells", "This xlsx file holds too many cells or styles. Save it as CSV.")

    def doctype(*_declaration: object) -> None:
        raise ValueError("Spreadsheet programs write no DTD, and its entities could expand without bound.")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, doctype
    parser.EndElementHandler = lambda _name: path.pop()
    with suppress(expat.ExpatError):  # a picture, or XML at which openpyxl stops too
        parser.Parse(part, True)


def _sheets(package: io.BytesIO) -> list[Sheet]:
    from openpyxl import load_workbook  # slow to load

    books = [load_workbook(package, read_only=True, data_only=saved, keep_links=False) for saved in (False, True)]
    sheets, room, walked = [], MOST_ROWS, count(1)
    for typed, saved in zip(books[0].worksheets, books[1].worksheets, strict=True):
        if typed.sheet_state == "visible":
            sheets.append(Sheet(typed.title, filled(_rows(typed, saved, walked), room)))
            room -= len(sheets[-1].rows)
    return sheets


def _rows(typed: Any, saved: Any, walked: Iterator[int]) -> Iterator[SheetRow]:
    """Yield a sheet's rows. `saved` is the same sheet with its formulas' results, and is read only for those."""
    blank = None  # one object stands for every row that the file skips
    typed.reset_dimensions()  # some programs state them wrongly
    saved.reset_dimensions()
    saved_rows = enumerate(saved.iter_rows(max_col=MOST_COLUMNS), start=1)
    for line, cells in enumerate(typed.iter_rows(max_col=MOST_COLUMNS), start=1):
        if next(walked) > MOST_LINES:
            raise too_many_rows()
        if cells is blank or not (used := [index for index, cell in enumerate(cells) if cell.value is not None]):
            blank = cells
            continue
        has_formula = any(cells[index].data_type == "f" for index in used)
        results = next(row for number, row in saved_rows if number == line) if has_formula else cells
        yield SheetRow(line, [_cell(cells[index], results[index]) for index in range(used[-1] + 1)])


def _cell(typed: Any, saved: Any) -> Cell:
    """Give a cell's value. A formula with no saved result gives its text, so that it is never taken for a blank."""
    value = typed.value if saved.value is None and saved.data_type != "str" else saved.value
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    if type(value) not in (int, float):
        return "" if value is None else str(value).strip()
    try:
        shown = saved.number_format
    except IndexError:  # a style that the file never defines
        shown = "General"
    # A spreadsheet keeps 15 digits. It shows 0.54 as 54%, unless the sign is quoted.
    number, digits = Decimal(f"{value:.15g}"), _FORMAT_TEXT.sub("", shown)
    if "%" in digits:
        return number.scaleb(2)
    if (decimals := re.search(r"\.0{2,4}(?![0#E])", digits)) and abs(value) < 1e15:
        number = number.quantize(Decimal(decimals[0]), ROUND_HALF_UP)
    return f"{number:f} {sign[0]}" if (sign := _FORMAT_CURRENCY.search(shown)) else number
