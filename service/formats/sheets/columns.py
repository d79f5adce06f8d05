"""Which row of a sheet is its header, and what each column holds, whatever the kind of sheet."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from events.refusal import Refusal
from events.wording import quoted
from service.formats.sheets.grid import MOST_COLUMNS, Cell, Sheet, SheetRow

DEEPEST_HEADER = 50  # how many filled rows may stand above it
NO_HEADER = SheetRow(0, [])
Columns = dict[str, int]  # each field's index, from 0


class Headings(NamedTuple):
    """The columns that one kind of sheet can have."""

    fields: Sequence[str]
    keys: Sequence[str]  # the fields of which a sheet needs at least one
    read: Callable[[Sequence[Cell]], Columns]  # the fields that a row names


class Layout(NamedTuple):
    sheet: Sheet
    header: SheetRow
    columns: Columns
    is_stated: bool  # a person chose the columns

    def rows(self) -> list[SheetRow]:
        return [row for row in self.sheet.rows if row.line > self.header.line]

    def cells(self, row: SheetRow) -> dict[str, Cell]:
        """Give a row's filled cells by field."""
        found = {field: row.cells[index] for field, index in self.columns.items() if index < len(row.cells)}
        return {field: cell for field, cell in found.items() if cell != ""}

    def heading(self, field: str) -> str:
        return str(self.cells(self.header).get(field, ""))


def lay_out(sheet: Sheet, headings: Headings, columns: str | None = None, header_line: int | None = None) -> Layout:
    """Find a sheet's header and columns, unless they are stated. A `header_line` of 0 says that it has no header."""
    if header_line is None:
        header = find_header(sheet.rows, headings)
    else:
        header = next((row for row in sheet.rows if row.line == header_line), SheetRow(header_line, []))
    return Layout(sheet, header, _stated(columns, headings) if columns else headings.read(header.cells), bool(columns))


def find_header(rows: Sequence[SheetRow], headings: Headings) -> SheetRow:
    """Find the row near the top that names a key and the most other fields, or failing that several fields."""

    def merit(row: SheetRow) -> tuple[bool, int, int]:
        columns = headings.read(row.cells)
        return not columns.keys().isdisjoint(headings.keys), len(columns), len(row.cells) - row.cells.count("")

    best = max(rows[: DEEPEST_HEADER + 1], key=merit, default=NO_HEADER)
    return best if merit(best)[:2] > (False, 1) else NO_HEADER


def _stated(text: str, headings: Headings) -> Columns:
    """Read a choice of columns such as "name=1,balance=3", which counts from 1."""
    columns: Columns = {}
    for part in text.lower().split(","):
        found = re.fullmatch(r"(\w+)=([0-9]{1,3})", part.replace(" ", ""))
        if not found or found[1] not in headings.fields or not 0 < int(found[2]) <= MOST_COLUMNS:
            raise Refusal(
                "bad_columns",
                "{value} is not a field with the number of its column, such as date=1. The fields are: {fields}.",
                value=quoted(part),
                fields=", ".join(headings.fields),
            ).adding(field="columns")
        if found[1] in columns or int(found[2]) - 1 in columns.values():
            raise Refusal(
                "bad_columns", "{value} repeats a field or a column. Choose each only once.", value=quoted(part)
            ).adding(field="columns")
        columns[found[1]] = int(found[2]) - 1
    return columns
