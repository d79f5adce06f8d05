"""The caller as a player in a night's movement. A director often plays too."""

from events.duplicate.evening import MISSING, Evening
from events.duplicate.evening_projections import LineMark, NightMovement
from events.duplicate.projections import NightBoard, Pair
from events.duplicate.travellers import traveller
from events.roster.players import current_id
from service.storage.read import Read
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


def boards_to_come(context: Context, log: Read, night_id: str) -> set[int]:
    """Find the unreleased boards that the caller has still to play, whose scores they may not see."""
    movement, pairs = log.get(NightMovement, night_id), own_pairs(context, log, night_id)
    if movement is None or not pairs:
        return set()
    evening = evening_of(log, movement)
    return {
        slot.board
        for pair in pairs
        for sitting in evening.of_pair(pair)
        for slot in sitting.slots
        if slot.state == MISSING and not sitting.is_off and not is_released(log, night_id, slot.board)
    }
