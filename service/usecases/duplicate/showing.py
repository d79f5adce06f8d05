"""A duplicate night as staff see it: its ranking, and every board with its traveller."""

from events.duplicate.projections import NightBoard
from events.duplicate.ranking import describe_line, describe_standing
from events.games.bridge.calls import SEATS
from events.games.bridge.duplicate import standard_board
from events.nights.nights import find_night, visit_of
from service.storage.read import Read
from service.usecases.callers import AUDITOR, STAFF
from service.usecases.context import Context, query
from service.usecases.duplicate.counting import counting_state
from service.usecases.duplicate.embargo import is_released
from service.usecases.duplicate.pair_ranking import ranked_night
from service.usecases.duplicate.replies import BoardDetails, NightLine, NightPair, NightRanking
from service.usecases.roster.names import PlayerNames


@query(*STAFF)
def show_duplicate(context: Context, log: Read, night_id: str) -> NightRanking:
    """Show a night's ranking, and every board with its traveller."""
    night = ranked_night(log, context.installation.tables, find_night(log, night_id).id)
    names = PlayerNames(log)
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
        "posted": counting_state(log, night),
        "pairs": pairs,
        "boards": [_describe_board(log, night_id, n, results[n], sees_all) for n in sorted(results)],
    }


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
