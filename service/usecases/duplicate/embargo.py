"""When the cards of a duplicate board may be seen, and when players see their ranking."""

from typing import NotRequired, TypedDict

from events.duplicate.projections import DuplicateNight, DuplicateTable, NightBoard, counted_of
from events.games.play import Play
from events.games.sight import Sight
from events.nights.nights import find_night, tables_in_play
from events.tables.table import Table
from service.storage.read import Read


class PreparedBoard(TypedDict):
    board: int
    hands: dict[str, list[str]]  # by player; only those that the viewer may see


class PreparedHands(TypedDict):
    """The part of a table's description that shows a prepared board."""

    prepared: NotRequired[PreparedBoard]


def is_released(log: Read, night_id: str, number: int) -> bool:
    """Tell whether a board's cards may be shown: the director has released it, or the night is closed.

    Only the director knows that no table has it still to play. A night that is not duplicate holds nothing back.
    """
    night, board = log.get(DuplicateNight, night_id), log.get(NightBoard, night_id, number)
    if night is None or (board and board.released):
        return True
    return find_night(log, night_id).closed_at is not None


def is_embargoed(log: Read, table: Table) -> bool:
    """Tell whether a table has finished a board that may still be played elsewhere."""
    boards = table.play.boards
    return boards is not None and any(not is_released(log, table.night, number) for number in boards.finished)


def hides_played_cards(log: Read, table: Table) -> bool:
    """Tell whether the cards played at a table must be hidden from those who were not there.

    They give an unreleased board away even before its hand is over, so the board in play counts too.
    """
    boards = table.play.boards
    if boards and boards.current is not None and not is_released(log, table.night, boards.current):
        return True
    return is_embargoed(log, table)


def running_ranking(log: Read, night_id: str) -> list[str]:
    """List the ids of a ranking's results while its boards are still being played. They tell how others scored."""
    results = list(counted_of(log, night_id).results.values())
    if not results or find_night(log, night_id).closed_at is not None:
        return []
    if (night := log.get(DuplicateNight, night_id)) and night.is_posted:
        return []
    at_tables = any(log.get(DuplicateTable, night_id, table.id) for table in tables_in_play(log, night_id))
    on_travellers = any(board.lines and not board.released for board in log.find(NightBoard, night=night_id))
    return results if at_tables or on_travellers else []


def prepared_hands(log: Read, table: Table, play: Play, sight: Sight) -> PreparedHands:
    """Give the prepared cards of the board in play, or just played, unless the table wrote down its own."""
    boards = play.boards
    if boards is None or (boards.current is None and not boards.finished):
        return {}
    number = boards.finished[-1] if boards.current is None else boards.current
    board = log.get(NightBoard, table.night, number)
    if board is None or not board.hands or boards.has_own_cards:
        return {}
    # The board may be one that a correction has since struck, so the table's embargo need not cover it.
    viewer = sight.viewer._replace(embargo=not is_released(log, table.night, number))
    step = play.tally.rounds[-1].end - 1 if boards.current is None else play.steps
    seen = sight._replace(viewer=viewer).hands_at(step)
    hands = {
        player: board.hands[seat] for player, seat in boards.seats.items() if player in seen and seat in board.hands
    }
    return {"prepared": {"board": number, "hands": hands}}
