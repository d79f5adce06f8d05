"""What a sheet from a bank says: its lines, and the balance that it closes with."""

import datetime
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from events.refusal import Refusal
from events.wording import Sentence, quoted, say
from service.formats.bank import labels
from service.formats.bank.cells import Amounts, date_in, is_date, order_among, side_of
from service.formats.bank.headings import MONEY, TEXTS
from service.formats.bank.layouts import (
    FORMER_CODES,
    fee_column,
    looks_like_line,
    side_column,
    with_currency,
    with_texts,
)
from service.formats.bank.running_balance import StatedLine, is_explained, oldest_first, without_pending
from service.formats.sheets.columns import Layout
from service.formats.sheets.figures import Numbers
from service.formats.sheets.grid import Cell, SheetRow, Spot, at, extra_cells, words
from service.formats.stated_dates import DAY_FIRST

LONGEST_TEXT = 500
_PENDING = re.compile(r"pending|en attente|a venir|hold|в обработке")
_FAILED = re.compile(
    r"failed|declined|denied|reverted|cancell?ed|rejected|(?:annul|refus|rejet|renvoy)ee?|отклонен\w*|отменен\w*|ошибка"
)
_DAY_FIRST_WORDS = re.compile(r"[а-я]|\b(?:libelle|montant|solde|valeur|sort code)\b")
_THOUSANDS = re.compile(r"[1-9]\d*[.,]\d{3}(?!\d)")
_AMOUNT_AFTER_LABEL = re.compile(r"(?:[-./]\d{4}\s|:)[\s:]*(\D{0,5}\d[\d\s.,']*[.,]\d\d\D{0,5})$")
_NO_AMOUNT = ("", "n a", "null", "none")  # as `words` gives them, so a dash is the first


class Statement(NamedTuple):
    lines: list[StatedLine]  # oldest first
    closing: int | None
    last: datetime.date  # of its last line, or of its closing balance


