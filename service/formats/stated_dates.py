"""The date that a table record or a PBN game states."""

import datetime
import re
from contextlib import suppress
from functools import lru_cache

from events.refusal import Refusal

_YEAR_FIRST = re.compile(r"(\d{4})[-./ ]?(\d\d?)[-./ ]?(\d\d?)(?:[T ]\d\d?:.*)?", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4})", re.ASCII)
_NAMED_MONTH = re.compile(r"(?=.*[^\W\d]{3})\D*\d\d?\D+\d{4}\D*")
_PARTIAL = re.compile(r"|\d{4}(?:[-./]\d\d?)?|[\d./-]*\?[\d?./-]*", re.ASCII)


@lru_cache(maxsize=16)
def stated_date(text: str) -> datetime.date | None:
    """Read a date, or return None for a partial one.

    Raises ValueError if it is no date, or if day and month cannot be told apart.
    """
    text = text.strip()
    if len(text) > 40:
        raise ValueError(text)
    if _PARTIAL.fullmatch(text):
        return None
    if found := _YEAR_FIRST.fullmatch(text):
        return datetime.date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        # Nobody puts the month first between dots.
        if found[2] == "." or first > 12 or first == second:
            return datetime.date(year, second, first)
        if second > 12:
            return datetime.date(year, first, second)
    if _NAMED_MONTH.fullmatch(text):
        from service.formats.sheets.dates import read_date  # seldom needed, and `check` must start fast

        with suppress(Refusal):
            return read_date(text, None)
    raise ValueError(text)
