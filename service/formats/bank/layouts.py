"""Completing a statement's layout from what its cells hold, where its header says too little."""

import re
import zlib
from collections.abc import Iterator, Sequence

from babel.core import get_global

from service.formats.bank.cells import is_date, side_of
from service.formats.bank.headings import HEADINGS, MONEY, TEXTS, is_figure
from service.formats.sheets.columns import DEEPEST_HEADER, NO_HEADER, Layout
from service.formats.sheets.grid import Cell, SheetRow, words

SAMPLED_ROWS = 200
FORMER_CODES = {"RUR": "RUB"}  # which Russian banks still write
_FEE = re.compile(r"(?:fees?|frais|commission|комиссия)(?: amount| [a-z]{3})?")


def has_figures(layout: Layout) -> bool:
    """Tell whether a layout has the columns without which there are no lines."""
    return "date" in layout.columns and ("amount" in layout.columns or layout.columns.keys() >= {"in", "out"})


def looks_like_line(layout: Layout, row: SheetRow) -> bool:
    cells = layout.cells(row)
    return any(re.search(r"\d", str(cells.get(field, ""))) for field in MONEY) and is_date(cells.get("date", ""))


def under_unknown_header(layout: Layout) -> Layout:
    """Take the last row with no figure above the first line as the header, unless a known header is above it."""
    top = layout.sheet.rows[: DEEPEST_HEADER + 2]
    lines = [index for index, row in enumerate(top) if looks_like_line(layout, row)] or [0]
    first = lines[0]
    # A summary above a known header can look like a line.
    below = lines[-1] if "date" in HEADINGS.read(layout.header.cells) else first
    if 0 < layout.header.line < top[below].line:
        return layout
    above = [row for row in top[:first] if "date" in layout.cells(row) and not any(map(is_figure, row.cells))]
    return layout._replace(header=above[-1] if above else NO_HEADER)


def with_texts(layout: Layout) -> Layout:
    """Take the columns with the most words as the lines' text, if no column is known to hold it."""
    if not layout.columns.keys().isdisjoint(TEXTS):
        return layout
    wordiness = {
        index: sum(len(re.findall(r"[^\W\d_]{3,}", str(cell))) for cell in set(cells) if not is_date(cell))
        for index, cells in _unread_columns(layout, layout.rows()[:SAMPLED_ROWS])
        if not all(map(currency_code, cells))
    }
    chosen = sorted(sorted(filter(wordiness.get, wordiness), key=lambda index: -wordiness[index])[: len(TEXTS)])
    return layout._replace(columns=layout.columns | dict(zip(TEXTS[len(chosen) == 1 :], chosen, strict=False)))


def with_currency(layout: Layout, lines: Sequence[SheetRow]) -> Layout:
    """Add a currency column to stated columns, if just one column has the same currency code in every line."""
    codes = [
        index
        for index, cells in _unread_columns(layout, lines)
        if len(cells) == len(lines) and len(set(cells)) == 1 and currency_code(cells[0])
    ]
    is_found = len(codes) == 1 and "currency" not in layout.columns and layout.is_stated
    return layout._replace(columns=layout.columns | {"currency": codes[0]}) if is_found else layout


def side_column(lines: Sequence[SheetRow]) -> int | None:
    """Find a column that says of every line whether it is money in or out, as with D and C."""
    for index in range(min(len(row.cells) for row in lines)):
        if all(side_of(row.cells[index]) for row in lines):
            return index
    return None


def fee_column(layout: Layout) -> int | None:
    """Find a column of fees, unless the amounts are said to be net of them."""
    headings = list(map(words, layout.header.cells))
    fees = (index for index, heading in enumerate(headings) if _FEE.fullmatch(heading))
    is_net = words(layout.heading("amount")).startswith("net")
    return None if is_net else next((index for index in fees if index not in layout.columns.values()), None)


def currency_code(cell: Cell) -> str | None:
    code = FORMER_CODES.get(str(cell), str(cell))
    return code if code in get_global("all_currencies") else None


def signature(layout: Layout) -> int:
    """Give a checksum of a sheet's header, or else its width, by which the same bank's next file is known."""
    width = max(len(row.cells) for row in layout.sheet.rows)
    return zlib.crc32("|".join(map(words, layout.header.cells)).rstrip("|").encode()) or width


def _unread_columns(layout: Layout, rows: Sequence[SheetRow]) -> Iterator[tuple[int, list[Cell]]]:
    for index in range(max((len(row.cells) for row in rows), default=0)):
        cells = [cell for row in rows for cell in row.cells[index : index + 1] if cell != ""]
        if cells and index not in layout.columns.values():
            yield index, cells
