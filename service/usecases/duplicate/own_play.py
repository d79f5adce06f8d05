"""A night's movement, and what the caller may see of it while playing. A director often plays too."""

from events.duplicate.evening import Evening, boards_to_play
from events.duplicate.evening_projections import LineMark, NightMovement
from events.duplicate.lines import Line
from events.duplicate.projections import NightBoard, Pair, counted_of
from events.duplicate.travellers import traveller
from events.nights.nights import find_night, visit_of
from events.roster.players import current_id
from service.storage.read import Read
from service.usecases.callers import AUDITOR, DIRECTOR
from service.usecases.context import Context
from service.usecases.duplicate.embargo import is_released


def evening_of(log: Read, movement: NightMovement) -> Evening:
    lines = (line for board in log.find(NightBoard, night=movement.night) for line in traveller(board))
    return Evening(movement, lines, log.find(LineMark, night=movement.night))


def own_pairs(context: Context, log: Read, night_id: str) -> list[str]:
    """List the pairs in which the caller plays."""
    if context.caller.player is None:
        return []
    player, pairs = current_id(log, context.caller.player), log.find(Pair, night=night_id)
    return [pair.pair for pair in pairs if any(current_id(log, one) == player for one in pair.players)]


def is_playing(context: Context, log: Read, night_id: str) -> bool:
    """Tell whether the caller has checked in, or has been put in a pair without that."""
    player = context.caller.player
    return bool(player and (visit_of(log, night_id, player) or own_pairs(context, log, night_id)))


def boards_to_come(context: Context, log: Read, night_id: str) -> set[int]:
    """Find the unreleased boards that the caller has still to play, whose scores they may not see."""
    movement = log.get(NightMovement, night_id) if context.caller.player else None
    if movement is None or not find_night(log, night_id).is_open or not (pairs := own_pairs(context, log, night_id)):
        return set()
    evening = evening_of(log, movement)
    boards = boards_to_play(sitting for pair in pairs for sitting in evening.of_pair(pair))
    return {board for board in boards if not is_released(log, night_id, board)}


def withheld_results(context: Context, log: Read, night_id: str) -> list[str]:
    """List the ids of a ranking's results if the caller has boards still to play. Totals tell how those were scored."""
    return list(counted_of(log, night_id).results.values()) if boards_to_come(context, log, night_id) else []


def as_seen(context: Context, log: Read, night_id: str, line: Line) -> Line:
    """Hide a line's lead, which is one of the board's cards, from anyone who does not need it to mend the line."""
    is_shown = not line.lead or context.caller.has(DIRECTOR, AUDITOR) or is_released(log, night_id, line.board)
    return line if is_shown else line._replace(lead=None)
