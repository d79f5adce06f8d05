"""Numbers as people write them: decimal commas, thousands marks, currency signs and accountants' minuses."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from events.refusal import Refusal
from events.wording import quoted
from service.formats.sheets.grid import Cell

_LONGEST = 40
_LARGEST = 10**12
_SIGNS = str.maketrans("−–—‑’", "----'")
_CURRENCY = re.compile(r"[$€£₽¥]|(?<![a-zа-я])(?:eur|euros?|usd|gbp|chf|cad|rub|руб|р)(?![a-zа-я])\.?", re.IGNORECASE)
_NEGATIVE = re.compile(r"-(.+)|(.+)-|\((.+)\)")
_EXPONENT = re.compile(r"\d+(?:[.,]\d+)?e[+-]?\d{1,2}", re.ASCII | re.IGNORECASE)
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}", re.ASCII)
# By decimal mark.
_PLAIN = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d+))?", re.ASCII),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?", re.ASCII),
}
_ORDINAL = re.compile(
    r"[=t#]? ?([0-9]{1,6}) ?(?:st|nd|rd|th|er|re|ère|e|ème|-?[йея]|\.|[-–/] ?[0-9]{1,6})? ?(?:=|ex[ -]?(?:ae|æ)quo)?",
    re.IGNORECASE,
)


def evident_mark(cells: Iterable[Cell]) -> str | None:
    """The decimal mark, if the numbers that can be read only one way agree on it."""
    marks: set[str] = set()
    for cell in cells:
        if isinstance(cell, str):
            fitting = [mark for mark, pattern in _PLAIN.items() if pattern.fullmatch(_unsigned(cell)[1])]
            marks.update(fitting if len(fitting) == 1 else ())
    return marks.pop() if len(marks) == 1 else None


def read_number(cell: Cell, mark: str | None = None, separator: str | None = None) -> Decimal:
    number = cell if isinstance(cell, Decimal) else _parsed(str(cell), mark, separator)
    if number is None or not number.is_finite():
        raise Refusal("bad_number", "{value} is not a number.", value=quoted(str(cell)))
    if abs(number) > _LARGEST:
        raise Refusal("out_of_range", "{value} is too large.", value=quoted(str(cell)))
    return number


def without_percent(cell: Cell) -> Cell:
    return cell.removesuffix("%").rstrip() or cell if isinstance(cell, str) else cell


def read_place(cell: Cell) -> int:
    """Read a place: a number, "2nd", "=3", "1er", or "2-3" for a shared one."""
    ordinal = _ORDINAL.fullmatch(str(cell))
    return int(ordinal[1]) if ordinal else whole_number(read_number(cell))


def whole_number(number: Decimal) -> int:
    if number != int(number):
        raise Refusal(
            "fractional",
            "{value} is not a whole number, as places and chips must be.",
            value=str(number),
        )
    return int(number)


def _unsigned(cell: str) -> tuple[int, str]:
    text = _CURRENCY.sub("", unicodedata.normalize("NFKC", cell[: _LONGEST + 1]).translate(_SIGNS)).strip()
    if negative := _NEGATIVE.fullmatch(text):
        return -1, next(filter(None, negative.groups())).strip()
    return 1, text.removeprefix("+").strip()


def _parsed(cell: str, mark: str | None, separator: str | None) -> Decimal | None:
    sign, text = _unsigned(cell)
    if len(cell) > _LONGEST or not text:
        return None
    if text == "-":  # the accountant's zero
        return Decimal(0)
    if _EXPONENT.fullmatch(text):
        return sign * Decimal(text.replace(",", "."))
    marks = [_settled_mark(cell, found[1], mark, separator)] if (found := _TWO_WAYS.fullmatch(text)) else list(_PLAIN)
    for candidate in marks:
        if plain := _PLAIN[candidate].fullmatch(text):
            digits = "".join(filter(str.isdigit, plain[1])) or "0"
            return sign * Decimal(f"{digits}.{plain[2]}" if plain[2] else digits)
    return None


def _settled_mark(cell: str, written: str, mark: str | None, separator: str | None) -> str:
    """Choose the decimal mark for a number that could be read in two ways, or refuse it.

    Programs separate with commas where the decimal mark is a point, and with semicolons where it is a comma.
    """
    if mark is None and (written, separator) in ((",", ","), (".", ";")):
        return "." if written == "," else ","
    if mark is None:
        raise Refusal(
            "ambiguous_number",
            "In {value}, the mark could be for thousands or for decimals. Write the number with no thousands mark.",
            value=quoted(cell),
        )
    return mark
