"""A sheet as rows of cells, whichever kind of file held it."""

import datetime
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import NamedTuple

from events.refusal import Refusal
from events.wording import quoted

LARGEST_FILE = 16 * 1024 * 1024
MOST_ROWS = 100_000
MOST_COLUMNS = 100
LONGEST_LINE = 50_000

Cell = str | Decimal | datetime.date  # an empty cell is ""


class SheetRow(NamedTuple):
    line: int
    cells: list[Cell]


class Sheet(NamedTuple):
    name: str | None  # a CSV file's one sheet has none
    rows: list[SheetRow]  # without the blank ones
    separator: str | None = None


class Spot(NamedTuple):
    """Where in a file something was written."""

    sheet: str | None
    line: int


@contextmanager
def at(spot: Spot) -> Iterator[None]:
    """Add the line, and any sheet, to a refusal raised inside the block."""
    try:
        yield
    except Refusal as refusal:
        refusal.adding(line=spot.line)
        if spot.sheet is None:
            raise refusal.within("Line {line}: {cause}", line=spot.line) from None
        raise refusal.within("Sheet {sheet}, row {line}: {cause}", sheet=quoted(spot.sheet), line=spot.line) from None


def filled(rows: Iterable[SheetRow], most: int = MOST_ROWS) -> list[SheetRow]:
    found = []
    for row in rows:
        if row.cells.count("") < len(row.cells):
            found.append(row)
        if len(found) > most:
            raise too_many_rows()
    return found


def too_many_rows() -> Refusal:
    return Refusal("too_many_rows", "A spreadsheet may have at most {most} rows. Split the file.", most=MOST_ROWS)


def words(cell: Cell) -> str:
    """Reduce a cell to a keyword, without case, accents or punctuation."""
    letters = (letter for letter in unicodedata.normalize("NFKD", str(cell)[:200]) if not unicodedata.combining(letter))
    return " ".join("".join(letter if letter.isalnum() else " " for letter in letters).casefold().split())


def vocabulary(spellings: dict[str, str]) -> dict[str, str]:
    """Map each keyword to its meaning, given each meaning's spellings with commas between them."""
    return {words(word): meaning for meaning, listed in spellings.items() for word in listed.split(",")}
