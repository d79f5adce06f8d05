"""Importing a roster, past results and opening balances: all of a file or none, and nothing twice."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, Unpack

from events.books.projections import CASH
from events.refusal import Refusal
from events.roster.players import merged_ids
from events.wording import Sentence, quoted, say
from service.formats.sheets.entries import BALANCES, RESULTS, ROSTER, Entry, Sitting, Stated
from service.formats.sheets.figures import whole_number
from service.formats.sheets.grid import at
from service.formats.stated_dates import DATE_ORDERS
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.posting import open_balance, opening_balance
from service.usecases.callers import ADMIN, DIRECTOR, TREASURER
from service.usecases.club.settings import club_settings, club_today
from service.usecases.context import Context, Progress, command, no_progress, query, settle_decisions
from service.usecases.files.choices import Choices
from service.usecases.files.landing import ChosenNight, Landing, chosen_night, club_zone
from service.usecases.files.past_results import PastResults, is_fractional
from service.usecases.files.previewing import SHOWN_ROWS, encoding_in, shown_row
from service.usecases.files.replies import ImportReport, Lookalike, Preview, SheetSummary, SheetTally, ShownRow
from service.usecases.files.sheet_contents import Contents, Spreadsheet
from service.usecases.files.sheet_people import NOTES, People, Person, names_in, people_in
from service.usecases.roster.names import NameIndex, PlayerNames

ROLES = {ROSTER: (ADMIN, DIRECTOR, TREASURER), RESULTS: (DIRECTOR,), BALANCES: (TREASURER,)}
MOST_COMPARED_NAMES = 50
MOST_ALIKE_WARNINGS = 100


class _Club(NamedTuple):
    """What a sheet's reading depends on."""

    stated: Stated
    currency: str | None
    night: ChosenNight | None


def import_spreadsheet(
    context: Context,
    data: bytes,
    date: datetime.date | None = None,
    progress: Progress = no_progress,
    **choices: Unpack[Choices],
) -> ImportReport:
    """Import a spreadsheet. `date` serves results that have none.

    A dry run's reply has a `preview`, and so has its refusal, so that a person can choose other columns.
    """
    club = _club(context, date, choices)
    # Read before the club's head is taken, so that a bad file never holds up the tables.
    file = Spreadsheet(data, choices)

    def preview(nights: list[str], rows: list[ShownRow]) -> Preview:
        encoding = encoding_in(data, choices)
        return Preview(encoding=encoding, nights=nights, rows=rows, sheet_names=file.names, sheets=file.outlines())

    try:
        reply, nights, rows = _import(context, file.read(club.stated, club.currency), club, choices, progress)
    except Refusal as refusal:
        if context.dry_run:
            refusal.adding(preview=preview([], []))
        raise
    if context.dry_run:
        reply["preview"] = preview(nights, rows)
    return reply


@query(*ROLES[ROSTER])
def _club(_context: Context, log: Read, date: datetime.date | None, choices: Choices) -> _Club:
    if choices.get("date_order") not in (None, *DATE_ORDERS):
        raise Refusal("bad_date_order", "The order of dates is dmy or mdy.").adding(field="date_order")
    settings, night = club_settings(log), chosen_night(log, choices.get("night"))
    date = night.date if night else date
    stated = Stated(date, choices.get("game"), choices.get("date_order"), club_zone(log), settings.minor_digits)
    return _Club(stated, settings.currency, night)


def _import(
    context: Context, sheets: Sequence[Contents], club: _Club, choices: Choices, progress: Progress
) -> tuple[ImportReport, list[str], list[ShownRow]]:
    """Store what was read. Give the reply, the dates of the nights that it went on, and its first rows."""
    for sheet in sheets:
        if sheet.kind:
            context.caller.must_have(*ROLES[sheet.kind])
    # Rosters go first, since they say who is a guest.
    entries = [entry for sheet in sorted(sheets, key=lambda sheet: sheet.kind != ROSTER) for entry in sheet.entries]
    warnings = [warning for sheet in sheets for warning in sheet.warnings]
    pairs = {entry.name for entry in entries if entry.sitting and len(names_in(entry.name)) > 1}
    people = list(people_in(entries, pairs and _on_roster(context, pairs), warnings))
    tally = _store(context, people, club, choices.get("replace", False), progress)
    # Names join the reply only here, because a command's reply is stored.
    newcomers = [people[index].name for index in tally["newcomers"]]
    reply = ImportReport(
        tables=tally["tables"],
        replaced=tally["replaced"],
        skipped=tally["skipped"],
        nights=tally["nights"],
        balances=tally["balances"],
        contacts=tally.get("contacts", 0),  # a reply that the first release stored has neither this nor what follows
        events=tally["events"],
        players=newcomers,
        lookalikes=_lookalikes(context, newcomers[:MOST_COMPARED_NAMES]) if context.dry_run else [],
        sheets=list(map(_described, sheets)),
    )
    warnings += [_noted(people[note["person"]], note["rule"], note["player"]) for note in tally.get("notes", [])]
    if worded := _worded(context, warnings) + tally.get("warnings", []):
        reply["warnings"] = worded
    return reply, tally.get("dates", []), list(_first_rows(people, club.night)) if context.dry_run else []


