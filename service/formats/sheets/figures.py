"""Numbers as people write them: decimal commas, thousands marks, currency signs and accountants' minuses."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal
from functools import cached_property, lru_cache

from babel.numbers import NumberFormatError, parse_decimal

from events.refusal import Refusal
from events.wording import Sentence, quoted, say
from service.formats.sheets.grid import Cell

_LONGEST = 40
_LARGEST = 10**12
_NOISE = 9  # any further decimals are a spreadsheet's floating-point error
_SIGNS = str.maketrans("−–—‑’", "----'")
_DIGITS = re.compile(r"(?:(?<!\w)[.,])?[0-9](?:[0-9.,' ]*[0-9])?(?:[eE][+-]?[0-9]{1,2})?")
_INDIAN_GROUPS = re.compile(r",[0-9]{2},")  # as in 1,00,000
_ORDINAL = re.compile(
    r"[=t#]? ?([0-9]{1,6}) ?(?:st|nd|rd|th|er|re|ère|e|ème|-?[йея]|\.|[-–/] ?[0-9]{1,6})? ?(?:=|ex[ -]?(?:ae|æ)quo)?",
    re.IGNORECASE,
)


class Numbers:
    """Reads the numbers of one sheet, which share a decimal mark."""

    def __init__(self, cells: Iterable[Cell], separator: str | None, warn: Callable[[Sentence], object]) -> None:
        self._cells, self._separator, self._warn = cells, separator, warn

    def amount(self, cell: Cell, decimals: int) -> tuple[Decimal, str]:
        """Read a number, and whatever sign of a currency stands beside it. `decimals` is how many its unit has."""
        sign, readings = ("", {".": cell}) if isinstance(cell, Decimal) else _readings(str(cell))
        if not readings:
            raise Refusal("bad_number", "{value} is not a number.", value=quoted(str(cell)))
        number = max(readings.values()) if len(set(readings.values())) == 1 else self._chosen(cell, readings, decimals)
        if not number.is_finite() or abs(number) > _LARGEST:
            raise Refusal("out_of_range", "{value} is too large.", value=quoted(str(cell)))
        return number if round(number, _NOISE) == number else round(number, _NOISE).normalize(), sign

    def read(self, cell: Cell) -> Decimal:
        number, sign = self.amount(cell, 0)
        if any(unicodedata.category(character) != "Sc" for character in sign):
            raise Refusal("bad_number", "{value} is not a number.", value=quoted(str(cell)))
        return number

    def place(self, cell: Cell) -> int:
        """Read a place: a number, "2nd", "=3", "1er", or "2-3" for a shared one."""
        ordinal = _ORDINAL.fullmatch(str(cell))
        return int(ordinal[1]) if ordinal else whole_number(self.read(cell))

    def _chosen(self, cell: Cell, readings: dict[str, Decimal], decimals: int) -> Decimal:
        """Decide whether the mark in a number such as 1,234 is for thousands or decimals, or refuse the number."""
        mark = "," if "," in str(cell) else "."
        if self._mark or (decimals == 3 and mark != self._separator):
            return readings[self._mark or mark]
        # Programs separate with commas where the decimal mark is a point, and with semicolons where it is a comma.
        if decimals != 3 and (mark, self._separator) in ((",", ","), (".", ";")):
            number = max(readings.values(), key=abs)
            self._warn(say("{value} is read as {number}.", value=quoted(cell), number=str(number)))
            return number
        raise Refusal(
            "ambiguous_number",
            "In {value}, the mark could be for thousands or for decimals. Write the number with no thousands mark.",
            value=quoted(cell),
        )

    @cached_property
    def _mark(self) -> str | None:
        """The decimal mark, if the numbers that can be read only one way agree on it."""
        readings = (_readings(cell.removesuffix("%"))[1] for cell in self._cells if isinstance(cell, str))
        marks = {mark for found in readings if len(found) == 1 for mark in found}
        return marks.pop() if len(marks) == 1 else None


def whole_number(number: Decimal) -> int:
    if number != int(number):
        raise Refusal("fractional", "{value} is not a whole number, as places and chips must be.", value=str(number))
    return int(number)


@lru_cache(maxsize=4096)
def _readings(cell: str) -> tuple[str, dict[str, Decimal]]:
    """Give the sign of a currency in a cell, and the cell's value under each decimal mark that fits its digits."""
    text = unicodedata.normalize("NFKC", cell[: _LONGEST + 1]).translate(_SIGNS)
    digits = found[0] if (found := _DIGITS.search(text)) else "0"  # a dash alone is the accountant's zero
    around, readings = text.replace(digits, "", 1), {}
    minus, sign = re.sub(r"[^-+()]", "", around), re.sub(r"[-+()]", "", around).strip()
    if len(cell) <= _LONGEST and minus in (("", "+", "-", "()") if found else ("-",)) and not re.search(r"[\d%]", sign):
        english = "en_IN" if _INDIAN_GROUPS.search(digits) else "en"
        for mark, thousands, locale in ((".", ",", english), (",", ".", "de")):
            with suppress(NumberFormatError, ArithmeticError):
                number = parse_decimal(re.sub("[ ']", thousands, digits), locale, strict=True)
                readings[mark] = -number if minus in ("-", "()") else number
    return sign, readings
