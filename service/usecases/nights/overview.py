"""A night as its director watches it."""

from collections.abc import Container
from typing import TypedDict

from events.competitions.projections import CompetitionNight
from events.disputes.disputes import open_disputes
from events.disputes.ruled_result import RuledTable
from events.duplicate.evening_projections import TableCall
from events.games.verdict import DescribedFinding
from events.log.projection import existing
from events.nights.nights import find_night, still_here, tables_in_play
from events.nights.projections import Seating, TablePlace
from events.nights.seating import find_seating, seated_in
from events.roster.players import current_id
from events.standings.standings import StandingRow
from events.tables.projections import TableRow
from events.tables.table import Table
from service.storage.polling import night_counters
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.duplicate.own_play import withheld_results
from service.usecases.nights.nights import TableSummary, summarise_table
from service.usecases.roster.names import NamedPlayer, PlayerNames, by_name, named
from service.usecases.standings.standings import night_standings
from service.usecases.tables.entries import Reordering, reorderings
from service.usecases.tables.presence import playing_at, still_seated
from service.usecases.tables.viewing import TableView, view_table


class WaitingCall(TypedDict):
    id: str | None  # the dispute's; a call from a table of a movement has none
    number: int  # the physical table's
    is_call: bool
    status: str
    text: str | None
    recorded: str


class WatchedPlayer(NamedPlayer):
    score: int
    place: int | None
    has_left: bool


class LatestEntry(TypedDict):
    words: str
    time: str
    is_void: bool


class WatchedTable(TableSummary):
    players: list[WatchedPlayer]
    in_play: bool
    abandoned: bool
    plays_for: str
    has_room: bool
    latest: LatestEntry | None
    findings: list[DescribedFinding]
    reorderings: list[Reordering]


class NamedStanding(StandingRow):
    name: str


class PersonHere(NamedPlayer):
    table: str | None


@query(*STAFF)
def poll_desk(context: Context, log: Read, night_id: str, *, with_play: bool) -> str:
    """Return a mark that changes when the desk needs redrawing.

    It follows the night, its competitions and disputes, its number of tables in play and a failed backup. `with_play`
    adds every entry at a table.
    """
    night, tables, disputes = night_counters(log, find_night(log, night_id).id)
    night += sum(log.version(one.competition) for one in log.find(CompetitionNight, night=night_id))
    failure = context.installation.backups.failure.read()
    failed = failure.time.timestamp() if failure else 0
    return f"{night} {disputes} {tables if with_play else len(tables_in_play(log, night_id))} {failed}"


@query(*STAFF)
def waiting_calls(_context: Context, log: Read, night_id: str) -> list[WaitingCall]:
    """List the calls, disputes and appeals that wait for a director, oldest first."""
    night = find_night(log, night_id)
    waiting = [
        WaitingCall(
            id=None, number=call.physical_number, is_call=True, status="open", text=None, recorded=call.recorded
        )
        for call in log.find(TableCall, night=night.id)
        if night.is_open
    ]
    for dispute in open_disputes(log, night.id):
        raised = log.stream(dispute.id)[0]
        waiting.append(
            {
                "id": dispute.id,
                "number": existing(log, TablePlace, dispute.table_id).physical_number,
                "is_call": dispute.is_call,
                "status": dispute.status,
                "text": log.text(raised.texts.get("text")),
                "recorded": raised.recorded,
            }
        )
    return sorted(waiting, key=lambda call: call["recorded"])


@query(*STAFF)
def watch_tables(context: Context, log: Read, night_id: str) -> list[WatchedTable]:
    """List every table with its totals, its latest entry, and the findings that no ruling has dealt with."""
    return [_watched(context, log, row) for row in log.find(TableRow, night=find_night(log, night_id).id)]


def _watched(context: Context, log: Read, row: TableRow) -> WatchedTable:
    table = context.installation.tables.load(log, row.id)
    view, game, seated = view_table(context, log, table), table.play.game, still_seated(table.play)
    in_play = row.is_in_play
    players = set(seated).difference(game.options.seated(table.play.options))
    return {
        **summarise_table(log, row),
        "players": _scores(log, row, game.plays_for, seated),
        "in_play": in_play,
        "abandoned": row.is_abandoned,
        "plays_for": game.plays_for,
        "has_room": in_play and "join" in game.moves and len(players) + 1 in game.table_sizes,
        "latest": _latest(table, view),
        "findings": [] if row.is_void else view.unruled_findings(),
        "reorderings": reorderings(log, table),
    }


def _latest(table: Table, view: TableView) -> LatestEntry | None:
    for step in view.latest_steps(1):
        is_void = step["step"] in RuledTable(table).void_steps
        return LatestEntry(words=step["words"], time=step["recorded"], is_void=is_void)
    return None


def _scores(log: Read, row: TableRow, plays_for: str, seated: Container[str]) -> list[WatchedPlayer]:
    """List a table's players with their scores, rulings included, in order of place."""
    chips, points, places = row.result
    scores = points if plays_for == "points" else chips
    players: list[WatchedPlayer] = []
    for player in named(log, row.players):
        score, place = scores.get(player["id"], 0), places.get(player["id"])
        players.append({**player, "score": score, "place": place, "has_left": player["id"] not in seated})
    return sorted(players, key=lambda player: player["place"] or len(row.players) + 1)


@query(*STAFF)
def named_standings(context: Context, log: Read, night_id: str) -> list[NamedStanding]:
    if withheld_results(context, log, night_id):
        return []
    names = PlayerNames(log)
    return [{**row, "name": names[row["player"]]} for row in night_standings(log, night_id)]


@query(*STAFF)
def people_here(context: Context, log: Read, night_id: str) -> list[PersonHere]:
    """List alphabetically those who have come and not left, each with the table in play at which they sit."""
    people = by_name(named(log, still_here(log, find_night(log, night_id).id)))
    tables = playing_at(context, log, night_id)
    return [{**person, "table": tables.get(person["id"])} for person in people]


@query(*STAFF)
def waiting_seating(_context: Context, log: Read, night_id: str) -> str | None:
    return waiting_draw(log, night_id)


def waiting_draw(log: Read, night_id: str) -> str | None:
    """Return the id of the latest draw, unless it has been opened or any of its people have sat down since."""
    drawn = log.find(Seating, night=find_night(log, night_id).id)
    if not drawn:
        return None
    seating = find_seating(log, drawn[-1].id)
    since = {
        current_id(log, player)
        for table in log.find(TableRow, night=night_id)
        if existing(log, TablePlace, table.id).number > seating.tables_before
        for player in table.players
    }
    return seating.id if since.isdisjoint(seated_in(seating)) else None