class StatementReader:
    """Reads a statement. Whatever it leaves out or is not sure of goes into `warnings`.

    `usual_order` is the order of day and month for a file that does not show its own.
    """

    def __init__(self, layout: Layout, minor_digits: int, order: str | None, usual_order: str | None = None) -> None:
        self._spot, self._digits = Spot(layout.sheet.name, layout.header.line), minor_digits
        self.warnings: list[Sentence] = []
        self.signs: dict[str, Spot] = {}  # where each currency sign first appears
        # The rows that are surely lines. How dates and numbers are written is learnt from these.
        self._sure = [row for row in layout.rows() if looks_like_line(layout, row)]
        self.layout = with_texts(with_currency(layout, self._sure))
        figures = [
            cell for row in self._sure for field, cell in layout.cells(row).items() if field in (*MONEY, "balance")
        ]
        self._amounts = Amounts(Numbers(figures, layout.sheet.separator, self._warn), minor_digits)
        self.order = order or order_among(layout.cells(row)["date"] for row in self._sure) or usual_order
        self.order = self.order or self._order_from_the_rest()
        self._side, self._fee_column = self._side_column(), fee_column(self.layout)
        self._fees: dict[Spot, int] = {}
        self._pending: list[SheetRow] = []
        self._outs_are_signed = self._mostly_negative("out")
        self._balance_rows = [row for row in layout.sheet.rows if row.line < layout.header.line]

    def read(self) -> Statement:
        lines = list(self._lines())
        if not lines:
            raise Refusal("no_lines", "No row has a date and an amount. Check that the columns are the right ones.")
        if len(lines) > 1 and len(balances := {line.balance for line in lines}) == 1 and None not in balances:
            self._spot = lines[0].spot
            self._warn(say("Every line has the same balance, so it is not a running balance and is left out."))
            lines = [line._replace(balance=None) for line in lines]
        pending = list(self._pending_lines(lines))
        lines = self._with_fees(lines, pending)
        booked = without_pending(lines, pending)
        lines, closing = oldest_first(booked or lines, self._digits)
        last, is_doubtful = max(line.date for line in lines), booked is None
        if closing is None and (stated := self._stated_closing(lines, last)):
            (last, closing), is_doubtful = stated, bool(pending)
        if is_doubtful:
            self._spot = pending[0].spot
            self._warn(say("The closing balance may include this pending line. Check it on the statement’s page."))
        return Statement(lines, None if booked is None else closing, last)

    def _warn(self, cause: Sentence) -> None:
        self.warnings.append(self._spot.says(cause))

    def _pending_lines(self, lines: list[StatedLine]) -> Iterator[StatedLine]:
        """Read the pending rows, since the running balance may count them. Each takes the date of a line beside it."""
        numbers, said, signs = [line.spot.line for line in lines], len(self.warnings), dict(self.signs)
        for row in self._pending:
            self._spot, cells = Spot(self._spot.sheet, row.line), self.layout.cells(row)
            figures = {field: cell for field, cell in cells.items() if re.search(r"\d", str(cell)) and field != "date"}
            with suppress(Refusal):
                yield self._line(figures, row, lines[max(bisect_left(numbers, row.line) - 1, 0)].date)
        # These rows are not imported, so nothing about them is worth a warning or a refusal.
        del self.warnings[said:]
        self.signs = signs

    def _with_fees(self, lines: list[StatedLine], pending: list[StatedLine]) -> list[StatedLine]:
        """Take each line's fee off its amount, unless the running balance shows that the amount has it already."""
        if not (charged := [line.spot for line in lines if line.spot in self._fees]):
            return lines
        self._spot = charged[0]
        if all(line.balance is None for line in lines):
            self._warn(say("This line has a fee. With no running balance to go by, its amount is taken to include it."))
            return lines
        usual = 1 if sum(self._fees.values()) > 0 else -1  # some banks write a fee with a minus
        readings = [
            [line._replace(amount=line.amount - times * self._fees.get(line.spot, 0)) for line in lines]
            for times in (usual, 0, -usual)
        ]
        return next((one for one in readings if is_explained(without_pending(one, pending) or one)), readings[0])

    def _fee_in(self, row: SheetRow) -> Cell:
        index = self._fee_column
        return row.cells[index] if index is not None and index < len(row.cells) else ""

    def _has_stray_cells(self, row: SheetRow, usual_width: int) -> bool:
        """Tell whether a separator has split a cell, unless the split is in text that comes after every figure."""
        if _filled_width(row) <= usual_width:
            return False
        after = 1 + max(index for field, index in self.layout.columns.items() if field not in TEXTS)
        return not (after < usual_width and str(row.cells[after])[:1].isalpha())

    def _lines(self) -> Iterator[StatedLine]:
        above, header = None, list(map(words, self.layout.header.cells))
        usual_width = max(len(header), min((_filled_width(row) for row in self._sure), default=0))
        for row in self.layout.rows():
            self._spot = Spot(self._spot.sheet, row.line)
            if header and list(map(words, row.cells)) == header:
                continue
            with at(self._spot):
                if not self._is_line(row, above is not None):
                    continue
                if header and self.layout.sheet.separator and self._has_stray_cells(row, usual_width):
                    raise extra_cells()
                line = self._line(self.layout.cells(row), row, above)
            above = line.date
            yield line

    def _is_line(self, row: SheetRow, is_below_a_line: bool) -> bool:
        """Tell whether a row is a booked line. Any other row is kept for its balance, or warned of."""
        cells, label = self.layout.cells(row), quoted(str(next(cell for cell in row.cells if cell != "")))
        money = (*(cells.get(field, "") for field in MONEY), self._fee_in(row))
        figures = [cell for cell in money if words(cell) not in _NO_AMOUNT]
        is_footer = bool(self._sure) and row.line > self._sure[-1].line
        has_date, has_text = is_date(cells.get("date", "")), not cells.keys().isdisjoint(TEXTS)
        if labels.balance_label(row) is not None:
            self._balance_rows.append(row)
        elif _is_marked(cells, _PENDING) or _is_marked(cells, _FAILED):
            self._pending += [row] if _is_marked(cells, _PENDING) else []
            self._warn(say("The bank has not booked this line, so it is left out."))
        elif has_date and figures and not (labels.is_total(row) and _is_both_ways(cells)):
            return True
        elif labels.is_total(row):
            self._warn(say("{label} is taken for a total, and is left out.", label=label))
        elif not any(map(self._amounts.is_amount, figures)):
            self._warn(say("{label} has no amount, and is left out.", label=label))
        elif is_footer and not re.search(r"\d", str(cells.get("date", "0"))):
            self._warn(say("{label} has no date, and is left out.", label=label))
        elif "date" in cells:
            return True  # and its date is refused with the reason
        elif has_text and is_below_a_line:
            self._warn(say("This line has no date, and takes that of the line above."))
            return True
        else:
            raise Refusal("undated_line", "This row has an amount and no date. Add the date, or delete the row.")
        return False

    def _line(self, cells: dict[str, Cell], row: SheetRow, above: datetime.date | None) -> StatedLine:
        date = date_in(cells["date"], self.order) if "date" in cells or above is None else above
        amount, paid_in, paid_out = (self._amount(cells.get(field, "")) or 0 for field in MONEY)
        if self._side is not None and self._side < len(row.cells) and side_of(row.cells[self._side]) == "out":
            amount = -amount
        if paid_in and paid_out:
            self._warn(say("This line has money both in and out. The difference is taken."))
        if fee := self._amount(self._fee_in(row)):
            self._fees[self._spot] = fee
        if "currency" in cells:
            self._note_sign(str(cells["currency"]))
        total = amount + paid_in + (paid_out if self._outs_are_signed else -paid_out)
        parts = dict.fromkeys(" ".join(str(cells[field]).split()) for field in TEXTS if field in cells)
        text = "".join(filter(str.isprintable, " ".join(parts)))[:LONGEST_TEXT]
        return StatedLine(self._spot, date, total, self._amount(cells.get("balance", "")), text)

    def _amount(self, cell: Cell) -> int | None:
        if words(cell) in _NO_AMOUNT:
            return None
        amount, sign = self._amounts.read(cell)
        self._note_sign(sign)
        # Where other numbers show that the mark is for decimals, 5,000 is five.
        if (found := _THOUSANDS.search(str(cell))) and self._digits < 3 and abs(amount) < 1000 * 10**self._digits:
            number = Decimal(amount).scaleb(-self._digits)
            self._warn(say("{value} is read as {number}.", value=quoted(found[0]), number=str(number)))
        return amount

    def _note_sign(self, sign: str) -> None:
        if sign:
            self.signs.setdefault(FORMER_CODES.get(sign, sign), self._spot)

    def _column(self, field: str) -> list[int]:
        """List a column's amounts, without zeros. One that cannot be read is skipped here, and refused with its row."""
        found, said = [], len(self.warnings)
        for row in self._sure:
            with suppress(Refusal):
                found.append(self._amounts.read(self.layout.cells(row).get(field, "0"))[0])
        del self.warnings[said:]
        return list(filter(None, found))

    def _mostly_negative(self, field: str) -> bool:
        amounts = self._column(field)
        return 2 * sum(amount < 0 for amount in amounts) > len(amounts)

    def _side_column(self) -> int | None:
        amounts = self._column("amount")
        return side_column(self._sure) if amounts and min(amounts) > 0 else None

    def _order_from_the_rest(self) -> str | None:
        """Take the order of day and month from dates elsewhere in the file, or else from the header's language."""
        texts = (str(cell) for row in self.layout.sheet.rows for cell in row.cells)
        dates = (date for text in texts for date in re.findall(r"(?<![\d/])\d\d?/\d\d?/(?:19|20)\d\d(?![\d/])", text))
        is_day_first = _DAY_FIRST_WORDS.search(" ".join(map(words, self.layout.header.cells)))
        return order_among(dates) or (DAY_FIRST if is_day_first else None)

    def _stated_closing(self, lines: list[StatedLine], last: datetime.date) -> tuple[datetime.date, int] | None:
        """Find the closing balance, with its date, in a title or a last row. One from before `last` is ignored."""
        found = set[tuple[datetime.date, int]]()
        for row in self._balance_rows:
            self._spot = Spot(self._spot.sheet, row.line)
            with suppress(Refusal):
                found.update(stated for stated in self._balance_in(row, last) if stated[0] >= last)
        latest = [stated for stated in found if stated[0] == max(found)[0]]
        if len(latest) == 2 and abs(latest[0][1] - latest[1][1]) == abs(moved := sum(line.amount for line in lines)):
            return max(latest) if moved > 0 else min(latest)  # the other is the opening balance
        return latest[0] if len(latest) == 1 else None

    def _balance_in(self, row: SheetRow, last: datetime.date) -> Iterator[tuple[datetime.date, int]]:
        """Yield the date and amount of the balance that a row states, unless it is an opening balance."""
        index = labels.balance_label(row)
        if index is None or labels.is_opening(label := str(row.cells[index])):
            return
        written = re.findall(r"\d{1,4}[-./]\d\d?[-./]\d{2,4}", " ".join(map(str, row.cells)))
        figures = [
            (place, cell)
            for place, cell in enumerate(row.cells)
            if place > index and re.search(r"\d", str(cell)) and self._amounts.is_amount(cell)
        ]
        if not figures and (beside := _AMOUNT_AFTER_LABEL.search(label)):
            figures = [(index, beside[1])]
        if len(figures) == 1:
            place, cell = figures[0]
            amount = self._amount(cell) or 0
            is_out = row.line > self.layout.header.line and place == self.layout.columns.get("out")
            is_overdrawn = is_out or "debiteur" in words(label)
            yield date_in(written[0], self.order) if written else last, -abs(amount) if is_overdrawn else amount


def _is_marked(cells: dict[str, Cell], mark: re.Pattern[str]) -> bool:
    return any(mark.fullmatch(words(cells.get(field, ""))) for field in ("status", "date", "balance"))


def _is_both_ways(cells: dict[str, Cell]) -> bool:
    return all(re.search("[1-9]", str(cells.get(field, ""))) for field in ("in", "out"))


def _filled_width(row: SheetRow) -> int:
    return max(index for index, cell in enumerate(row.cells, 1) if cell != "")
