"""Keying a board's paper traveller, and editing its lines in place."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from events.duplicate.evening import MISSING
from events.duplicate.evening_projections import LineMark, NightMovement
from events.duplicate.events import BOARD_SCORED, BoardScored
from events.duplicate.lines import NO_PAIR, Line, is_known
from events.duplicate.projections import NightBoard, board_of
from events.duplicate.travellers import BOARD_NUMBER, pair_number, stored_line, traveller
from events.nights.nights import find_night
from events.refusal import Refusal, Stale
from events.texts import clean_note
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, command, query
from service.usecases.doubts import WarnedAppended, heed
from service.usecases.duplicate.line_doubts import strange_pairs
from service.usecases.duplicate.own_play import boards_to_come, evening_of
from service.usecases.duplicate.scoring import must_fit_a_board, open_for_entries, read_line, same_pair
from service.usecases.duplicate.typed_lines import as_typed, read_typed


class TypedLine(TypedDict):
    ns: str
    ew: str
    result: str


class KeyedLine(TypedLine):
    """A row of the form, with the line that it `was`, if any. An empty result strikes that line."""

    was: NotRequired[TypedLine]


class TravellerRow(NamedTuple):
    ns: str
    ew: str
    result: str = ""
    score_ns: int | None = None
    mark: str | None = None
    rival: str | None = None  # another result that a pad sent


class Traveller(TypedDict):
    board: int
    boards: list[int]  # all of the night's
    is_hidden: bool  # the caller has still to play it
    rows: list[TravellerRow]


@query(DIRECTOR)
def show_traveller(context: Context, log: Read, night_id: str, number: int) -> Traveller:
    """Show a board's lines, and the pairs whose lines are expected: by the movement, or else as on the board before."""
    board = board_of(log, find_night(log, night_id).id, BOARD_NUMBER.read(number))
    boards, lines = {one.number for one in log.find(NightBoard, night=night_id)}, traveller(board)
    if movement := log.get(NightMovement, night_id):
        slots = [(one, slot) for one in evening_of(log, movement).sittings for slot in one.slots]
        boards.update(slot.board for one, slot in slots if not one.is_off)
        planned = [
            _row(log, night_id, slot.line) if slot.line else TravellerRow(one.ns, one.ew)
            for one, slot in slots
            if slot.board == number and (slot.line or (slot.state == MISSING and not one.is_off))
        ]
    else:
        before = [] if lines else traveller(board_of(log, night_id, number - 1))
        planned = [TravellerRow(line.ns, line.ew) for line in before]
    shown = {(row.ns, row.ew) for row in planned if row.result}
    rows = planned + [_row(log, night_id, line) for line in lines if (line.ns, line.ew) not in shown]
    is_hidden = number in boards_to_come(context, log, night_id)
    return {"board": number, "boards": sorted(boards), "is_hidden": is_hidden, "rows": [] if is_hidden else rows}


def _row(log: Read, night_id: str, line: Line) -> TravellerRow:
    mark = log.get(LineMark, night_id, line.board, line.ns, line.ew)
    rival = as_typed(Line(line.board, *mark.rival)) if mark and mark.rival else None
    return TravellerRow(line.ns, line.ew, as_typed(line), line.score_ns, mark.mark if mark else None, rival)


@command(DIRECTOR)
def key_traveller(
    context: Context, log: Write, night_id: str, board: int, lines: Sequence[KeyedLine], reason: str | None = None
) -> WarnedAppended:
    """Add, change and strike lines of one board. A line is replaced or struck only if a row names it as `was`."""
    open_for_entries(log, night_id)
    stored = board_of(log, night_id, BOARD_NUMBER.read(board))
    must_fit_a_board(len(lines) + len(stored.lines) - sum("was" in keyed for keyed in lines))
    kept = {(line.ns, line.ew): line for line in traveller(stored)}
    struck, new = [], {}
    for row, keyed in enumerate(lines):
        was = keyed.get("was")
        if was and (was["ns"], was["ew"], was["result"]) == (keyed["ns"], keyed["ew"], keyed["result"]):
            continue
        if was:
            struck.append(_taken_from(kept, was, row))
        if keyed["result"].strip():
            new[row] = _read(stored, keyed, row)
    _must_play_once(list(kept.values()), new)
    warned = heed(context, strange_pairs(log, night_id, [pair for line in new.values() for pair in (line.ns, line.ew)]))
    if struck or new:
        data = BoardScored(board=board, struck=struck, lines=[stored_line(line) for line in new.values()])
        log.append(night_id, BOARD_SCORED, data, {"reason": clean_note(reason) if reason else None})
    return WarnedAppended(position=log.size - 1, **warned)


def _taken_from(kept: dict[tuple[str, str], Line], was: TypedLine, row: int) -> list[str]:
    old = kept.pop((was["ns"], was["ew"]), None)
    if old is None or as_typed(old) != was["result"]:
        stale = Stale(
            "line_changed", "The line of {ns} against {ew} has changed meanwhile.", ns=was["ns"], ew=was["ew"]
        )
        raise stale.adding(field=f"result-{row}")
    return [old.ns, old.ew]


def _read(board: NightBoard, keyed: KeyedLine, row: int) -> Line:
    ns, ew = (
        NO_PAIR if typed.strip() == NO_PAIR else pair_number(typed, f"{side}-{row}")
        for side, typed in (("ns", keyed["ns"]), ("ew", keyed["ew"]))
    )
    if ns == ew:
        raise same_pair().adding(field=f"ew-{row}")
    try:
        return read_line(board, ns, ew, read_typed(keyed["result"]))
    except Refusal as refusal:
        raise refusal.adding(field=f"result-{row}") from None


def _must_play_once(kept: Sequence[Line], new: dict[int, Line]) -> None:
    plays = Counter(pair for line in kept for pair in (line.ns, line.ew))
    for row, line in new.items():
        for side, pair in (("ns", line.ns), ("ew", line.ew)):
            if plays[pair] and is_known(pair):
                raise Refusal("already_scored", "Pair {pair} has another line on this board.", pair=pair).adding(
                    field=f"{side}-{row}"
                )
            plays[pair] += 1
