"""What a sheet says: a roster, past results or opening balances. Its columns tell which."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from events.books.projections import CASH, CHIPS
from events.games.registry import PACKAGES, find_game
from events.refusal import Refusal
from events.roster.projections import GUEST, MEMBER
from events.standings.events import POINTS
from events.texts import clean_name, name_key
from events.wording import quoted
from service.formats.sheets.dates import evident_order, read_date
from service.formats.sheets.figures import evident_mark, read_number, read_place, whole_number, without_percent
from service.formats.sheets.grid import Cell, Sheet, SheetRow, Spot, at, vocabulary, words
from service.formats.sheets.headers import NAMING, Header, as_header, field_of, scale_in

ROSTER, RESULTS, BALANCES = "roster", "results", "balances"
_FIELDS = {
    ROSTER: ("status", "guest"),
    RESULTS: ("status", "guest", "date", "game", "table", "round", "place", "points", "chips"),
    BALANCES: ("status", "guest", "cash", "debt", "chips", "unit"),
}
_TOTALS = vocabulary({"total": "total, totals, sum, subtotal, grand total, totaux, total général, somme, итого, всего"})
_GUESTS = vocabulary({GUEST: "guest, visitor, non member, invité, invitée, visiteur, visiteuse, гость, гостья"})
_YES = vocabulary({"yes": "yes, y, x, true, 1, oui, o, vrai, да, истина"})
_NO = vocabulary({"no": "no, n, false, 0, non, faux, нет, ложь"})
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
_GUARDED = re.compile(r"^'(?=[=+\-@])")  # how our own CSV files keep a name from running as a formula
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|Н/Д|[A-ZА-Я/0]+[!?])")
_TABLE_WORD = re.compile(r"^(?:table|стол|round|тур|no?) ?(?=\d)")


class Stated(NamedTuple):
    """What the person importing says about the file."""

    date: datetime.date | None = None  # for rows with none
    game: str | None = None
    date_order: str | None = None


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

    @property
    def is_fractional(self) -> bool:
        return self.points is not None and self.points != int(self.points)


class Entry(NamedTuple):
    """One row about one player."""

    spot: Spot
    name: str
    status: str
    sitting: Sitting | None = None
    figures: Figures = Figures()
    balances: tuple[tuple[str, Decimal], ...] = ()  # by unit; cash is in major units
    scale: str = POINTS  # what its points measure


class Contents(NamedTuple):
    sheet: str | None
    kind: str | None  # None for a sheet with no header, which is passed over
    entries: list[Entry]
    ignored: list[str]  # the headers of the columns that were not read


def read_entries(sheet: Sheet, header: Header, stated: Stated) -> Contents:
    with at(Spot(sheet.name, header.row.line)):
        reader = _Reader(sheet, header, stated)
    entries = []
    for row in reader.rows:
        spot = Spot(sheet.name, row.line)
        with at(spot):
            if entry := reader.entry(spot, row):
                entries.append(entry)
    used = reader.columns.values()
    ignored = [str(cell) for index, cell in enumerate(header.row.cells) if cell != "" and index not in used]
    return Contents(sheet.name, reader.kind, entries, ignored)


def _kind(fields: set[str], stated: Stated) -> str:
    played = fields & {"game", "table", "round"}
    if fields & {"cash", "debt"} and not (played or fields & {"points", "place"}):
        return BALANCES
    if fields & {"points", "place"} or ("chips" in fields and (played or "date" in fields or stated.game)):
        return RESULTS
    if fields & {"table", "round"} or fields >= {"game", "date"} or fields & {"cash", "debt"}:
        raise Refusal("missing_column", "Results need a column called Points, Chips or Place.")
    return BALANCES if "chips" in fields else ROSTER


def _name_fields(fields: set[str]) -> tuple[str, ...]:
    """Choose the columns that make up a player's name.

    In French "Nom" may be the family name, and in Russian "Имя" the given one.
    """
    ways = (("player",), ("first", "last"), ("first", "name"), ("name", "last"), *((field,) for field in NAMING))
    return next(way for way in ways if fields.issuperset(way))


class _Reader:
    def __init__(self, sheet: Sheet, header: Header, stated: Stated) -> None:
        fields = set(header.columns)
        self.kind, self._naming = _kind(fields, stated), _name_fields(fields)
        wanted = {*self._naming, *_FIELDS[self.kind], "member"}
        self.columns = {field: index for field, index in header.columns.items() if field in wanted}
        for field in sorted(wanted.intersection(header.repeated)):
            both = [quoted(cell) for cell in header.row.cells if field_of(cell) == field]
            raise Refusal("repeated_column", "These columns mean the same: {names}. Rename all but one.", names=both)
        self._sheet, self._header, self._stated = sheet, header, stated
        self.rows = [row for row in sheet.rows if row.line > header.row.line]
        self._order = stated.date_order or evident_order(dict.fromkeys(self._column("date")))
        self._mark = evident_mark(map(without_percent, set(self._column("points", "chips", "cash", "debt"))))
        self._scale = scale_in(header)
        self._above: dict[str, Cell] = {}
        self._has_tables: dict[tuple[datetime.date, str], bool] = {}
        self._named: dict[str, SheetRow] = {}

    def entry(self, spot: Spot, row: SheetRow) -> Entry | None:
        cells = {field: row.cells[index] for field, index in self.columns.items() if index < len(row.cells)}
        cells = {field: cell for field, cell in cells.items() if cell != ""}
        name = _GUARDED.sub("", " ".join(str(cells[field]) for field in self._naming if field in cells))
        if self._is_furniture(row, name):
            return None
        if self._sheet.separator and any(row.cells[len(self._header.row.cells) :]):
            raise Refusal(
                "extra_cells", "This row has more cells than the header. Put quotes round any cell with the separator."
            )
        self._carry_down(cells)
        if not name and cells.keys() <= {"date", "game", "table", "round"}:
            return None
        if not any(map(str.isalnum, name)) or _SPREADSHEET_ERROR.fullmatch(name):
            raise Refusal("no_name", "This row names no player. Add the name, or delete the row.")
        entry = Entry(spot, clean_name(name, "player"), self._status(cells))
        if self.kind == RESULTS:
            return entry._replace(sitting=self._sitting(), figures=self._figures(cells), scale=self._scale)
        if self.kind == BALANCES:
            return entry._replace(balances=tuple(self._balances(cells)))
        return entry if self._is_first_mention(row, entry.name) else None

    def _column(self, *fields: str) -> list[Cell]:
        indexes = [self.columns[field] for field in fields if field in self.columns]
        return [row.cells[index] for row in self.rows for index in indexes if index < len(row.cells)]

    def _is_furniture(self, row: SheetRow, name: str) -> bool:
        """Tell whether a row is a line of totals or a repeat of the header."""
        first = next(cell for cell in row.cells if cell != "")
        if _keyword(name or first) in _TOTALS:
            return True
        index = self.columns[self._naming[0]]
        if index >= len(row.cells) or _field(row.cells[index]) not in NAMING:
            return False
        if len(again := as_header(row).columns) > 1 and again != self._header.columns:
            raise Refusal("second_header", "A table with other columns starts here. Move it to a sheet of its own.")
        return len(again) == len(self._header.columns)

    def _carry_down(self, cells: dict[str, Cell]) -> None:
        """Remember a row's date, game and table for blank or merged cells below.

        A new date or game starts new tables.
        """
        if any(cells.get(field, self._above.get(field)) != self._above.get(field) for field in ("date", "game")):
            self._above.pop("table", None)
            self._above.pop("round", None)
        self._above |= {field: cells[field] for field in Sitting._fields if field in cells}

    def _sitting(self) -> Sitting:
        above, stated = self._above, self._stated
        date = _date(above["date"], self._order) if "date" in above else stated.date
        if date is None:
            raise Refusal("no_date", "This result has no date. Add a column called Date, or give `--date`.")
        game = str(above.get("game", stated.game or ""))
        if not game:
            raise Refusal("no_game", "This result has no game. Add a column called Game, or give `--game`.")
        table, round_ = (_label(above.get(field, "")) for field in ("table", "round"))
        game = find_game(_GAMES.get(_keyword(game), game)).name
        if self._has_tables.setdefault((date, game), bool(table)) != bool(table):
            raise Refusal("no_table", "Some rows of this date name a table and some do not. Fill in the blank ones.")
        return Sitting(date, game, table, round_)

    def _figures(self, cells: dict[str, Cell]) -> Figures:
        place = read_place(cells["place"]) if "place" in cells else None
        points = self._number(without_percent(cells["points"])) if "points" in cells else None
        chips = whole_number(self._number(cells["chips"])) if "chips" in cells else None
        if (place, points, chips) == (None, None, None):
            raise Refusal("no_result", "This row has no points, chips or place. Add one, or delete the row.")
        return Figures(place, points, chips)

    def _balances(self, cells: dict[str, Cell]) -> Iterator[tuple[str, Decimal]]:
        if "chips" in cells:
            yield CHIPS, self._number(cells["chips"])
        if cells.keys() & {"cash", "debt"}:
            unit = _UNITS.get(_keyword(cells.get("unit", CASH)))
            if unit is None:
                raise Refusal("bad_unit", "{unit} is neither chips nor cash.", unit=quoted(str(cells["unit"])))
            yield unit, self._number(cells.get("cash", "0")) - self._number(cells.get("debt", "0"))

    def _number(self, cell: Cell) -> Decimal:
        return read_number(cell, self._mark, self._sheet.separator)

    def _status(self, cells: dict[str, Cell]) -> str:
        said = {field: _keyword(cells.get(field, "")) for field in ("status", "guest", "member")}
        is_guest = said["status"] in _GUESTS or said["guest"] in _GUESTS or said["guest"] in _YES
        return GUEST if is_guest or ("member" not in self._naming and said["member"] in _NO) else MEMBER

    def _is_first_mention(self, row: SheetRow, name: str) -> bool:
        """Tell whether a name is new. The same name with other details is refused, since it may be two people."""
        first = self._named.setdefault(name_key(name), row)
        if first is not row and list(map(words, first.cells)) != list(map(words, row.cells)):
            raise Refusal(
                "repeated_name",
                "{name} is also on line {other}. If they are two people, make the names differ; if not, delete one.",
                name=quoted(name),
                other=first.line,
            )
        return first is row


def _label(cell: Cell) -> str:
    """Normalise a table's or round's label. Saving a file again may turn 1, 01, 1.0 and "Table 1" into each other."""
    if _SPREADSHEET_ERROR.fullmatch(str(cell)) or _keyword(cell) in ("nan", "n a"):
        raise Refusal("no_table", "{value} is not the name or number of a table or round.", value=quoted(cell))
    with suppress(Refusal):
        return f"{read_number(_TABLE_WORD.sub('', _keyword(cell)) if str(cell)[:1].isalpha() else cell).normalize():f}"
    return _keyword(cell)


# The same few dates and keywords fill thousands of rows.
_keyword, _field, _date = lru_cache(4096)(words), lru_cache(4096)(field_of), lru_cache(4096)(read_date)
