"""The roster, and standings, statements and the ledger with their totals, as CSV and xlsx."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import IO, Final, NamedTuple

from events.books.projections import CASH, CHIPS, owner
from events.roster.projections import GUEST, MEMBER, Player
from events.standings.season_table import COUNTED, DROPPED, in_decimals
from events.standings.standings import StandingRow
from events.texts import number_key
from events.wording import Sentence, say
from service.formats.sheets.writing import Rows, Value, write_csv, write_xlsx
from service.storage.read import Read
from service.usecases.books.dating import current_account
from service.usecases.books.ledger import account_holder, all_entries, all_statement_lines, describe_entry
from service.usecases.books.replies import EntryFacts
from service.usecases.callers import AUDITOR, PLAYER, STAFF, TREASURER
from service.usecases.club.settings import club_settings
from service.usecases.context import Context, Progress, query
from service.usecases.duplicate.running_scores import must_have_no_running_scores
from service.usecases.files.export import Export, Selection
from service.usecases.roster.contacts import Contact, all_contacts
from service.usecases.roster.names import NAMELESS, PlayerNames, by_name
from service.usecases.roster.roster import describe
from service.usecases.standings.replies import SeasonRow
from service.usecases.standings.standings import chosen_standings, season_standings_after

Writer = Callable[[IO[bytes], str, Sequence[str], Rows], None]

TOTAL = say("Total")
FORMATS: dict[str, tuple[Writer, str]] = {
    "csv": (write_csv, "text/csv"),
    "xlsx": (write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}

_SUMS: Final = ("tables", "wins", "margin", "points", "chips")


class Report(NamedTuple):
    title: Sentence
    header: Sequence[Sentence]
    rows: Rows


class Source:
    """What one export reads from, and how it words names, sentences and cash."""

    def __init__(self, context: Context, log: Read, selection: Selection, progress: Progress) -> None:
        self.context, self.log, self.selection, self.progress = context, log, selection, progress
        self.names = PlayerNames(log)
        self.total = self.words(TOTAL)
        self._digits = club_settings(log).minor_digits

    def words(self, sentence: Sentence) -> str:
        return sentence.render(translate=self.context.translate)

    def cash(self, minor_units: int) -> Decimal:
        return Decimal(minor_units).scaleb(-self._digits)


def _roster(source: Source) -> Report:
    header = [say("Name"), say("Status"), say("Federation number"), say("Email"), say("Phone")]
    return Report(say("Roster"), header, _roster_rows(source))


def _roster_rows(source: Source) -> Iterator[list[Value]]:
    """List the roster in the form that an import reads. A namesake has a label only if no number tells them apart."""
    log, statuses = source.log, {MEMBER: say("Member"), GUEST: say("Guest")}
    players = {player.id: player for status in statuses for player in log.find(Player, status=status, merged_into=None)}
    contacts = all_contacts(log)
    holders = Counter(filter(None, (number_key(contact.number) for contact in contacts.values())))
    for entry in by_name(describe(log, list(players.values()))):
        contact = contacts.get(entry["id"], Contact())
        if entry["name"] != NAMELESS:
            name = log.text(players[entry["id"]].name) if holders[number_key(contact.number)] == 1 else entry["name"]
            yield [name, source.words(statuses[entry["status"]]), *contact]


def _standings(source: Source) -> Report:
    night, season = source.selection.night, source.selection.season
    must_have_no_running_scores(source.context, source.log, None if season else night)
    header = [say("Place"), say("Player"), say("Tables"), say("Wins"), say("Margin"), say("Points"), say("Chips")]
    if season is None:
        return Report(say("Standings"), header, _standing_rows(source, chosen_standings(source.log, night, None)))
    found = season_standings_after(source.log, season, night, translate=source.context.translate)
    header += [say("Season points"), say("Nights counted"), say("Nights dropped"), say("Explanation")]
    rows = [cells + more for cells, more in zip(_standing_rows(source, found), _season_columns(found), strict=True)]
    return Report(say("Standings"), header, rows)


def _standing_rows(source: Source, found: Sequence[StandingRow | SeasonRow]) -> list[list[Value]]:
    """List the players' sums and their total. Points are left blank where they come from several games."""
    blank = () if all(row["scale"] for row in found) else ("points",)
    rows: list[list[Value]] = [
        [row["place"], source.names[row["player"]], *(None if name in blank else row[name] for name in _SUMS)]
        for row in found
    ]
    totals = (None if name in blank else sum(row[name] for row in found) for name in _SUMS)
    return [*rows, [None, source.total, *totals]]


