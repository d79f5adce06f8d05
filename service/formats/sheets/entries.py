"""What a sheet says: a roster, past results or opening balances. Its columns tell which."""

import datetime
import re
from collections.abc import Iterator, Set
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from events.books.projections import CASH, CHIPS
from events.games.registry import PACKAGES, find_game
from events.refusal import Refusal
from events.standings.events import POINTS
from events.texts import clean_name
from events.wording import Sentence, quoted, say
from service.formats.sheets.columns import Layout
from service.formats.sheets.figures import Numbers, whole_number
from service.formats.sheets.grid import Cell, SheetRow, Spot, at, extra_cells, vocabulary, words
from service.formats.sheets.headers import CONTACT, HEADINGS, NAMING, SCORES, field_of
from service.formats.stated_dates import evident_order, read_date, serial_date

ROSTER, RESULTS, BALANCES = "roster", "results", "balances"
_FIELDS = {
    ROSTER: (*NAMING, "status", "guest", "member", *CONTACT),  # every kind may have these
    RESULTS: ("partner", "date", "game", "table", "round", "place", "chips"),
    BALANCES: ("balance", "owes", "chips", "unit", "currency"),
}
_UNITS = vocabulary({CHIPS: "chips, chip, jetons, фишки", CASH: "cash, money, espèces, argent, деньги, наличные"})
_GAMES = vocabulary(
    {
        "bridge": "rubber, rubber bridge, bridge rubber, duplicate, duplicate bridge, bridge duplicate, "
        "contract bridge, chicago, бридж",
        "picket": "piquet, пикет",
        "card-lotto": "lotto, loto, loto de cartes, лото, карточное лото",
        "shif-shof-shum": "шиф-шоф-шум",
    }
) | vocabulary({name: f"{name}, {name.replace('-', '')}" for name in PACKAGES})
_TOTAL = re.compile(
    r"\b(?:(?:sub)?totals?|totaux|итого?|всего)\b|^(?:net|count|mean|overall|all players)$"
    r"|^(?:sum|somme|сумма|average|moyenne|среднее|balance|solde|outstanding|owed)(?:$| (?:of|to|by|owed|due?|des?)\b)"
)
# What stands for no figure, as `words` gives it. A dash is the empty string.
_NOTHING = re.compile(r"|abs\w*|n a|dn[ps]|away|bye|excusee?|не (?:играла?|была?)|отсутств\w*")
_GUARDED = re.compile(r"^'(?=[=+\-@])")  # how our own CSV files keep a text from running as a formula
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|Н/Д|[A-ZА-Я/0]+[!?])")
_TABLE_WORD = re.compile(r"^(?:table|стол|round|тур|no?) ?(?=\d)")
_keyword = lru_cache(4096, typed=True)(words)  # the same few cells fill thousands of rows


class Stated(NamedTuple):
    """What the person importing, and the club's settings, say about the file."""

    date: datetime.date | None = None  # for rows with none
    game: str | None = None
    date_order: str | None = None
    zone: datetime.tzinfo | None = None
    minor_digits: int = 2


class Sitting(NamedTuple):
    """The table that a result belongs to."""

    date: datetime.date
    game: str
    table: str
    round: str


class Figures(NamedTuple):
    place: int | None = None
    points: Decimal | None = None  # as written, decimals and all
    chips: int | None = None


class Entry(NamedTuple):
    """One row, about one player or one pair."""

    spot: Spot
    name: str
    texts: dict[str, str]  # its cells by field, without those that hold a dash or the like
    sitting: Sitting | None = None
    figures: Figures = Figures()
    balances: tuple[tuple[str, Decimal, str], ...] = ()  # unit, amount in major units, and currency sign
    scale: str = POINTS  # what its points measure


