"""Importing a roster, past results and opening balances: all of a file or none, and nothing twice."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from events.books.projections import CASH
from events.refusal import Refusal
from events.roster.players import current_id, merged_ids
from events.roster.projections import PLACEHOLDER, Player
from events.wording import quoted
from service.formats.sheets.dates import DATE_ORDERS
from service.formats.sheets.entries import BALANCES, RESULTS, ROSTER, Contents, Entry, Sitting, Stated
from service.formats.sheets.figures import whole_number
from service.formats.sheets.grid import at
from service.formats.sheets.reading import read_spreadsheet
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.posting import open_balance, opening_balance
from service.usecases.callers import ADMIN, DIRECTOR, TREASURER
from service.usecases.club.settings import club_settings
from service.usecases.context import Context, Progress, command, no_progress, query, settle_decisions
from service.usecases.files.past_results import PastResults
from service.usecases.files.replies import ImportReport, Lookalike, SheetSummary, SheetTally
from service.usecases.roster.names import NameIndex, PlayerNames
from service.usecases.roster.roster import enrol

ROLES = {ROSTER: (ADMIN, DIRECTOR, TREASURER), RESULTS: (DIRECTOR,), BALANCES: (TREASURER,)}
MOST_COMPARED_NAMES = 50


def import_spreadsheet(
    context: Context,
    data: bytes,
    *,
    date: datetime.date | None = None,
    date_order: str | None = None,
    game: str | None = None,
    encoding: str | None = None,
    replace: bool = False,
    progress: Progress = no_progress,
) -> ImportReport:
    """Import every sheet of a spreadsheet.

    `date` and `game` serve rows that have none. With `replace`, a table imported before takes the file's figures.
    """
    context.caller.must_have(*ROLES[ROSTER])
    if date_order not in (None, *DATE_ORDERS):
        raise Refusal("bad_date_order", "The order of dates is dmy or mdy.").adding(field="date_order")
    # Read before the club's head is taken, so that a bad file never holds up the tables.
    sheets = read_spreadsheet(data, Stated(date, game, date_order), encoding)
    for sheet in sheets:
        if sheet.kind:
            context.caller.must_have(*ROLES[sheet.kind])
    # Rosters go first, since they say who is a guest.
    entries = [entry for sheet in sorted(sheets, key=lambda sheet: sheet.kind != ROSTER) for entry in sheet.entries]
    tally = _store(context, entries, replace, progress)
    # Names join the reply only here, because a command's reply is stored.
    newcomers = [entries[index].name for index in tally["newcomers"]]
    lookalikes = _lookalikes(context, newcomers[:MOST_COMPARED_NAMES]) if context.dry_run else []
    return ImportReport(
        tables=tally["tables"],
        replaced=tally["replaced"],
        skipped=tally["skipped"],
        nights=tally["nights"],
        balances=tally["balances"],
        events=tally["events"],
        players=newcomers,
        lookalikes=lookalikes,
        sheets=list(map(_described, sheets)),
    )


def _described(sheet: Contents) -> SheetSummary:
    rounded = sum(entry.figures.is_fractional for entry in sheet.entries)
    return SheetSummary(
        name=sheet.sheet, kind=sheet.kind, rows=len(sheet.entries), rounded=rounded, ignored=sheet.ignored
    )


@query(*ROLES[ROSTER])
def _lookalikes(_context: Context, log: Read, newcomers: Iterable[str]) -> list[Lookalike]:
    """List the new names that may be other spellings of people on the roster."""
    index, names = NameIndex(log), PlayerNames(log)
    near = {name: [names[player] for player in index.near(name)] for name in newcomers}
    return [{"name": name, "like": like[:3]} for name, like in near.items() if like]


@command(*ROLES[ROSTER])
def _store(context: Context, log: Write, entries: Sequence[Entry], replace: bool, progress: Progress) -> SheetTally:
    tally = SheetTally(tables=[], replaced=[], skipped=0, nights=[], balances=0, newcomers=[], events=0)
    people, results = _People(context, log, tally), PastResults(context, log, tally, replace=replace)
    sittings: dict[Sitting, dict[str, Entry]] = defaultdict(dict)
    steps = len(entries) + len({entry.sitting for entry in entries if entry.sitting})
    for index, entry in enumerate(entries):
        with at(entry.spot):
            player = people.player(index, entry)
            people.open_balances(player, entry)
            if entry.sitting:
                _seat(sittings[entry.sitting], player, entry)
        progress(index + 1, steps)
    for done, sitting in enumerate(sorted(sittings, key=lambda sitting: sitting.date), start=len(entries) + 1):
        with at(next(iter(sittings[sitting].values())).spot):
            results.add_table(sitting, sittings[sitting])
        progress(done, steps)
    settle_decisions(context, log)
    results.close_past_nights()
    tally["events"] = log.size - log.command
    return tally


def _seat(table: dict[str, Entry], player: str, entry: Entry) -> None:
    if player in table:
        raise Refusal(
            "repeated_player",
            "{player} already has a result at this table, on line {other}. Delete one, or tell the two apart in a "
            "column called Table or Round.",
            player=player,
            other=table[player].spot.line,
        )
    table[player] = entry


class _People:
    """Adds players and opening balances, and counts them in `tally` under `newcomers`, `balances` and `skipped`."""

    def __init__(self, context: Context, log: Write, tally: SheetTally) -> None:
        self._context, self._log, self._tally = context, log, tally
        self._names = NameIndex(log)
        self._balance_lines: dict[tuple[str, str], int] = {}

    def player(self, index: int, entry: Entry) -> str:
        if found := self._known(entry.name):
            self._tally["skipped"] += not (entry.sitting or entry.balances)
            return current_id(self._log, found)
        added = enrol(self._log, entry.name, entry.status)
        self._names.add(entry.name, added)
        self._tally["newcomers"].append(index)
        return added

    def _known(self, name: str) -> str | None:
        """Find a player by name, or by an id written in its place, which is how namesakes are told apart."""
        try:
            found = self._names.find(name)
        except Refusal as refusal:
            raise Refusal(
                "ambiguous_name",
                "More than one player is or was called {name}. Write the right one's id in place of the name: {ids}. "
                "If they are one person, merge them.",
                name=name,
                ids=list(map(quoted, refusal.details["players"])),
            ).adding(**refusal.details) from None
        by_id = None if found else self._log.get(Player, name)
        return by_id.id if by_id and by_id.status != PLACEHOLDER else found

    def open_balances(self, player: str, entry: Entry) -> None:
        log = self._log
        for unit, figure in entry.balances:
            if other := self._balance_lines.get((player, unit)):
                raise Refusal(
                    "repeated_player",
                    "{player} already has a balance, on line {other}. Put the whole balance in one row.",
                    player=player,
                    other=other,
                )
            self._balance_lines[player, unit] = entry.spot.line
            amount = _minor_units(figure, club_settings(log).minor_digits) if unit == CASH else whole_number(figure)
            if amount in [opening_balance(log, known, unit) for known in merged_ids(log, player)]:
                self._tally["skipped"] += 1
            elif open_balance(log, player, unit, amount, self._context.caller.player) is not None:
                self._tally["balances"] += 1


def _minor_units(amount: Decimal, digits: int) -> int:
    minor = amount.scaleb(digits)
    if minor != int(minor):
        raise Refusal(
            "fractional",
            "{value} has more decimals than the club's currency, which has {digits}. Round it.",
            value=str(amount),
            digits=digits,
        )
    return int(minor)
