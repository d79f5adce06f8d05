"""Reading a bank's file, before anything is stored."""

from collections.abc import Iterator
from typing import Unpack

from events.bank.events import FileShape
from events.books.entries import LARGEST_AMOUNT
from events.refusal import Refusal, as_unreadable
from events.wording import Sentence, quoted, say
from service.formats.bank.headings import HEADINGS, MONEY
from service.formats.bank.layouts import currency_code, has_figures, signature, under_unknown_header
from service.formats.bank.statement import Statement, StatementReader
from service.formats.sheets.columns import Layout, lay_out
from service.formats.sheets.grid import Spot, at
from service.formats.sheets.reading import read_sheets
from service.usecases.bank.replies import FileLine, FileStatement
from service.usecases.files.choices import Choices
from service.usecases.files.currency_signs import OneCurrency
from service.usecases.files.replies import SheetOutline
from service.usecases.files.sheet_layouts import chosen_layouts, outline


class StatementFile:
    """A bank's file. `outlines` shows how its columns were understood, even if `read` refuses its rows."""

    def __init__(self, data: bytes, choices: Choices, remembered: FileShape | None = None) -> None:
        try:
            self._sheets = read_sheets(data, HEADINGS, choices.get("encoding"))
        except Refusal as refusal:
            raise as_unreadable(refusal) from None
        self._choices = choices
        self._usual_order: str | None = None
        self._layouts = [lay_out(sheet, HEADINGS) for sheet in self._sheets if sheet.rows]
        self.names = [sheet.name for sheet in self._sheets if sheet.rows and sheet.name]
        self.warnings: list[Sentence] = []
        self.is_remembered = False
        if remembered:
            self._recall(remembered)

    def read(self, minor_digits: int, currency: OneCurrency | None) -> tuple[Statement, FileShape]:
        """Read the lines. Without a `currency`, any one will do."""
        try:
            self._layouts = self._laid_out(self._choices)
            layout = self._only_layout()
            reader = StatementReader(layout, minor_digits, self._choices.get("date_order"), self._usual_order)
            self._layouts, self.warnings = [reader.layout], reader.warnings
            statement = reader.read()
            _must_be_in_one_currency(reader, currency)
            _must_be_in_range(statement)
        except Refusal as refusal:
            raise as_unreadable(refusal) from None
        self.warnings += _doubts(layout, statement)
        stated = self._choices.get("columns"), self._choices.get("header_line")
        return statement, FileShape(
            signature=signature(layout), columns=stated[0], header_line=stated[1], date_order=reader.order
        )

    def outlines(self) -> list[SheetOutline]:
        return list(map(outline, self._layouts))

    def _recall(self, shape: FileShape) -> None:
        """Take the last file's choices, if this file has its shape and nothing else was chosen."""
        choices = self._choices
        if not choices.get("columns") and choices.get("header_line") is None:
            choices = {**choices, "columns": shape["columns"], "header_line": shape["header_line"]}
        try:
            is_alike = shape["signature"] in map(signature, self._laid_out(choices))
        except Refusal:  # it lacks those columns
            return
        if is_alike:
            self.is_remembered = bool(shape["columns"]) and not self._choices.get("columns")
            self._choices, self._usual_order = choices, shape["date_order"]

    def _laid_out(self, choices: Choices) -> list[Layout]:
        layouts = chosen_layouts(self._sheets, HEADINGS, (), choices)
        return layouts if choices.get("header_line") is not None else list(map(under_unknown_header, layouts))

    def _only_layout(self) -> Layout:
        usable = list(filter(has_figures, self._layouts))
        if len(usable) > 1:
            names = [quoted(layout.sheet.name) for layout in usable]
            raise Refusal("which_sheet", "Choose the sheet to read: {names}.", names=names).adding(field="sheet")
        if not usable:
            raise Refusal(
                "no_columns",
                "No header names a date and an amount, or money in and out. Give `--columns`, as in date=1,amount=3 "
                "or date=1,out=4,in=5,balance=6.",
            ).on_a_page("Choose below which column holds the date, and which the amount or the money in and out.")
        if "amount" in usable[0].columns and not usable[0].columns.keys().isdisjoint(("in", "out")):
            raise Refusal("bad_columns", "Choose one column of amounts, or money in and out, but not both.")
        return usable[0]


def read_statement(
    data: bytes, currency: str | None = None, **choices: Unpack[Choices]
) -> tuple[FileStatement, list[str]]:
    """Read a statement with no club. Gives its lines in the file's order, and any warnings."""
    from babel.numbers import get_currency_precision  # slow to load, and seldom needed

    if currency and not currency_code(currency):
        raise Refusal(
            "bad_currency", "{code} is not a currency code of three capitals, such as EUR.", code=quoted(currency)
        )
    file = StatementFile(data, choices)
    statement, _ = (
        file.read(get_currency_precision(currency), OneCurrency(currency)) if currency else file.read(2, None)
    )
    lines = [FileLine(date=one.date.isoformat(), amount=one.amount, text=one.text) for one in sorted(statement.lines)]
    return FileStatement(lines=lines, closing=statement.closing), [warning.render() for warning in file.warnings]


def _must_be_in_one_currency(reader: StatementReader, currency: OneCurrency | None) -> None:
    layout = reader.layout
    if currency is None:
        codes = [sign for sign in reader.signs if currency_code(sign)]
        for signs in (codes, [sign for sign in reader.signs if sign not in codes]):
            for sign in signs[1:]:
                with at(reader.signs[sign]):
                    raise Refusal(
                        "other_currency",
                        "This line is in {sign}, and an earlier one in {first}. A statement has one currency.",
                        sign=quoted(sign),
                        first=quoted(signs[0]),
                    )
        return
    try:
        with at(Spot(layout.sheet.name, layout.header.line)):
            currency.must_fit_heading(" ".join(map(layout.heading, (*MONEY, "balance"))))
        for sign, spot in reader.signs.items():
            with at(spot):
                currency.must_fit(sign)
    except Refusal as refusal:
        raise refusal.within("This statement seems to be in another currency. {cause}") from None


def _must_be_in_range(statement: Statement) -> None:
    for line in statement.lines:
        if abs(line.amount) > LARGEST_AMOUNT:
            with at(line.spot):
                raise Refusal("out_of_range", "This amount is too large. Check that the columns are the right ones.")


def _doubts(layout: Layout, statement: Statement) -> Iterator[Sentence]:
    if "amount" in layout.columns and statement.closing is None and min(line.amount for line in statement.lines) > 0:
        yield say("Every line is read as money in. If some are not, choose the columns for money in and out.")
