"""CSV, with whichever separator makes sense of its header."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from events.refusal import Refusal
from service.formats.sheets.grid import (
    LONGEST_LINE,
    MOST_COLUMNS,
    MOST_ROWS,
    Sheet,
    SheetRow,
    Spot,
    at,
    filled,
    too_many_rows,
)
from service.formats.sheets.headers import DEEPEST_HEADER, find_header

SEPARATORS = ",;\t|:~^"
UNSEPARATED = "\x1f"  # for a single column, in which "Lee, Ann" is one name
MOST_LINES = 11 * MOST_ROWS  # Excel can save a whole sheet's 1,048,576 rows, nearly all blank
_END = "\ufdd0"  # not a character, so no file ends with it
_STATED = re.compile(r'\s*"?sep=(.)"?[,;]*$', re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_TOP = 64 * 1024


def read_delimited(text: str) -> Sheet:
    if text.count("\n") > MOST_LINES:
        raise too_many_rows()
    text = _FENCE.sub("", text).rstrip("\x1a")
    separator = find_separator(text) or ","
    return Sheet(None, filled(_rows(text, separator)), separator)


def find_separator(text: str) -> str | None:
    """Find the separator that gives the widest header, or None if none gives a header."""
    stated = _STATED.match(text[:_TOP])
    candidates = stated[1].strip('"') if stated else SEPARATORS
    found = {separator: find_header(_top(text, separator)) for separator in candidates}
    widths = {mark: len(header.columns) for mark, header in found.items() if header and len(header.row.cells) > 1}
    if widths:
        return max(widths, key=widths.__getitem__)
    if any(header and set(SEPARATORS).isdisjoint(str(header.row.cells[0])) for header in found.values()):
        return UNSEPARATED
    spaced = find_header(_top(text, " "))
    return " " if spaced and 1 < len(spaced.columns) == len(spaced.row.cells) else None


def looks_delimited(text: str) -> bool:
    """Tell whether text looks like CSV. An unknown header counts too, so that the refusal can list the known ones."""
    lines = [line for line in text[:_TOP].split("\n")[:DEEPEST_HEADER] if line.strip()][-5:]
    counts = ({line.count(separator) for line in lines} for separator in ",;\t")
    return find_separator(text) is not None or (
        len(lines) > 1 and any(len(seen) == 1 and 0 not in seen for seen in counts)
    )


def _top(text: str, separator: str) -> list[SheetRow]:
    reader = csv.reader(io.StringIO(text[:_TOP]), delimiter=separator, skipinitialspace=True)
    rows = (SheetRow(0, [cell.strip() for cell in cells[:MOST_COLUMNS]]) for cells in reader if any(cells))
    return list(islice(rows, DEEPEST_HEADER + 1))


def _rows(text: str, separator: str) -> Iterator[SheetRow]:
    reader = csv.reader(chain(_lines(text), [_END]), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield SheetRow(start, [cell.strip() for cell in cells[:MOST_COLUMNS]])
            start = reader.line_num + 1
    except csv.Error:  # a cell that runs on for pages
        pass
    with at(Spot(None, start)):
        raise Refusal("open_quote", "A quotation mark is opened and never closed. Close it or remove it.")


def _lines(text: str) -> Iterator[str]:
    start, number = 0, 1
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        if end - start > LONGEST_LINE:
            with at(Spot(None, number)):
                raise Refusal("long_line", "A line may have at most {most} characters.", most=LONGEST_LINE)
        yield text[start:end].removesuffix("\n") + "\n"
        start, number = end, number + 1
