"""Mending a round that was played otherwise than the movement says. Its scores move with it."""

from collections.abc import Iterator, Sequence

from events.duplicate.evening import MISSING, PLAYED_BEFORE, Evening, Sitting, boards_of, last_set, meetings_of
from events.duplicate.evening_projections import LineMark
from events.duplicate.events import BOARD_SCORED, BoardScored
from events.duplicate.lines import AVERAGE, AVERAGE_PLUS, NO_PAIR, Line
from events.duplicate.projections import NightBoard, board_of
from events.duplicate.travellers import BOARD_NUMBER, conditions_of, stored_line, traveller
from events.nights.nights import find_open_night
from events.refusal import NotFound, Refusal
from events.texts import clean_note
from events.wording import say
from service.storage.append import Write
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, command
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.duplicate.evenings import open_evening, store_movement, with_meetings
from service.usecases.duplicate.scoring import BoardResult, read_line
from service.usecases.duplicate.table_results import find_line, store_mark
from service.usecases.replies import Appended


@command(DIRECTOR)
def move_line(
    context: Context,
    log: Write,
    night_id: str,
    board: int,
    ns: str,
    ew: str,
    reason: str,
    to_board: int | None = None,
    turned: bool = False,
) -> WarnedAppended:
    """Move a score to the board that was really played, or turn it because the pairs sat the wrong way round."""
    line = find_line(log, find_open_night(log, night_id).id, board, ns, ew)
    target = board if to_board is None else BOARD_NUMBER.read(to_board)
    if (target, turned) == (board, False):
        raise Refusal("no_change", "That changes nothing.")
    _move(log, night_id, [(line, target)], turned, reason)
    return WarnedAppended(position=log.size - 1, **heed(context, _not_rescored(log, night_id, [(line, target)])))


@command(DIRECTOR)
def mend_meeting(
    context: Context,
    log: Write,
    night_id: str,
    round_number: int,
    table: int,
    reason: str,
    first_board: int | None = None,
    turned: bool = False,
) -> WarnedAppended:
    """Say that a table played the set that begins with another board, or sat the wrong way round, for a whole round."""
    evening = open_evening(log, night_id)
    movement, sitting = evening.movement, find_sitting(evening, round_number, table)
    planned = next(one for one in meetings_of(movement)[round_number - 1] if one.table == table)
    played = planned.switched() if turned else planned
    if first_board is not None:
        played = played._replace(set=_set_from(evening, first_board))
    if played == planned:
        raise Refusal("no_change", "That changes nothing.")
    boards = zip(sitting.slots, boards_of(movement, played.set), strict=True)
    lines = [(slot.line, board) for slot, board in boards if slot.line]
    # A line that was turned by itself is the right way round already.
    for is_turned in (False, True):
        moves = [one for one in lines if (one[0].ns == str(played.ew) or one[0].ew == str(played.ns)) == is_turned]
        if (is_turned and turned) or played.set != planned.set:
            _move(log, night_id, moves, is_turned and turned, reason)
    changed = with_meetings(movement, {(round_number, table): played})
    return WarnedAppended(position=store_movement(log, changed), **heed(context, _not_rescored(log, night_id, lines)))


def _set_from(evening: Evening, first_board: int) -> int:
    """Give the number of the set of boards that begins with this board."""
    size = evening.movement.boards_per_round
    if first_board not in range(1, size * last_set(evening.movement) + 1, size):
        raise Refusal("not_a_set", "No set of boards begins with board {board}.", board=first_board).adding(
            field="first_board"
        )
    return (first_board - 1) // size + 1


@command(DIRECTOR)
def award_averages(
    _context: Context, log: Write, night_id: str, round_number: int, table: int, reason: str
) -> Appended:
    """Give average-plus for each board that a pair could not play, because its opponents were away or had seen it."""
    evening = open_evening(log, night_id)
    lines = list(averages_due(evening, find_sitting(evening, round_number, table)))
    if not lines:
        raise Refusal("nothing_due", "Nobody at this table has lost a board in this round.")
    for line in lines:
        data = BoardScored(board=line.board, struck=[], lines=[stored_line(line)])
        log.append(night_id, BOARD_SCORED, data, {"reason": clean_note(reason)})
    return {"position": log.size - 1}


