"""Results from the tables of a movement: one pair enters a board, and the other confirms it.

A result that arrives late from a phone's queue is never refused for differing. It waits beside the line for a director.
"""

from typing import NotRequired, TypedDict, Unpack

from events.duplicate.evening import PLAYED_BEFORE, Evening, MarkedLines, Sitting, Slot, table_key
from events.duplicate.evening_projections import CHECKED, CONFIRMED, ENTERED, LineMark
from events.duplicate.events import BOARD_SCORED, LINE_MARKED, BoardScored, LineMarked
from events.duplicate.lines import Line
from events.duplicate.projections import board_of
from events.duplicate.travellers import stored_line, traveller
from events.nights.nights import find_open_night
from events.refusal import Forbidden, NotFound, Refusal
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, PLAYER, SCORER, STAFF
from service.usecases.context import Context, command
from service.usecases.duplicate.evenings import open_evening
from service.usecases.duplicate.own_play import own_pairs
from service.usecases.duplicate.scoring import BoardResult, read_line
from service.usecases.replies import Appended


class Played(TypedDict):
    contract: str
    declarer: NotRequired[str]
    tricks: NotRequired[int]
    lead: NotRequired[str]


class TableResult(Played):
    """A board at a table. The pairs say which meeting it is, so it still fits after the rounds have been changed."""

    board: int
    pairs: list[str]


class ResultTaken(TypedDict):
    state: str  # of the board at that table
    score_ns: int | None  # of the result that was sent


@command(DIRECTOR, SCORER)
def enter_result(
    context: Context,
    log: Write,
    /,
    night_id: str,
    table: int,
    replaces: Played | None = None,
    **result: Unpack[TableResult],
) -> ResultTaken:
    """Take a board's result from a pad. It can replace one that is not confirmed yet.

    It names the one that it `replaces`, so that a phone's queue cannot overwrite what another phone entered meanwhile.
    """
    sitting, slot = _find_slot(context, log, night_id, table, result["board"], result["pairs"])
    line, before = _line_for(log, night_id, sitting, slot, result), slot.line
    is_named = before and replaces and _agree(before, _line_for(log, night_id, sitting, slot, replaces))
    if before is None or (is_named and slot.mark and slot.mark.mark == ENTERED):
        rival = slot.mark.rival if slot.mark else None
        struck = [[before.ns, before.ew]] if before else []
        log.append(night_id, BOARD_SCORED, BoardScored(board=slot.board, struck=struck, lines=[stored_line(line)]))
        store_mark(log, LineMark(night_id, slot.board, line.ns, line.ew, ENTERED, rival))
    elif not _agree(before, line):
        _contest(log, night_id, slot, before, line)
    return _taken(log, night_id, sitting, line)


@command(DIRECTOR, SCORER, PLAYER)
def confirm_result(
    context: Context, log: Write, /, night_id: str, table: int, **result: Unpack[TableResult]
) -> ResultTaken:
    """Confirm a result for the opponents. They state it again, so that nobody confirms what they have not seen."""
    sitting, slot = _find_slot(context, log, night_id, table, result["board"], result["pairs"])
    line = _line_for(log, night_id, sitting, slot, result)
    if slot.line is None:
        raise Refusal("not_entered", "Board {board} has no result to confirm.", board=slot.board)
    if not _agree(slot.line, line):
        _contest(log, night_id, slot, slot.line, line)
    elif slot.mark and slot.mark.mark == ENTERED:
        store_mark(log, slot.mark._replace(mark=CONFIRMED))
    return _taken(log, night_id, sitting, line)


@command(DIRECTOR, SCORER)
def take_back_result(context: Context, log: Write, night_id: str, table: int, board: int, pairs: list[str]) -> Appended:
    """Strike a result that is not confirmed yet, such as one entered under the wrong board."""
    _, slot = _find_slot(context, log, night_id, table, board, pairs)
    if slot.line is None or slot.mark is None or slot.mark.mark != ENTERED or slot.mark.rival:
        raise Refusal("not_yours_to_change", "Only the director can change board {board} now.", board=board)
    data = BoardScored(board=board, struck=[[slot.line.ns, slot.line.ew]], lines=[])
    return {"position": log.append(night_id, BOARD_SCORED, data).position}