class SheetReader:
    """Reads a sheet's entries. Whatever it leaves out or is not sure of goes into `warnings`."""

    def __init__(self, layout: Layout, stated: Stated) -> None:
        self._stated, self._spot = stated, Spot(layout.sheet.name, layout.header.line)
        self._scale = next((field for field in SCORES if field in layout.columns), POINTS)
        with at(self._spot):
            self.kind = _kind(layout.columns.keys(), stated)
            self.layout = _narrowed(layout, {*_FIELDS[ROSTER], *_FIELDS[self.kind], self._scale})
        self.warnings: list[Sentence] = []
        self._rows = [(row, self.layout.cells(row)) for row in layout.rows()]
        orders = map(evident_order, dict.fromkeys(str(cells.get("date", "")) for _, cells in self._rows))
        self._order = stated.date_order or next(filter(None, orders), None)
        figures = (cells.get(field, "") for _, cells in self._rows for field in (*SCORES, "chips", "balance", "owes"))
        self._numbers = Numbers(figures, layout.sheet.separator, self._warn)
        self._above: dict[str, Cell] = {}
        self._has_tables: dict[tuple[datetime.date, str], bool] = {}

    def entries(self) -> Iterator[Entry]:
        for row, cells in self._rows:
            self._spot = Spot(self._spot.sheet, row.line)
            with at(self._spot):
                if entry := self._entry(row, cells):
                    yield entry

    def _warn(self, cause: Sentence) -> None:
        self.warnings.append(self._spot.says(cause))

    def _entry(self, row: SheetRow, cells: dict[str, Cell]) -> Entry | None:
        name = _GUARDED.sub("", " ".join(str(cells[field]) for field in NAMING if field in cells))
        if _TOTAL.search(words(label := name or str(next(cell for cell in row.cells if cell != "")))):
            self._warn(say("{label} is taken for a total, and is left out.", label=quoted(label)))
            return None
        if self._repeats_header(row, cells):
            return None
        # Blank and merged cells take the date, game and table from above. A new date or game starts new tables.
        if any(cells.get(field, self._above.get(field)) != self._above.get(field) for field in ("date", "game")):
            self._above |= {"table": "", "round": ""}
        self._above |= {field: cells[field] for field in Sitting._fields if field in cells}
        if cells.keys() <= set(Sitting._fields):
            if not cells:
                self._warn(say("{label} is left out, as its row names no player.", label=quoted(label)))
            return None
        if not any(map(str.isalnum, name)) or _SPREADSHEET_ERROR.fullmatch(name):
            raise Refusal("no_name", "This row names no player. Add the name, or delete the row.")
        said = {key: cell for key, cell in cells.items() if key == "guest" or not _NOTHING.fullmatch(_keyword(cell))}
        entry = Entry(self._spot, clean_name(name, "player"), {key: _GUARDED.sub("", str(said[key])) for key in said})
        if self.kind != RESULTS:
            return entry._replace(balances=tuple(self._balances(cells)))
        if self._is_absent(name, cells, said):
            return None
        return entry._replace(sitting=self._sitting(), figures=self._figures(cells), scale=self._scale)

    def _is_absent(self, name: str, cells: dict[str, Cell], said: dict[str, Cell]) -> bool:
        """Tell whether a result has only dashes, or dashes and zeros. `said` is its cells without the dashes."""
        if cells.keys().isdisjoint(measures := ("place", self._scale, "chips")):
            raise Refusal("no_result", "This row has no points, chips or place. Add one, or delete the row.")
        dashes = [field for field in measures if field in cells and field not in said]
        if dashes and all(str(said.get(field, 0)) == "0" for field in measures):
            self._warn(say("{name} is taken to be absent, and gets no result.", name=quoted(name)))
            return True
        if dashes[:1] == ["place"]:
            raise Refusal("bad_number", "{value} is not a number.", value=quoted(cells["place"]))
        if self._scale in dashes:
            self._warn(say("{value} is read as {number}.", value=quoted(cells[self._scale]), number="0"))
        return False

    def _repeats_header(self, row: SheetRow, cells: dict[str, Cell]) -> bool:
        """Tell whether a row is the header once more. Refuse one that does not fit the header."""
        header = self.layout.header.cells
        if header and any(field_of(str(cells[field])) for field in NAMING if field in cells):
            if (again := HEADINGS.read(row.cells)) == HEADINGS.read(header):
                return True
            if len(again) > 1 and not self.layout.is_stated:
                raise Refusal("second_header", "A table with other columns starts here. Move it to a sheet of its own.")
        if header and self.layout.sheet.separator and any(row.cells[len(header) :]):
            raise extra_cells()
        return False

    def _sitting(self) -> Sitting:
        above, stated = self._above, self._stated
        if not (date := self._date(str(above["date"])) if "date" in above else stated.date):
            raise Refusal("no_date", "This is read as a result, and has no date. Give `--date`, or other `--columns`.")
        if not (game := str(above.get("game", stated.game or ""))):
            raise Refusal("no_game", "This result has no game. Add a column called Game, or give `--game`.")
        table, round_ = (self._label(above.get(field, "")) for field in ("table", "round"))
        game = find_game(_GAMES.get(_keyword(game), game)).name
        if self._has_tables.setdefault((date, game), bool(table)) != bool(table):
            raise Refusal("no_table", "Some rows of this date name a table and some do not. Fill in the blank ones.")
        return Sitting(date, game, table, round_)

    def _date(self, text: str) -> datetime.date:
        if serial := serial_date(text):
            return serial
        if (date := read_date(text, self._order, self._stated.zone)) != read_date(text, self._order):
            self._warn(say("{value} was on {date} in the club's time zone.", value=quoted(text), date=str(date)))
        return date

    def _label(self, cell: Cell) -> str:
        """Normalise a table's or round's label. Saving again may turn 1, 01, 1.0 and "Table 1" into each other."""
        if _SPREADSHEET_ERROR.fullmatch(str(cell)) or _keyword(cell) in ("nan", "n a"):
            raise Refusal("no_table", "{value} is not the name or number of a table or round.", value=quoted(cell))
        with suppress(Refusal):
            number = self._numbers.read(_TABLE_WORD.sub("", _keyword(cell)) if str(cell)[:1].isalpha() else cell)
            return f"{number.normalize():f}"
        return _keyword(cell)

    def _figures(self, cells: dict[str, Cell]) -> Figures:
        numbers, score = self._numbers, cells.get(self._scale)
        return Figures(
            numbers.place(cells["place"]) if "place" in cells else None,
            None if score is None else numbers.read(score.removesuffix("%") if isinstance(score, str) else score),
            whole_number(numbers.read(cells["chips"])) if "chips" in cells else None,
        )

    def _balances(self, cells: dict[str, Cell]) -> Iterator[tuple[str, Decimal, str]]:
        if "chips" in cells:
            yield CHIPS, self._numbers.read(cells["chips"]), ""
        if cells.keys() & {"balance", "owes"}:
            if not (unit := _UNITS.get(_keyword(cells.get("unit", CASH)))):
                raise Refusal("bad_unit", "{unit} is neither chips nor cash.", unit=quoted(str(cells["unit"])))
            digits = self._stated.minor_digits if unit == CASH else 0
            credit, debt = (self._numbers.amount(cells.get(field, "0"), digits) for field in ("balance", "owes"))
            yield unit, credit[0] - debt[0], credit[1] or debt[1]


def _kind(fields: Set[str], stated: Stated) -> str:
    """Tell from a sheet's columns whether it is a roster, results or balances."""
    played, money = fields & {"game", "table", "round"}, fields & {"balance", "owes"}
    if fields & {"place", *SCORES}:
        return RESULTS
    if money and not played:
        return BALANCES
    if "chips" in fields:
        return RESULTS if played or "date" in fields or stated.game else BALANCES
    if fields & {"table", "round"} or fields >= {"game", "date"} or money:
        raise Refusal("missing_column", "Results need a column called Points, Chips or Place.")
    return ROSTER


def _narrowed(layout: Layout, wanted: Set[str]) -> Layout:
    """Keep only the columns that are wanted. Refuse if the header has one of them twice."""
    columns = {field: index for field, index in layout.columns.items() if field in wanted}
    for field in () if layout.is_stated else sorted(columns.keys() - set(CONTACT)):
        same = [quoted(cell) for cell in layout.header.cells if field_of(str(cell)) == field_of(layout.heading(field))]
        if len(same) > 1:
            raise Refusal("repeated_column", "These columns mean the same: {names}. Rename all but one.", names=same)
    return layout._replace(columns=columns)
