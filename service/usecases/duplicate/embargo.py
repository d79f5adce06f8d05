"""When the cards of a duplicate board may be seen."""

from events.duplicate.projections import DuplicateNight, NightBoard
from events.duplicate.travellers import duplicate_state
from events.games.bridge.calls import SEATS
from events.games.play import Play
from events.games.sight import Sight
from events.nights.nights import find_night
from events.tables.table import Table
from events.wording import Json
from service.storage.read import Read


def is_released(log: Read, night_id: str, number: int) -> bool:
    """Only the director knows that no table has a board still to play, until the night is closed."""
    night, board = log.get(DuplicateNight, night_id), log.get(NightBoard, night_id, number)
    if night is None or (board and board.released):
        return True
    return find_night(log, night_id).closed_at is not None


def is_embargoed(log: Read, table: Table) -> bool:
    """Whether a table has played a board that is still to be played elsewhere."""
    state = duplicate_state(table.play)
    return bool(state and any(not is_released(log, table.night, hand.board.number or 0) for hand in state.scored))


def hides_played_cards(log: Read, table: Table) -> bool:
    """The cards played give a board away too, and do so before its hand is over."""
    state = duplicate_state(table.play)
    is_live = bool(state and state.hand and not is_released(log, table.night, state.hand.board.number or 0))
    return is_live or is_embargoed(log, table)


def prepared_hands(log: Read, table: Table, play: Play, sight: Sight) -> Json:
    """The prepared cards of the board in play, or just played, where the table wrote down none of its own."""
    state = duplicate_state(play)
    if state is None or not (state.hand or state.scored):
        return {}
    hand = state.hand or state.last_hand
    number = (state.hand or state.scored[-1]).board.number or 0
    board = log.get(NightBoard, table.night, number)
    if board is None or not board.hands or (hand and hand.hands.known):
        return {}
    # The board may be one that a correction has since struck, so the table's embargo need not cover it.
    viewer = sight.viewer._replace(embargo=not is_released(log, table.night, number))
    seen = sight._replace(viewer=viewer).hands_at(play.steps if state.hand else play.tally.rounds[-1].end - 1)
    seated = zip(state.seats, SEATS, strict=True)
    hands = {player: board.hands[seat] for player, seat in seated if player in seen and seat in board.hands}
    return {"prepared": {"board": number, "hands": hands}}
