"""CSV, with whichever separator makes sense of its header.

`csv.Sniffer` does not serve: it fails on titles and short rows, and takes decimal commas for separators.
"""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from statistics import median_low

from events.refusal import Refusal
from service.formats.decoding import first_long_line
from service.formats.sheets.columns import DEEPEST_HEADER, Headings, find_header
from service.formats.sheets.grid import MOST_COLUMNS, MOST_ROWS, Sheet, SheetRow, Spot, at, filled, too_many_rows

# No file has the first separator, so it reads a single column, in which "Lee, Ann" is one name.
SEPARATORS = "\x1f,;\t|:~^ "
LONGEST_LINE = 50_000
MOST_LINES = 11 * MOST_ROWS  # Excel can save a whole sheet's 1,048,576 rows, nearly all blank
_END = "\ufdd0"  # added as a last row, which an unclosed quotation mark swallows
_STATED = re.compile(r'\s*"?sep=([^"\n])"?[,;]*$', re.IGNORECASE | re.MULTILINE)
_TOP = 64 * 1024


def read_delimited(text: str, headings: Headings) -> Sheet:
    if text.count("\n") > MOST_LINES:
        raise too_many_rows()
    if line := first_long_line(text, LONGEST_LINE):
        with at(Spot(None, line)):
            raise Refusal("long_line", "A line may have at most {most} characters.", most=LONGEST_LINE)
    if stated := _STATED.match(text):
        separator, text = stated[1], "\n" * stated[0].count("\n") + text[stated.end() :]
    else:
        separator = max(SEPARATORS, key=lambda separator: _merit(text[:_TOP], separator, headings))
    *rows, last = filled(_rows(f"{text}\n{_END}", separator), MOST_ROWS + 1)
    if last.cells != [_END]:
        with at(Spot(None, last.line)):
            raise Refusal("open_quote", "A quotation mark is opened and never closed. Close it or remove it.")
    return Sheet(None, rows, separator)


def _merit(top: str, separator: str, headings: Headings) -> tuple[bool, int, int]:
    """Rate a separator by the header that it gives, or else by the usual number of cells in a row."""
    rows = filled(islice((row for row in _rows(top, separator) if any(row.cells)), DEEPEST_HEADER + 1))
    header = find_header(rows, headings).cells
    known = len(headings.read(header))
    if separator == " ":  # names hold spaces too
        return False, known if known == len(header) else 0, 0
    return known > 0, known, len(header) or median_low([len(row.cells) for row in rows] or [0])


def _rows(text: str, separator: str) -> Iterator[SheetRow]:
    reader, start = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield SheetRow(start, [cell.strip() for cell in cells[:MOST_COLUMNS]])
            start = reader.line_num + 1
    except csv.Error:  # a quoted cell runs on for pages, so the end is never reached
        yield SheetRow(start, ['"'])
