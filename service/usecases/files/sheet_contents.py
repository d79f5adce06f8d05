"""Reading a spreadsheet for a club, before anything is stored: its entries, and every doubt about them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from events.books.projections import CASH
from events.refusal import Refusal, as_unreadable
from events.wording import Sentence, quoted, say
from service.formats.sheets.columns import Layout, lay_out
from service.formats.sheets.entries import Entry, SheetReader, Stated
from service.formats.sheets.grid import Spot, at, words
from service.formats.sheets.headers import HEADINGS, NAMING, SCORES, field_of
from service.formats.sheets.reading import read_sheets
from service.usecases.files.choices import Choices
from service.usecases.files.currency_signs import OneCurrency
from service.usecases.files.replies import SheetOutline
from service.usecases.files.sheet_layouts import chosen_layouts, layout_doubts, outline

FIGURES = ("date", "place", *SCORES, "chips", "balance", "owes")
LAST_ROWS = 3  # among which a total is looked for; higher up, a sum is more likely chance
# Headings that may hide a status, a debt or a further player, and so are not passed over in silence.
_WEIGHTY = re.compile(
    r"(?:member(?:ship)? )?(?:type|category|categorie|тип|категория)|active|actif|resigned|lapsed|"
    r"owed|owing|due|arrears|credit|debit|(?:player|name|joueur|игрок) [3-9]"
)


class Contents(NamedTuple):
    layout: Layout
    kind: str | None  # None for a sheet with no column of names, which is passed over
    entries: list[Entry]
    warnings: list[Sentence]

    def ignored(self) -> list[str]:
        """List the headings of the columns that were not read."""
        used = self.layout.columns.values()
        return [str(cell) for index, cell in enumerate(self.layout.header.cells) if cell != "" and index not in used]


class Spreadsheet:
    """A file's sheets. What was made of their columns can be shown even if their rows are refused."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self._choices = choices
        try:
            self._sheets = read_sheets(data, HEADINGS, choices.get("encoding"))
        except Refusal as refusal:
            raise as_unreadable(refusal) from None
        self._layouts = [lay_out(sheet, HEADINGS) for sheet in self._sheets if sheet.rows]
        self.names = [sheet.name for sheet in self._sheets if sheet.rows and sheet.name]

    def outlines(self) -> list[SheetOutline]:
        return list(map(outline, self._layouts))

    def read(self, stated: Stated, currency: str | None) -> list[Contents]:
        try:
            self._layouts = chosen_layouts(self._sheets, HEADINGS, FIGURES, self._choices)
            if not any(map(_has_names, self._layouts)):
                with at(_top(self._layouts[0]) if self._layouts else Spot(None, 1)):
                    raise Refusal(
                        "no_header",
                        "No column is headed Name or Player. Put such a header above the names, or give `--columns`, "
                        "as in name=1.",
                    )
            found = [self._contents(layout, stated, OneCurrency(currency)) for layout in self._layouts]
        except Refusal as refusal:
            raise as_unreadable(refusal) from None
        # Columns are chosen one at a time, so a choice stays even while the sheet's kind has no use for it.
        if not self._choices.get("columns"):
            self._layouts = [contents.layout for contents in found]
        return found

    def _contents(self, layout: Layout, stated: Stated, currency: OneCurrency) -> Contents:
        if not _has_names(layout):
            doubt = say("This sheet is left out, as no column is headed Name or Player.")
            return Contents(layout, None, [], [_top(layout).says(doubt)])
        reader = SheetReader(layout, stated)
        entries = list(reader.entries())
        _must_be_in(currency, reader.layout, entries)
        doubts = [*layout_doubts(layout, HEADINGS, self._choices), *_vague_headings(reader.layout), *reader.warnings]
        return Contents(reader.layout, reader.kind, entries, [*doubts, *_unlabelled_total(entries)])


def _top(layout: Layout) -> Spot:
    return Spot(layout.sheet.name, layout.header.line or layout.sheet.rows[0].line)


def _has_names(layout: Layout) -> bool:
    """Tell whether a sheet has a column of names. Under Status, "member" is a status and no heading."""
    if field_of(layout.heading("name")) == "pair":  # which more often holds numbers
        return any(re.search(r"[^\W\d]{3}", str(layout.cells(row).get("name", ""))) for row in layout.rows()[:1])
    above = [row.cells for row in layout.sheet.rows[:1] if row.line < layout.header.line]
    is_status = field_of(layout.heading("name")) == "member" and any("status" in HEADINGS.read(row) for row in above)
    return not layout.columns.keys().isdisjoint(NAMING) and not is_status


def _must_be_in(currency: OneCurrency, layout: Layout, entries: Sequence[Entry]) -> None:
    with at(_top(layout)):
        currency.must_fit_heading(f"{layout.heading('balance')} {layout.heading('owes')}")
    for entry in entries:
        for unit, _, sign in entry.balances:
            with at(entry.spot):
                currency.must_fit(sign)
                currency.must_fit(entry.texts.get("currency", "") if unit == CASH else "")


def _vague_headings(layout: Layout) -> Iterator[Sentence]:
    """Say what was made of a heading such as Amount or Rank, which means different things on different sheets."""
    for index, cell in enumerate(() if layout.is_stated else layout.header.cells):
        field, column = field_of(str(cell)), quoted(str(cell))
        if (field in ("amount", "rank") or _WEIGHTY.fullmatch(words(cell))) and index not in layout.columns.values():
            doubt = say(
                "{column} is not read, as its meaning is unclear. To read it, choose the columns.", column=column
            )
            yield _top(layout).says(doubt)
        elif field == "amount":
            yield _top(layout).says(say("{column} is read as what the club owes each player.", column=column))


def _unlabelled_total(entries: Sequence[Entry]) -> Iterator[Sentence]:
    """Warn of a row near the end that is the sum of those above it, under a label that we do not know."""
    figures = [(entry.figures.points or 0) + (entry.figures.chips or 0) + _balance(entry) for entry in entries]
    for index in range(len(entries))[-LAST_ROWS:]:
        if sum(map(bool, figures[:index])) > 1 and figures[index] == sum(figures[:index]) != 0:
            name = quoted(entries[index].name)
            doubt = say("{name} has the sum of the rows above. If it is a total, delete the row.", name=name)
            yield entries[index].spot.says(doubt)


def _balance(entry: Entry) -> Decimal:
    return sum((amount for _, amount, _ in entry.balances), Decimal())
