"""A statement's dates and amounts, in the ways that banks write them and that other spreadsheets do not."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

from events.refusal import Refusal
from events.wording import quoted
from service.formats.sheets.figures import Numbers
from service.formats.sheets.grid import Cell, vocabulary, words
from service.formats.stated_dates import DAY_FIRST, MONTH_FIRST, evident_order, read_date, serial_date

YEAR_FIRST = "ymd"
DATE_ORDERS = (DAY_FIRST, MONTH_FIRST, YEAR_FIRST)
LONGEST_SIGN = 8
SIDES = vocabulary(
    {
        "in": "credit, cr, c, crdt, in, deposit, h, haben, bij, приход, поступление, зачисление, пополнение, кредит"
        ", к, кт",
        "out": "debit, dr, db, d, dbit, out, od, withdrawal, s, soll, af, расход, списание, дебет, д, дт",
    }
)
_SHORT = re.compile(r"(\d\d)[-./ ]?(\d\d)[-./ ]?(\d\d)(?:[T\s].*)?")  # the year has two digits
_COMPACT = re.compile(r"(\d\d)(\d\d)((?:19|20)\d\d)")
_STAMP = re.compile(r"((?:19|20)\d{6})\d{4,6}(?:\D.*)?")


def date_in(cell: Cell, order: str | None) -> datetime.date:
    """Read a line's date. It is the bank's day, whatever time and zone it comes with."""
    text = str(cell).lstrip("'")
    if serial := serial_date(text):
        return serial
    if stamp := _STAMP.fullmatch(text):
        text = stamp[1]
    elif order and (found := _SHORT.fullmatch(text) or _COMPACT.fullmatch(text)):
        is_year_first = order == YEAR_FIRST and found.re is _SHORT
        text = "20" + "-".join(found.groups()) if is_year_first else "/".join(found.groups())
    return read_date(text, None if order == YEAR_FIRST else order)


def side_of(cell: Cell) -> str | None:
    """Tell whether a cell is a mark for money `in` or `out`."""
    return {"+": "in", "-": "out"}.get(str(cell)) or SIDES.get(words(cell))


def is_date(cell: Cell) -> bool:
    """Tell whether a cell is a date in any order of day and month."""
    for order in DATE_ORDERS:
        with suppress(Refusal):
            return bool(date_in(cell, order))
    return False


def order_among(cells: Iterable[Cell]) -> str | None:
    """Tell whether day or month comes first, from the first date that can be read only one way."""
    dates = (text for text in dict.fromkeys(map(str, cells)) if not re.fullmatch(r"\d\d-\d\d-\d\d", text))
    return next(filter(None, map(evident_order, dates)), None)


class Amounts:
    """Reads amounts into minor units."""

    def __init__(self, numbers: Numbers, minor_digits: int) -> None:
        self._numbers, self._digits = numbers, minor_digits

    def read(self, cell: Cell) -> tuple[int, str]:
        """Give a cell's amount, and its currency sign or an empty string."""
        number, sign = self._numbers.amount(cell.lstrip("'") if isinstance(cell, str) else cell, self._digits)
        *rest, last = sign.split() or [""]
        if side := SIDES.get(words(last)):  # as in "12.50 DR"
            number, sign = abs(number) if side == "in" else -abs(number), " ".join(rest)
        if len(sign) > LONGEST_SIGN or re.search("[#/!?:]", sign):
            raise Refusal("bad_number", "{value} is not a number.", value=quoted(str(cell)))
        return self._minor_units(number), sign

    def is_amount(self, cell: Cell) -> bool:
        try:
            self.read(cell)
        except Refusal as refusal:
            return refusal.rule != "bad_number"
        return True

    def _minor_units(self, number: Decimal) -> int:
        if (minor := number.scaleb(self._digits)) != int(minor):
            raise Refusal(
                "fractional",
                "{value} has more decimals than the currency, which has {digits}.",
                value=str(number),
                digits=self._digits,
            )
        return int(minor)
