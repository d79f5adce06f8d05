"""Dates as files state them. Day and month are never guessed."""

import datetime
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from events.refusal import Refusal
from events.wording import quoted
from service.formats.sheets.grid import LANGUAGES, words

DAY_FIRST, MONTH_FIRST = DATE_ORDERS = ("dmy", "mdy")
_LONGEST = 60
_PARTIAL = re.compile(r"|\d{4}(?:[-./]\d\d?)?|[\d./-]*\?[\d?./-]*", re.ASCII)
_FULL_YEAR = re.compile(r"(?<!\d)(?:\d{4}){1,2}(?!\d)")
_DAY_AND_TIME = re.compile(r"(.*?)(?:[T\s](\d\d?[:h]\d\d.*))?", re.DOTALL)
_STAMP = re.compile(r"(\d\d?):(\d\d)[\d:.,]*(?:([AP])\.?M\.?)?(?:(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?(?!\d)|Z|UTC|GMT)")
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?", re.ASCII)  # from 1954 to 2119
_YEAR_LAST = re.compile(r"\D*(\d\d?) ?([-./ ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)\D*", re.ASCII)


def stated_date(text: str, order: str | None = None, zone: datetime.tzinfo | None = None) -> datetime.date | None:
    """Read a date that has its year in full, or return None for a partial one.

    Raises ValueError if it is no date, or if day and month cannot be told apart.
    """
    if len(text := text.strip()) <= _LONGEST and _PARTIAL.fullmatch(text):
        return None
    if _FULL_YEAR.search(text):
        with suppress(Refusal):
            return read_date(text, order, zone)
    raise ValueError(text)


@lru_cache(maxsize=4096)  # the same few dates fill thousands of rows
def read_date(text: str, order: str | None = None, zone: datetime.tzinfo | None = None) -> datetime.date:
    """Read a date, or refuse it. One with a time and an offset from UTC gives the day that it then was in `zone`."""
    day, time = _split(text)
    try:
        date = _date(day, order)
        if zone and (stamp := _STAMP.match(time.replace(" ", "").upper())):
            hour, minute, half, sign, hours, minutes = stamp.groups("")
            offset = datetime.timedelta(hours=int(sign + hours or 0), minutes=int(sign + minutes if minutes else 0))
            of_24 = int(hour) % 12 + 12 * (half == "P") if half else int(hour)
            clock = datetime.time(of_24, int(minute), tzinfo=datetime.timezone(offset))
            date = datetime.datetime.combine(date, clock).astimezone(zone).date()
    except (ValueError, OverflowError):
        if order and evident_order(day) not in (None, order):
            raise Refusal(
                "mixed_dates",
                "{value} has day and month the other way round from the rest. Write every date as 2026-03-14.",
                value=quoted(day),
            ) from None
        raise Refusal("bad_date", "{value} is not a date. Write it as 2026-03-14.", value=quoted(text)) from None
    return date


def serial_date(text: str) -> datetime.date | None:
    """Read a date that is written as a count of days, as spreadsheets store it. Give None for anything else."""
    found = _SERIAL.fullmatch(text)
    return datetime.date(1899, 12, 30) + datetime.timedelta(days=int(found[1])) if found else None


def evident_order(text: str) -> str | None:
    """Tell whether day or month comes first, if this date can be read only one way."""
    found = _YEAR_LAST.fullmatch(_split(text)[0])
    if not found or (int(found[1]) > 12) == (int(found[3]) > 12):
        return None
    return DAY_FIRST if int(found[1]) > 12 else MONTH_FIRST


def _split(text: str) -> tuple[str, str]:
    found = _DAY_AND_TIME.fullmatch(unicodedata.normalize("NFKC", text[:_LONGEST]).strip())
    return (found[1].strip(), found[2] or "") if found else ("", "")


def _date(text: str, order: str | None) -> datetime.date:
    numbers = re.findall("[0-9]+", text)
    if found := _YEAR_LAST.fullmatch(text):
        day, mark, month, year = found.groups()
        if mark == "-" and len(day) == len(year):  # 26-03-14 may begin or end with its year
            raise ValueError(text)
        order = order or evident_order(text)
        # Nobody writes the month first with full stops.
        if not order and mark != "." and 0 < min(int(day), int(month)) < max(int(day), int(month)) <= 12:
            raise Refusal(
                "ambiguous_date",
                "In {value}, day and month cannot be told apart. Write dates as 2026-03-14, or give `--date-order` "
                "as dmy (day first) or mdy (month first).",
                value=quoted(text),
            ).adding(field="date_order")
        day, month = (month, day) if order == MONTH_FIRST else (day, month)
    elif len(numbers) == 2:
        day, year = sorted(numbers, key=lambda number: len(number) == 4)
        # Take the last word that names a month, since a French Tuesday, "mar.", looks like March.
        *_, month = filter(None, map(_month, re.findall(r"[^\d\s]{3,}", words(text))))
    else:
        year, month, day = (text[:4], text[4:6], text[6:]) if len(text) == 8 and text.isdigit() else numbers
    if len(year) == 2 and (found or len(numbers) == 2):
        year = ("20" if year < "69" else "19") + year
    if len(year) != 4 or year < "18":
        raise ValueError(text)
    return datetime.date(int(year), int(month), int(day))


@lru_cache(maxsize=256)
def _month(word: str) -> str | None:
    """Give the number of the one month whose name begins with a word."""
    from babel.dates import get_month_names  # slow to load, and `check` must start fast

    forms = [get_month_names("wide", form, language) for form in ("format", "stand-alone") for language in LANGUAGES]
    months = {number for names in forms for number, name in names.items() if words(name).startswith(word)}
    return str(months.pop()) if len(months) == 1 else None
