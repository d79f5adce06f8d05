"""Dates as people write them. Day and month are never guessed."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from events.refusal import Refusal
from events.wording import quoted
from service.formats.sheets.grid import Cell, vocabulary, words

DAY_FIRST, MONTH_FIRST = DATE_ORDERS = ("dmy", "mdy")
_MONTHS = vocabulary(
    {
        "1": "january, jan, janvier, janv, январь, января, янв",
        "2": "february, feb, février, févr, fév, февраль, февраля, фев, февр",
        "3": "march, mar, mars, март, марта, мар",
        "4": "april, apr, avril, avr, апрель, апреля, апр",
        "5": "may, mai, май, мая",
        "6": "june, jun, juin, июнь, июня, июн",
        "7": "july, jul, juillet, juil, июль, июля, июл",
        "8": "august, aug, août, август, августа, авг",
        "9": "september, sep, sept, septembre, сентябрь, сентября, сен, сент",
        "10": "october, oct, octobre, октябрь, октября, окт",
        "11": "november, nov, novembre, ноябрь, ноября, ноя, нояб",
        "12": "december, dec, décembre, декабрь, декабря, дек",
    }
)
_TIME = re.compile(r"(?:T|\s)\d{1,2}[:h]\d\d.*")
_YEAR_LAST = re.compile(r"(\d{1,2}) ?([-./ ]) ?(\d{1,2}) ?\2 ?(\d{4}|\d\d)", re.ASCII)
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?", re.ASCII)  # days from 1954 to 2119, as spreadsheets count them
_SERIAL_ZERO = datetime.date(1899, 12, 30)
_LONGEST = 60


def evident_order(cells: Iterable[Cell]) -> str | None:
    """Find whether days or months come first, from the first date that can be read only one way."""
    for cell in cells:
        if found := _year_last(_text(cell)):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                return DAY_FIRST if first > 12 else MONTH_FIRST
    return None


def read_date(cell: Cell, order: str | None) -> datetime.date:
    if isinstance(cell, datetime.date):
        return cell
    text = _text(cell)
    if serial := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + datetime.timedelta(days=int(serial[1]))
    try:
        year, month, day = _parts(text, order)
        if len(year) == 2:
            year = ("20" if year < "69" else "19") + year
        if len(year) == 4 and year > "18":
            return datetime.date(int(year), int(month), int(day))
    except (ValueError, OverflowError):
        pass
    if order and _year_last(text) and evident_order([text]) not in (None, order):
        raise Refusal(
            "mixed_dates",
            "{value} has day and month the other way round from the rest. Write every date as 2026-03-14.",
            value=quoted(text),
        )
    raise Refusal("bad_date", "{value} is not a date. Write it as 2026-03-14.", value=quoted(str(cell)))


def _text(cell: Cell) -> str:
    text = f"{cell:g}" if isinstance(cell, Decimal) else str(cell)
    return _TIME.sub("", unicodedata.normalize("NFKC", text[:_LONGEST])).strip()


def _year_last(text: str) -> re.Match[str] | None:
    return _YEAR_LAST.fullmatch(re.sub(r"^\D+|\D+$", "", text)) if not _months_in(text) else None


def _months_in(text: str) -> list[str]:
    return [_MONTHS[word] for word in re.findall(r"[^\d\s]+", words(text)) if word in _MONTHS]


def _parts(text: str, order: str | None) -> tuple[str, str, str]:
    """Split a date into year, month and day, or raise ValueError."""
    numbers = re.findall(r"[0-9]+", text)
    if found := _year_last(text):
        first, mark, second, year = found.groups()
        if mark == "-" and len(first) == len(year):  # 26-03-14 may begin or end with its year
            raise ValueError(text)
        # Nobody writes the month first with full stops.
        order = order or evident_order([text]) or (DAY_FIRST if mark == "." or int(first) == int(second) else None)
        if order is None and 0 < min(int(first), int(second)) <= max(int(first), int(second)) <= 12:
            raise Refusal(
                "ambiguous_date",
                "In {value}, day and month cannot be told apart. Write dates as 2026-03-14, or give `--date-order` "
                "as dmy (day first) or mdy (month first).",
                value=quoted(text),
            ).adding(field="date_order")
        return (year, first, second) if order == MONTH_FIRST else (year, second, first)
    if len(numbers) == 2 and (months := _months_in(text)):
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return year, months[-1], day  # the last, since "mar." is also a French Tuesday
    if len(text) == 8 and numbers == [text]:
        return text[:4], text[4:6], text[6:]
    year, month, day = numbers
    if len(year) != 4:
        raise ValueError(text)
    return year, month, day
