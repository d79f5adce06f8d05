"""A duplicate night's ranking, and the results that it posts to the standings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from events.duplicate.events import RANKING_POSTED, RankingPosted
from events.duplicate.lines import Line
from events.duplicate.methods import find_method
from events.duplicate.projections import DuplicateNight, NightBoard, Pair, plays_duplicate
from events.duplicate.ranking import Ranking, describe_line, describe_standing, rank
from events.duplicate.travellers import Partners, night_lines, table_lines
from events.games.bridge.calls import SEATS
from events.games.bridge.duplicate import standard_board
from events.games.registry import find_game
from events.nights.nights import find_night, visit_of
from events.roster.players import current_id, current_player
from events.roster.projections import PLACEHOLDER
from events.standings.entered import EnteredLine, placed_lines
from events.standings.projections import Entered
from events.tables.events import TABLE_OPENED
from events.tables.projections import TableRow
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import AUDITOR, STAFF
from service.usecases.context import Context, query
from service.usecases.duplicate.embargo import is_released
from service.usecases.duplicate.replies import BoardDetails, NightLine, NightPair, NightRanking
from service.usecases.roster.names import PlayerNames
from service.usecases.standings.entering import enter_results

USUAL_METHOD = "matchpoints"
GAME = "bridge"
TABLES_AN_EVENT = 500


class RankedNight(NamedTuple):
    pinned: DuplicateNight
    lines: list[tuple[Line, str | None]]
    ranking: Ranking
    players: dict[str, Partners]  # by pair


@query(*STAFF)
def show_duplicate(context: Context, log: Read, night_id: str) -> NightRanking:
    """Show a night's ranking, and every board with its traveller."""
    night, names = ranked_night(context, log, night_id), PlayerNames(log)
    results: dict[int, list[NightLine]] = {board.number: [] for board in log.find(NightBoard, night=night_id)}
    for (line, table), awards in zip(night.lines, night.ranking.awards, strict=True):
        results.setdefault(line.board, []).append({**describe_line(line, awards), "table": table})
    pairs: list[NightPair] = []
    for standing in night.ranking.standings:
        players = list(night.players.get(standing.pair, ()))
        pairs.append({**describe_standing(standing), "players": players, "names": [names[one] for one in players]})
    caller = context.caller
    sees_all = caller.has(AUDITOR) and not (caller.player and visit_of(log, night_id, caller.player))
    return {
        "night": night_id,
        "method": night.pinned.method,
        "version": night.pinned.version,
        "fields": night.pinned.fields,
        "posted": _posted_state(log, night.pinned.posted, _season_rows(log, night)),
        "pairs": pairs,
        "boards": [_describe_board(log, night_id, n, results[n], sees_all) for n in sorted(results)],
    }


def ranked_night(context: Context, log: Read, night_id: str) -> RankedNight:
    usual = DuplicateNight(night_id, USUAL_METHOD, find_method(USUAL_METHOD).version, 1, {})
    pinned = log.get(DuplicateNight, find_night(log, night_id).id) or usual
    tables = (context.installation.tables.load(log, row.id) for row in log.find(TableRow, night=night_id, game=GAME))
    at_tables = [line for table in tables for line in table_lines(table)]

    def together(partners: Sequence[str]) -> Partners:
        return tuple(sorted(current_id(log, player) for player in partners))

    players = {pair.pair: together(pair.players) for pair in log.find(Pair, night=night_id)}
    named, numbers = {partners: pair for pair, partners in players.items()}, {}
    for partners in (partners for line in at_tables for partners in line.partners):
        # A pair that nobody has numbered goes by its players' ids.
        numbers[partners] = named.get(together(partners)) or "+".join(together(partners))
        players[numbers[partners]] = together(partners)
    lines = night_lines(log.find(NightBoard, night=night_id), at_tables, numbers)
    ranking = rank([line for line, _ in lines], find_method(pinned.method, pinned.version), pinned.fields)
    return RankedNight(pinned, lines, ranking, players)


def keep_posted(context: Context, log: Write, night_id: str) -> None:
    """Post the ranking again if it has been posted before, so that the standings follow a change."""
    pinned = log.get(DuplicateNight, night_id)
    if pinned and pinned.posted:
        post_results(context, log, night_id)


def post_results(context: Context, log: Write, night_id: str) -> dict[str, str]:
    """Enter each field's ranking as results, unless they are unchanged. Returns their ids, by field."""
    night = ranked_night(context, log, night_id)
    fields, posted = _season_rows(log, night), dict(night.pinned.posted)
    for field in sorted({*posted, *fields}):
        rows = fields.get(field, [])
        if not _is_entered(log, posted.get(field), rows):
            posted[field] = enter_results(log, night_id, GAME, rows, replaces=posted.get(field))
    if posted != night.pinned.posted:
        # The first posting names the tables that it stands in for. Later tables join them as they open.
        tables = [] if night.pinned.posted else _duplicate_tables(log, night_id)
        for start in range(0, len(tables) or 1, TABLES_AN_EVENT):
            log.append(
                night_id, RANKING_POSTED, RankingPosted(results=posted, tables=tables[start : start + TABLES_AN_EVENT])
            )
    return posted


def _season_rows(log: Read, night: RankedNight) -> dict[str, list[EnteredLine]]:
    """Turn the ranking into results to enter, by field.

    Both partners get the pair's place. Whoever played in two pairs counts once, with the one that played more.
    """
    fields: dict[str, list[EnteredLine]] = {}
    counted: set[str] = set()
    for standing in sorted(night.ranking.standings, key=lambda standing: -standing.boards):
        points = round(standing.total if standing.percentage is None else standing.percentage)
        for player in night.players.get(standing.pair, ()):
            if player not in counted and current_player(log, player).status != PLACEHOLDER:
                counted.add(player)
                fields.setdefault(standing.field or "all", []).append(EnteredLine(player, standing.place, points))
    return fields


def _is_entered(log: Read, results_id: str | None, rows: Sequence[EnteredLine]) -> bool:
    stored = log.get(Entered, results_id) if results_id else None
    return stored is not None and stored.lines == placed_lines(find_game(GAME), rows)


def _duplicate_tables(log: Read, night_id: str) -> list[str]:
    return [
        row.id
        for row in log.find(TableRow, night=night_id, game=GAME)
        if plays_duplicate(TABLE_OPENED.expect(log.stream(row.id)[0]))
    ]


def _posted_state(log: Read, posted: Mapping[str, str], fields: Mapping[str, Sequence[EnteredLine]]) -> str:
    if not posted:
        return "no"
    is_current = all(_is_entered(log, posted.get(field), fields.get(field, [])) for field in {*posted, *fields})
    return "current" if is_current else "outdated"


def _describe_board(log: Read, night_id: str, number: int, results: list[NightLine], sees_all: bool) -> BoardDetails:
    board, standard = log.get(NightBoard, night_id, number), standard_board(number)
    released = is_released(log, night_id, number)
    return {
        "board": number,
        "dealer": (board.dealer if board else None) or SEATS[standard.dealer],
        "vulnerable": (board.vulnerable if board else None) or standard.vulnerable,
        "prepared": bool(board and board.hands),
        "released": released,
        "hands": board.hands if board and board.hands and (released or sees_all) else None,
        "results": results,
    }
