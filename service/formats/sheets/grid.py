"""A sheet as rows of cells, whichever kind of file held it."""

import datetime
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from events.refusal import Refusal
from events.wording import Sentence, quoted, say

LARGEST_FILE = 16 * 1024 * 1024
MOST_ROWS = 100_000
MOST_COLUMNS = 100
LANGUAGES = ("en", "fr", "ru")  # in which months and currencies are named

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

    def says(self, cause: Sentence) -> Sentence:
        if self.sheet is None:
            return say("Line {line}: {cause}", line=self.line, cause=cause)
        return say("Sheet {sheet}, row {line}: {cause}", sheet=quoted(self.sheet), line=self.line, cause=cause)


@contextmanager
def at(spot: Spot) -> Iterator[None]:
    """Add the line, and any sheet, to a refusal raised inside the block."""
    try:
        yield
    except Refusal as refusal:
        refusal.sentence = spot.says(refusal.sentence)
        raise refusal.adding(line=spot.line) from None


def filled(rows: Iterable[SheetRow], most: int = MOST_ROWS) -> list[SheetRow]:
    """List the rows that are not blank, and refuse more than `most` of them."""
    found = list(islice((row for row in rows if row.cells.count("") < len(row.cells)), most + 1))
    if len(found) > most:
        raise too_many_rows()
    return found


def too_many_rows() -> Refusal:
    return Refusal("too_many_rows", "A spreadsheet may have at most {most} rows. Split the file.", most=MOST_ROWS)


def extra_cells() -> Refusal:
    return Refusal(
        "extra_cells", "This row has more cells than the header. Put quotes round any cell with the separator."
    )


def words(cell: Cell) -> str:
    """Reduce a cell to a keyword, without case, accents or punctuation."""
    letters = (letter for letter in unicodedata.normalize("NFKD", str(cell)[:200]) if not unicodedata.combining(letter))
    return " ".join("".join(letter if letter.isalnum() else " " for letter in letters).casefold().split())


def vocabulary(spellings: dict[str, str]) -> dict[str, str]:
    """Map each keyword to its meaning, given each meaning's spellings with commas between them."""
    return {words(word): meaning for meaning, listed in spellings.items() for word in listed.split(",")}
