"""A night as its director watches it."""

from events.disputes.disputes import open_disputes
from events.duplicate.projections import Pair
from events.log.projection import existing
from events.nights.nights import find_night, still_here, tables_in_play
from events.nights.projections import Seating, TablePlace
from events.nights.seating import find_seating, seated_in
from events.roster.players import current_id
from events.tables.projections import TableRow
from events.tables.table import Table
from events.wording import Json
from service.storage.polling import night_counters
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.nights.nights import describe_table
from service.usecases.roster.names import PlayerNames, by_name, named
from service.usecases.standings.standings import night_standings
from service.usecases.tables.presence import playing_at, still_seated
from service.usecases.tables.viewing import TableView


@query(*STAFF)
def poll_desk(_context: Context, log: Read, night_id: str, *, with_play: bool) -> str:
    """Changes with the night, its disputes and its tables in play, and only `with_play` with each entry at a table."""
    night, tables, disputes = night_counters(log, find_night(log, night_id).id)
    return f"{night} {disputes} {tables if with_play else len(tables_in_play(log, night_id))}"


@query(*STAFF)
def waiting_calls(_context: Context, log: Read, night_id: str) -> list[Json]:
    """The calls, disputes and appeals that wait for a director, oldest first."""
    waiting = []
    for dispute in open_disputes(log, find_night(log, night_id).id):
        raised = log.stream(dispute.id)[0]
        waiting.append(
            {
                "id": dispute.id,
                "number": existing(log, TablePlace, dispute.table_id).number,
                "is_call": dispute.is_call,
                "status": dispute.status,
                "text": log.text(raised.texts.get("text")),
                "recorded": raised.recorded,
            }
        )
    return waiting


@query(*STAFF)
def watch_tables(context: Context, log: Read, night_id: str) -> list[Json]:
    """Every table with its totals, its latest entry, and the findings that no ruling has dealt with."""
    return [_watched(context, log, row) for row in log.find(TableRow, night=find_night(log, night_id).id)]


def _watched(context: Context, log: Read, row: TableRow) -> Json:
    table = context.installation.tables.load(log, row.id)
    view, game, seated = TableView(context, log, table, table), table.play.game, still_seated(table.play)
    results = {result.player: result for result in row.results()}
    running = row.points if game.plays_for == "points" else row.chips
    described = describe_table(log, row)
    for player in described["players"]:
        result = results.get(player["id"])
        player["score"] = getattr(result, game.plays_for) if result else running.get(player["id"], 0)
        player["place"] = result.place if result else None
        player["has_left"] = player["id"] not in seated
    described["players"].sort(key=lambda player: player["place"] or len(row.players) + 1)
    in_play = row.places is None and not row.is_void
    players = set(seated).difference(game.options.seated(table.play.options))
    return described | {
        "in_play": in_play,
        "plays_for": game.plays_for,
        "has_room": in_play and "join" in game.moves and len(players) + 1 in game.table_sizes,
        "latest": table.last and {"words": view.words(game.narrate(table.last.action)), "time": table.last.recorded},
        "findings": [] if row.is_void else _unruled(view, table),
    }


def _unruled(view: TableView, table: Table) -> list[Json]:
    ruled = {table.step_of(ruling.event.data["action"]) for ruling in table.rulings_in_force()}
    return [finding for finding in view.findings(table.play.tally.findings) if finding["at"] not in ruled]


@query(*STAFF)
def named_standings(_context: Context, log: Read, night_id: str) -> list[Json]:
    names = PlayerNames(log)
    return [row | {"name": names[row["player"]]} for row in night_standings(log, night_id)]


@query(*STAFF)
def people_here(context: Context, log: Read, night_id: str) -> list[Json]:
    """Those who have come and not left, by name, each with the table in play that they sit at."""
    people = by_name(named(log, still_here(log, find_night(log, night_id).id)))
    tables = playing_at(context, log, night_id)
    return [person | {"table": tables.get(person["id"])} for person in people]


@query(*STAFF)
def waiting_seating(_context: Context, log: Read, night_id: str) -> str | None:
    """The latest draw, unless it has been opened or its people have since sat down elsewhere."""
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


@query(*STAFF)
def list_pairs(_context: Context, log: Read, night_id: str) -> list[Json]:
    """A duplicate night's numbered pairs, with or without a score."""
    pairs = sorted(log.find(Pair, night=find_night(log, night_id).id), key=lambda pair: (len(pair.pair), pair.pair))
    return [{"pair": pair.pair, "players": named(log, pair.players)} for pair in pairs if pair.players]