def averages_due(evening: Evening, sitting: Sitting) -> Iterator[Line]:
    """Yield an average-plus for each board that only one of the pairs can play. A half table's sit-out earns none."""
    if not set(sitting.pairs).isdisjoint(evening.absent_pairs()):
        return
    away = {pair for pair in sitting.pairs if sitting.round in evening.movement.away.get(pair, ())}
    for slot in sitting.slots:
        if sitting.round <= evening.movement.last_round and slot.state in (MISSING, PLAYED_BEFORE):
            ns_can, ew_can = (pair not in away and not evening.has_met(pair, slot.board) for pair in sitting.pairs)
            if ns_can and not ew_can:
                yield Line(slot.board, sitting.ns, NO_PAIR, None, (AVERAGE_PLUS, AVERAGE))
            elif ew_can and not ns_can:
                yield Line(slot.board, NO_PAIR, sitting.ew, None, (AVERAGE, AVERAGE_PLUS))


def find_sitting(evening: Evening, round_number: int, table: int) -> Sitting:
    for sitting in evening.at_table(table):
        if sitting.round == round_number:
            return sitting
    raise NotFound(
        "unknown_meeting", "The movement has no table {table} in round {round}.", table=table, round=round_number
    )


def _move(log: Write, night_id: str, moves: Sequence[tuple[Line, int]], turned: bool, reason: str) -> None:
    """Put each line on its new board. A line that is not confirmed yet stays so."""
    texts = {"reason": clean_note(reason)}
    for old, number in moves:
        mark, board = log.get(LineMark, night_id, old.board, old.ns, old.ew), board_of(log, night_id, number)
        if number != old.board and any({old.ns, old.ew} & {one.ns, one.ew} - {NO_PAIR} for one in traveller(board)):
            raise Refusal("already_scored", "One of these pairs has a score on board {board} already.", board=number)
        new = _on_board(old._replace(ns=old.ew, ew=old.ns, percentages=_swapped(old)) if turned else old, board)
        log.append(night_id, BOARD_SCORED, BoardScored(board=old.board, struck=[[old.ns, old.ew]], lines=[]), texts)
        log.append(night_id, BOARD_SCORED, BoardScored(board=number, struck=[], lines=[stored_line(new)]), texts)
        if mark:
            rival = mark.rival and stored_line(_on_board(Line(old.board, new.ns, new.ew, *mark.rival[2:]), board))
            store_mark(log, mark._replace(board=number, ns=new.ns, ew=new.ew, rival=rival))


def _swapped(line: Line) -> tuple[int, int] | None:
    """Swap the two sides of an artificial score, which belongs to its pairs and not to the cards."""
    return (line.percentages[1], line.percentages[0]) if line.percentages else None


def _on_board(line: Line, board: NightBoard) -> Line:
    """Put a line on a board, and score its contract again for that board's vulnerability."""
    played = _played(line)
    if line.board == board.number or played is None:
        return line._replace(board=board.number)
    return line._replace(board=board.number, score_ns=read_line(board, line.ns, line.ew, played).score_ns)


def _played(line: Line) -> BoardResult | None:
    """Give the contract and tricks behind a line's score, or None if it does not follow from one contract."""
    if line.contract and line.declarer and line.tricks is not None and line.score_ns and line.score_ew is None:
        return BoardResult(contract=line.contract, declarer=line.declarer, tricks=line.tricks)
    return None


def _not_rescored(log: Write, night_id: str, moves: Sequence[tuple[Line, int]]) -> Iterator[Doubt]:
    """Doubt the scores with no contract that move to another vulnerability.

    They cannot be scored again, since the players may have worked them out from the board that was on the table.
    """

    def vulnerable(number: int) -> str:
        return conditions_of(board_of(log, night_id, number)).vulnerable

    changed = ((line, number) for line, number in moves if vulnerable(line.board) != vulnerable(number))
    if boards := [number for line, number in changed if (line.score_ns or line.weighted) and not _played(line)]:
        words = say(
            "A score with no contract moves as it is, though the vulnerability is different. "
            "Check it afterwards on these boards: {boards}.",
            boards=boards,
        )
        yield Doubt("not_rescored", words)