@command(DIRECTOR)
def check_line(_context: Context, log: Write, night_id: str, board: int, ns: str, ew: str) -> Appended:
    """Say that a line is right as it stands, whatever was missing, contested or flagged about it."""
    line = find_line(log, find_open_night(log, night_id).id, board, ns, ew)
    return {"position": store_mark(log, LineMark(night_id, board, line.ns, line.ew, CHECKED, None))}


def find_line(log: Read, night_id: str, board: int, ns: str, ew: str) -> Line:
    for line in traveller(board_of(log, night_id, board)):
        if (line.ns, line.ew) == (ns, ew):
            return line
    raise NotFound("unknown_line", "Board {board} has no such line any more.", board=board)


def store_mark(log: Write, mark: LineMark) -> int:
    data = LineMarked(board=mark.board, ns=mark.ns, ew=mark.ew, mark=mark.mark, rival=mark.rival)
    return log.append(mark.night, LINE_MARKED, data).position


def _find_slot(
    context: Context, log: Read, night_id: str, table: int, board: int, pairs: list[str]
) -> tuple[Sitting, Slot]:
    """Find the meeting and the board that a result is for, once it is clear that the caller may send it."""
    caller = context.caller
    if caller.has(PLAYER) and not caller.has(*STAFF):
        if set(pairs).isdisjoint(own_pairs(context, log, night_id)):
            raise Forbidden("other_pair", "You can confirm only your own pair's results.")
    else:
        caller.must_reach_table(table_key(night_id, table))
    evening = open_evening(log, night_id)
    found = _slot_in(evening, table, board, pairs)
    if found is None or not set(pairs).isdisjoint(evening.absent_pairs()):
        raise Refusal(
            "not_in_movement", "These pairs do not play board {board} at this table. Call the director.", board=board
        )
    return found


def _slot_in(evening: Evening, table: int, board: int, pairs: list[str]) -> tuple[Sitting, Slot] | None:
    meetings = (sitting for sitting in evening.at_table(table) if set(sitting.pairs) == set(pairs))
    return next(((sitting, slot) for sitting in meetings for slot in sitting.slots if slot.board == board), None)


def _line_for(log: Write, night_id: str, sitting: Sitting, slot: Slot, result: Played) -> Line:
    if slot.state == PLAYED_BEFORE:
        raise Refusal(
            "played_before", "One of these pairs has played board {board} already. Call the director.", board=slot.board
        )
    played = BoardResult(contract=result["contract"])
    for field in ("declarer", "tricks", "lead"):
        if field in result:
            played[field] = result[field]
    ns, ew = (slot.line.ns, slot.line.ew) if slot.line else sitting.pairs
    return read_line(board_of(log, night_id, slot.board), ns, ew, played)


def _agree(one: Line, other: Line) -> bool:
    """Compare what was played. A lead does not change the score, so it is not worth the director's time."""
    return (one.contract, one.declarer, one.tricks) == (other.contract, other.declarer, other.tricks)


def _contest(log: Write, night_id: str, slot: Slot, standing: Line, rival: Line) -> None:
    """Keep a differing result beside the one that stands, for the director to decide."""
    mark = slot.mark or LineMark(night_id, slot.board, standing.ns, standing.ew, CONFIRMED, None)
    if mark.rival != stored_line(rival):
        store_mark(log, mark._replace(rival=stored_line(rival)))


def _taken(log: Read, night_id: str, sitting: Sitting, line: Line) -> ResultTaken:
    """Make the reply to a result, reading only its own board."""
    marks = log.find(LineMark, night=night_id, board=line.board)
    board = MarkedLines(traveller(board_of(log, night_id, line.board)), marks)
    return {"state": board.slot(line.board, set(sitting.pairs)).state, "score_ns": line.score_ns}