def _described(sheet: Contents) -> SheetSummary:
    rounded = sum(is_fractional(entry.figures) for entry in sheet.entries)
    return SheetSummary(
        name=sheet.layout.sheet.name, kind=sheet.kind, rows=len(sheet.entries), rounded=rounded, ignored=sheet.ignored()
    )


def _noted(person: Person, rule: str, player: str) -> Sentence:
    return person.entry.spot.says(NOTES[rule]._replace(facts={"name": quoted(person.name), "player": player}))


@query(*ROLES[ROSTER])
def _worded(context: Context, log: Read, warnings: Iterable[Sentence]) -> list[str]:
    """Put warnings into words. Past a number of one kind, the rest are only counted."""
    names, kinds, shown = PlayerNames(log), Counter[str](), []
    for warning in warnings:
        kinds[kind := warning.facts["cause"].template] += 1
        if kinds[kind] <= MOST_ALIKE_WARNINGS:
            shown.append(warning)
    if more := kinds.total() - len(shown):
        shown.append(say("Further warnings of these kinds: {count}.", count=more))
    return [warning.render(names, context.translate) for warning in shown]


def _first_rows(people: Iterable[Person], night: ChosenNight | None) -> Iterator[ShownRow]:
    """Show the first players of each sheet as they were understood."""
    shown = Counter[str | None]()
    for person in people:
        entry = person.entry
        shown[entry.spot.sheet] += 1
        if shown[entry.spot.sheet] > SHOWN_ROWS:
            continue
        values: dict[str, object] = {"name": person.name, "status": person.status, **person.contact._asdict()}
        if sitting := entry.sitting:
            values |= sitting._replace(date=night.date if night else sitting.date)._asdict()
            values |= {"place": entry.figures.place, entry.scale: entry.figures.points, "chips": entry.figures.chips}
        values |= {"balance" if unit == CASH else "chips": amount for unit, amount, _ in entry.balances}
        yield shown_row(entry.spot, values)


@query(*ROLES[ROSTER])
def _on_roster(_context: Context, log: Read, names: Iterable[str]) -> set[str]:
    return set(filter(NameIndex(log).called, names))


@query(*ROLES[ROSTER])
def _lookalikes(_context: Context, log: Read, newcomers: Iterable[str]) -> list[Lookalike]:
    """List the new names that may be other spellings of people on the roster."""
    index, names = NameIndex(log), PlayerNames(log)
    near = {name: [names[player] for player in index.near(name)] for name in newcomers}
    return [{"name": name, "like": like[:3]} for name, like in near.items() if like]


@command(*ROLES[ROSTER])
def _store(
    context: Context, log: Write, people: Sequence[Person], club: _Club, replace: bool, progress: Progress
) -> SheetTally:
    tally = SheetTally(
        tables=[], replaced=[], skipped=0, nights=[], balances=0, contacts=0, newcomers=[], events=0, notes=[]
    )
    landing = Landing(club.night, None, club_today(context, log))
    roster, results = People(log, people, tally), PastResults(context, log, tally, landing, replace=replace)
    balances = _Balances(context, log, tally)
    sittings: dict[Sitting, dict[str, Entry]] = defaultdict(dict)
    steps = len(people) + len({person.entry.sitting for person in people} - {None})
    for index, person in enumerate(people):
        with at(person.entry.spot):
            player = roster.player(index, person)
            balances.open(player, person.entry)
            if person.entry.sitting:
                _seat(sittings[person.entry.sitting], player, person.entry)
        progress(index + 1, steps)
    for done, sitting in enumerate(sorted(sittings, key=lambda sitting: sitting.date), start=len(people) + 1):
        with at(next(iter(sittings[sitting].values())).spot):
            results.add_table(sitting, sittings[sitting])
        progress(done, steps)
    settle_decisions(context, log)
    results.close_past_nights()
    tally["events"], tally["dates"] = log.size - log.command, landing.dates()
    tally["warnings"] = [warning.render(translate=context.translate) for warning in landing.warnings]
    return tally


def _seat(table: dict[str, Entry], player: str, entry: Entry) -> None:
    """Give a player their result at a table. A sheet with a column of partners may list each pair both ways round."""
    if player not in table:
        table[player] = entry
    elif table[player] is entry or "partner" not in entry.texts or table[player].figures != entry.figures:
        raise Refusal(
            "repeated_player",
            "{player} already has a result at this table, on line {other}. Delete one, or tell the two apart in a "
            "column called Table or Round.",
            player=player,
            other=table[player].spot.line,
        )


class _Balances:
    """Books opening balances, and counts them in `tally` under `balances` and `skipped`."""

    def __init__(self, context: Context, log: Write, tally: SheetTally) -> None:
        self._context, self._log, self._tally = context, log, tally
        self._lines: dict[tuple[str, str], int] = {}

    def open(self, player: str, entry: Entry) -> None:
        log = self._log
        for unit, figure, _ in entry.balances:
            if other := self._lines.get((player, unit)):
                raise Refusal(
                    "repeated_player",
                    "{player} already has a balance, on line {other}. Put the whole balance in one row.",
                    player=player,
                    other=other,
                )
            self._lines[player, unit] = entry.spot.line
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