def _season_columns(found: Sequence[SeasonRow]) -> Iterator[list[Value]]:
    scores = [Decimal(in_decimals(Fraction(row["exact"]))) for row in found]
    nights = [Counter(night["status"] for night in row["nights"]) for row in found]
    for row, score, counts in zip(found, scores, nights, strict=True):
        yield [score, counts[COUNTED], counts[DROPPED], " ".join(row["explanation"])]
    every = sum(nights, Counter[str]())
    yield [sum(scores, Decimal()), every[COUNTED], every[DROPPED], None]


def _statements(source: Source) -> Report:
    header = [say("Player"), say("Position"), say("Date"), say("Entry"), say("Chips"), say("Cash")]
    header += [say("Chip balance"), say("Cash balance"), say("Reason")]
    return Report(say("Statements"), header, _statement_rows(source, _account_holders(source)))


def _account_holders(source: Source) -> list[str]:
    log, caller, chosen = source.log, source.context.caller, source.selection.player
    if chosen is not None or not caller.has(TREASURER, AUDITOR):
        return [account_holder(source.context, log, chosen or caller.player or "")]
    return sorted(
        (player.id for player in log.find(Player, merged_into=None)), key=lambda id: source.names[id].casefold()
    )


def _statement_rows(source: Source, players: Sequence[str]) -> Iterator[list[Value]]:
    everyone = Counter[str]()
    for done, player in enumerate(players, start=1):
        name, own = source.names[player], Counter[str]()
        for line in all_statement_lines(source.log, player, source.context.translate):
            own.update({CHIPS: line["chips"], CASH: line["cash"]})
            amounts: list[Value] = [
                line["chips"],
                source.cash(line["cash"]),
                line["chips_balance"],
                source.cash(line["cash_balance"]),
            ]
            yield [name, *_heading(line), *amounts, line["reason"]]
        if own or len(players) == 1:
            yield [name, None, None, source.total, own[CHIPS], source.cash(own[CASH]), None, None, None]
        everyone.update(own)
        source.progress(done, len(players))
    if len(players) != 1:
        yield [None, None, None, source.total, everyone[CHIPS], source.cash(everyone[CASH]), None, None, None]


def _ledger(source: Source) -> Report:
    header = [say("Position"), say("Date"), say("Entry"), say("Account"), say("Chips"), say("Cash"), say("Reason")]
    return Report(say("Ledger"), header, _ledger_rows(source))


def _ledger_rows(source: Source) -> Iterator[list[Value]]:
    """Yield a row for each posting, then each account's total, then the sum of those, which is zero."""
    log, totals = source.log, Counter[tuple[str, str]]()
    for lines in all_entries(log, source.selection.player, source.selection.night):
        entry = describe_entry(log, lines, source.context.translate)
        for line in lines:
            account = current_account(log, line.account)
            totals[account, line.unit] += line.amount
            amounts = [line.amount, None] if line.unit == CHIPS else [None, source.cash(line.amount)]
            yield [*_heading(entry), _account_name(source, account), *amounts, entry["reason"]]
        source.progress(entry["position"] + 1, log.size)
    for account in sorted({account for (account, _), total in totals.items() if total}):
        name = _account_name(source, account)
        yield [None, None, source.total, name, totals[account, CHIPS], source.cash(totals[account, CASH]), None]
    chips, cash = (sum(total for (_, of), total in totals.items() if of == unit) for unit in (CHIPS, CASH))
    yield [None, None, source.total, None, chips, source.cash(cash), None]


def _heading(entry: EntryFacts) -> list[Value]:
    return [entry["position"], datetime.date.fromisoformat(entry["date"]) if entry["date"] else None, entry["title"]]


def _account_name(source: Source, account: str) -> str:
    """Name an account. The club's own are in brackets, so that no player's name is taken for one."""
    player = owner(account)
    return source.names[player] if player else f"[{account}]"


def sheet_export(
    make: Callable[[Source], Report], roles: Sequence[str], selects: tuple[str, ...], suffix: str
) -> Export:
    write_rows, media_type = FORMATS[suffix]

    @query(*roles)
    def write(context: Context, log: Read, out: IO[bytes], selection: Selection, progress: Progress) -> None:
        source = Source(context, log, selection, progress)
        title, header, rows = make(source)
        write_rows(out, source.words(title), list(map(source.words, header)), rows)

    return Export(write, media_type, f".{suffix}", selects, labels_names=True)


SHEET_EXPORTS = {
    f"{kind}-{suffix}": sheet_export(make, roles, selects, suffix)
    for kind, make, roles, selects in (
        ("roster", _roster, STAFF, ()),
        ("standings", _standings, STAFF, ("night", "season")),
        ("statements", _statements, (TREASURER, AUDITOR, PLAYER), ("player",)),
        ("ledger", _ledger, (TREASURER, AUDITOR), ("night", "player")),
    )
    for suffix in FORMATS
}
