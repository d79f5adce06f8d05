"""Rows as CSV or xlsx, in which text stays text and numbers stay numbers."""

import codecs
import csv
import datetime
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import IO, Any

Value = str | int | Decimal | datetime.date | None
Rows = Iterable[Sequence[Value]]

ROWS_A_SHEET = 1_000_000  # a sheet holds 1,048,576
_STARTS_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
# A program that splits on another separator starts a cell in the middle of ours.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=\"?[=+\-@])")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ROWS_MEASURED = 200
_WIDEST = 60


def write_csv(out: IO[bytes], _title: str, header: Sequence[str], rows: Rows) -> None:
    """Write CSV as UTF-8 with a byte-order mark, without which Excel garbles accents."""
    csv.writer(codecs.getwriter("utf-8-sig")(out)).writerows(map(_guarded, row) for row in chain([header], rows))


def _guarded(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    return ("'" if value.startswith(_STARTS_FORMULA) else "") + _INNER_FORMULA.sub("'", value)


def write_xlsx(out: IO[bytes], title: str, header: Sequence[str], rows: Rows) -> None:
    from openpyxl import Workbook  # slow to load

    book, remaining = Workbook(write_only=True), iter(rows)
    while (first := list(islice(remaining, min(_ROWS_MEASURED, ROWS_A_SHEET)))) or not book.sheetnames:
        sheet = book.create_sheet(title)
        _lay_out(sheet, header, first)
        for row in chain(first, islice(remaining, ROWS_A_SHEET - len(first))):
            sheet.append([_typed(sheet, value) for value in row])
    book.save(out)


def _lay_out(sheet: Any, header: Sequence[str], first: Sequence[Sequence[Value]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    for index, column in enumerate(zip(header, *first, strict=True), start=1):
        widest = max(len(str(value or "")) for value in column)
        sheet.column_dimensions[get_column_letter(index)].width = min(widest, _WIDEST) + 3
    sheet.freeze_panes = "A2"
    cells = [_typed(sheet, name) for name in header]
    for cell in cells:
        cell.font = Font(bold=True)
    sheet.append(cells)


def _typed(sheet: Any, value: Value) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if isinstance(value, str):
        cell = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", value))
        cell.data_type = "s"  # openpyxl would take =1+1 for a formula, and #N/A for an error
        if value.startswith(_STARTS_FORMULA):
            cell.quotePrefix = True  # so that it stays text when someone edits the cell
        return cell
    if isinstance(value, Decimal) and (decimals := str(value).partition(".")[2]):
        cell = WriteOnlyCell(sheet)
        cell.value = value
        cell.number_format = "0." + "0" * len(decimals)
        return cell
    return value
