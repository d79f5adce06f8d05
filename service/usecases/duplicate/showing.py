"""A duplicate night as staff see it: its ranking, and every board with its traveller."""

from events.duplicate.adjustments import adjustments_of
from events.duplicate.projections import NightBoard, board_of
from events.duplicate.ranking import describe_line, describe_standing
from events.duplicate.travellers import conditions_of
from events.nights.nights import find_night
from service.storage.read import Read
from service.usecases.callers import AUDITOR, STAFF
from service.usecases.context import Context, query
from service.usecases.duplicate.counting import counting_state
from service.usecases.duplicate.embargo import is_released
from service.usecases.duplicate.own_play import as_seen, boards_to_come, is_playing
from service.usecases.duplicate.pair_ranking import formula_of, ranked_night
from service.usecases.duplicate.replies import BoardDetails, NightLine, NightPair, NightRanking
from service.usecases.roster.names import PlayerNames


@query(*STAFF)
def show_duplicate(context: Context, log: Read, night_id: str) -> NightRanking:
    """Show a night's ranking and its travellers, without the scores of boards that the caller has still to play."""
    to_come, tables = boards_to_come(context, log, find_night(log, night_id).id), context.installation.tables
    whole = ranked_night(log, tables, night_id)
    held_back = to_come.intersection(line.board for line, _ in whole.lines)
    night = ranked_night(log, tables, night_id, held_back) if held_back else whole
    names = PlayerNames(log)
    results: dict[int, list[NightLine]] = {board.number: [] for board in log.find(NightBoard, night=night_id)}
    results |= {int(number): [] for number in night.adjustments.fouled}
    for (line, table), awards in zip(night.lines, night.ranking.awards, strict=True):
        shown = describe_line(as_seen(context, log, night_id, line), awards)
        results.setdefault(line.board, []).append({**shown, "table": table})
    pairs: list[NightPair] = []
    for standing in night.ranking.standings:
        players = list(night.players.get(standing.pair, ()))
        pairs.append({**describe_standing(standing), "players": players, "names": [names[one] for one in players]})
    return {
        "night": night_id,
        "method": night.pinned.method,
        "version": night.pinned.version,
        "convention": night.pinned.convention,
        "rounding": night.pinned.rounding,
        "ties": night.pinned.ties,
        "explanation": [words.render(translate=context.translate) for words in formula_of(night.pinned).in_words()],
        "fields": night.pinned.fields,
        "posted": counting_state(log, whole),
        "pairs": pairs,
        "boards": [_describe_board(context, log, night_id, n, results[n]) for n in sorted(results)],
        "penalties": [
            {"id": one.id, "pair": one.pair, "amount": one.amount, "unit": one.unit, "reason": log.text(one.reason)}
            for one in night.adjustments.penalties_in_force()
        ],
        "minimum_share": night.adjustments.minimum_share,
        "held_back": sorted(held_back),
    }


def visible_hands(context: Context, log: Read, board: NightBoard) -> dict[str, list[str]] | None:
    """Give a board's prepared hands once it is released. An auditor who is not playing sees them before that."""
    sees_all = context.caller.has(AUDITOR) and not is_playing(context, log, board.night)
    return board.hands if board.hands and (sees_all or is_released(log, board.night, board.number)) else None


def _describe_board(context: Context, log: Read, night_id: str, number: int, results: list[NightLine]) -> BoardDetails:
    board = board_of(log, night_id, number)
    dealer, vulnerable = conditions_of(board)
    return {
        "board": number,
        "dealer": dealer,
        "vulnerable": vulnerable,
        "prepared": bool(board.hands),
        "released": is_released(log, night_id, number),
        "hands": visible_hands(context, log, board),
        "results": results,
        "fouled": adjustments_of(log, night_id).fouled.get(str(number), []),
    }
