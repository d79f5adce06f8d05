"""A movement as the director, a table and a pair each see it.

A table's card passes through many hands, so a table is shown no result. A second phone confirms one by stating it.
"""

from collections.abc import Callable
from typing import NotRequired, TypedDict, Unpack

from events.duplicate.evening import (
    DONE,
    Evening,
    Sitting,
    Slot,
    absent_pairs,
    boards_of,
    in_play,
    meetings_of,
    pairs_of,
    table_key,
)
from events.duplicate.evening_projections import NightMovement
from events.duplicate.lines import Line
from events.duplicate.projections import Pair, board_of
from events.duplicate.travellers import traveller
from events.log.projection import existing
from events.nights.nights import find_night, still_here
from events.nights.projections import Night
from events.refusal import NotFound
from service.storage.read import Read
from service.usecases.callers import PLAYER, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.duplicate.evenings import find_movement
from service.usecases.duplicate.mending import averages_due, find_sitting
from service.usecases.duplicate.own_play import boards_to_come, evening_of, own_pairs
from service.usecases.duplicate.table_results import ResultTaken, TableResult, confirm_result
from service.usecases.duplicate.typed_lines import as_typed
from service.usecases.roster.names import NamedPlayer, named

USUAL_BOARDS = 24


class ShownLine(TypedDict):
    board: int
    ns: str
    ew: str
    contract: str | None
    declarer: str | None
    tricks: int | None
    lead: str | None
    score_ns: int | None
    percentages: list[int] | None
    typed: str  # as a director would key it


class ShownSlot(TypedDict):
    board: int
    state: str
    line: ShownLine | None
    rival: ShownLine | None


class NextSeat(TypedDict):
    pair: str
    round: int
    table: int
    direction: str  # NS or EW


class ShownSitting(TypedDict):
    round: int
    table: int
    ns: str
    ew: str
    off: bool
    boards: list[ShownSlot]
    moves: list[NextSeat]  # where each pair next plays, if it does


class MovementPair(TypedDict):
    pair: str
    players: list[NamedPlayer]
    away: list[int]


class ShownRounds(TypedDict):
    night: str
    round: int | None  # the one in play; None when all are over
    last_round: int
    shows_scores: bool
    pairs: list[MovementPair]
    sittings: list[ShownSitting]


class ShownMovement(ShownRounds):
    kind: str
    rounds: int
    tables: int
    boards_per_round: int
    copies: int
    absent: list[str]
    stationary: list[str]
    strays: list[ShownLine]


class ShownMeeting(TypedDict):
    sitting: ShownSitting
    pairs: dict[str, list[NamedPlayer]]
    sets: list[range]
    averages_due: int


class UsualChoices(TypedDict):
    """What the form for a movement starts from."""

    pairs: int | None
    boards: int
    shows_scores: bool


class ResultConfirmed(ResultTaken):
    traveller: NotRequired[list[ShownLine]]


@query(*STAFF)
def show_movement(context: Context, log: Read, night_id: str) -> ShownMovement:
    """Show every round at every table, with its results. The round in play is that of the slowest table."""
    evening = evening_of(log, find_movement(log, night_id))
    movement, tables = evening.movement, {sitting.table for sitting in evening.sittings}
    playing = (in_play(evening.at_table(table)) for table in tables)
    to_come = boards_to_come(context, log, night_id)
    slowest = min((sitting.round for sitting in playing if sitting), default=None)
    return {
        **_rounds(log, evening, evening.sittings, slowest, lambda slot: slot.board not in to_come),
        "kind": movement.kind,
        "rounds": len(movement.rounds),
        "tables": len(tables),
        "boards_per_round": movement.boards_per_round,
        "copies": movement.copies,
        "absent": absent_pairs(movement),
        "stationary": [pair for pair in pairs_of(movement) if len({one.table for one in evening.of_pair(pair)}) == 1],
        "strays": [shown_line(line) for line in evening.strays() if line.board not in to_come],
    }


@query(*STAFF)
def show_meeting(context: Context, log: Read, night_id: str, number: int, table: int) -> ShownMeeting:
    evening, to_come = evening_of(log, find_movement(log, night_id)), boards_to_come(context, log, night_id)
    sitting = find_sitting(evening, number, table)
    shown = _rounds(log, evening, [sitting], number, lambda slot: slot.board not in to_come)
    sets = {meeting.set for meetings in meetings_of(evening.movement) for meeting in meetings}
    return {
        "sitting": shown["sittings"][0],
        "pairs": {pair["pair"]: pair["players"] for pair in shown["pairs"]},
        "sets": [boards_of(evening.movement, one) for one in sorted(sets)],
        "averages_due": len(list(averages_due(evening, sitting))),
    }


@query(*STAFF)
def usual_choices(_context: Context, log: Read, night_id: str) -> UsualChoices:
    """Suggest half of those who are here as the pairs, and the rest as on the club's latest night with a movement."""
    here = len(still_here(log, find_night(log, night_id).id))
    movements = log.find(NightMovement)
    latest = max(movements, key=lambda one: (one.night == night_id, existing(log, Night, one.night).date), default=None)
    return {
        "pairs": here // 2 or None,
        "boards": len(latest.rounds) * latest.boards_per_round if latest else USUAL_BOARDS,
        "shows_scores": bool(latest and latest.shows_scores),
    }


@query(*STAFF, SCORER)
def show_table_rounds(context: Context, log: Read, night_id: str, table: int) -> ShownRounds:
    """Show a table its whole evening, so that its pad can go on without a link."""
    context.caller.must_reach_table(table_key(night_id, table))
    evening = evening_of(log, find_movement(log, night_id))
    if not (sittings := evening.at_table(table)):
        raise NotFound("unknown_table", "The movement has no table {table}.", table=table)
    now = in_play(sittings)
    return _rounds(log, evening, sittings, now.round if now else None, lambda _slot: False)


@query(PLAYER)
def show_own_rounds(context: Context, log: Read, night_id: str) -> ShownRounds:
    """Show a player where their pair sits in each round, with its own results."""
    evening = evening_of(log, find_movement(log, night_id))
    sittings = [sitting for pair in own_pairs(context, log, night_id) for sitting in evening.of_pair(pair)]
    now = in_play(sittings)
    return _rounds(log, evening, sittings, now.round if now else None, lambda _slot: True)


@query(PLAYER)
def own_evening(context: Context, log: Read) -> str | None:
    """Find the open night in whose movement the caller plays."""
    nights = (night.id for night in log.find(Night, closed_at=None) if log.get(NightMovement, night.id))
    return next((night for night in nights if own_pairs(context, log, night)), None)


@query(*STAFF, SCORER, PLAYER)
def poll_evening(_context: Context, log: Read, night_id: str) -> int:
    return log.version(find_night(log, night_id).id)


def confirm_and_compare(
    context: Context, /, night_id: str, table: int, **result: Unpack[TableResult]
) -> ResultConfirmed:
    """Confirm a result, and give the board's traveller if the club shows it.

    Only someone who was at the table knows its result, and a wrong guess reaches the director as a contested board.
    """
    taken = confirm_result(context, night_id, table, **result)
    lines = _traveller_if_shown(context, night_id, result["board"]) if taken["state"] == DONE else None
    confirmed = ResultConfirmed(state=taken["state"], score_ns=taken["score_ns"])
    return confirmed if lines is None else {**confirmed, "traveller": lines}


@query(*STAFF, SCORER, PLAYER)
def _traveller_if_shown(_context: Context, log: Read, night_id: str, board: int) -> list[ShownLine] | None:
    if not find_movement(log, night_id).shows_scores:
        return None
    return [shown_line(line) for line in traveller(board_of(log, night_id, board))]


def shown_line(line: Line) -> ShownLine:
    return {
        "board": line.board,
        "ns": line.ns,
        "ew": line.ew,
        "contract": line.contract,
        "declarer": line.declarer,
        "tricks": line.tricks,
        "lead": line.lead,
        "score_ns": line.score_ns,
        "percentages": list(line.percentages) if line.percentages else None,
        "typed": as_typed(line),
    }


def _rounds(
    log: Read, evening: Evening, sittings: list[Sitting], now: int | None, shows_result: Callable[[Slot], bool]
) -> ShownRounds:
    movement = evening.movement
    following = _next_seats(evening)
    return {
        "night": movement.night,
        "round": now,
        "last_round": movement.last_round,
        "shows_scores": movement.shows_scores,
        "pairs": _pairs(log, movement),
        "sittings": [
            {
                "round": sitting.round,
                "table": sitting.table,
                "ns": sitting.ns,
                "ew": sitting.ew,
                "off": sitting.is_off,
                "boards": [_shown_slot(slot, shows_result(slot)) for slot in sitting.slots],
                "moves": [seat for pair in sitting.pairs if (seat := following[pair, sitting.round])],
            }
            for sitting in sittings
        ],
    }


def _shown_slot(slot: Slot, with_result: bool) -> ShownSlot:
    rival = Line(slot.board, *slot.mark.rival) if slot.mark and slot.mark.rival else None
    return {
        "board": slot.board,
        "state": slot.state,
        "line": shown_line(slot.line) if with_result and slot.line else None,
        "rival": shown_line(rival) if with_result and rival else None,
    }


def _next_seats(evening: Evening) -> dict[tuple[str, int], NextSeat | None]:
    """Map each pair and round to where that pair next plays."""
    following: dict[tuple[str, int], NextSeat | None] = {}
    ahead: dict[str, NextSeat] = {}
    for sitting in reversed(evening.sittings):
        for pair, direction in zip(sitting.pairs, ("NS", "EW"), strict=True):
            following[pair, sitting.round] = ahead.get(pair)
            if not sitting.is_off:
                ahead[pair] = NextSeat(pair=pair, round=sitting.round, table=sitting.table, direction=direction)
    return following


def _pairs(log: Read, movement: NightMovement) -> list[MovementPair]:
    players = {pair.pair: pair.players for pair in log.find(Pair, night=movement.night)}
    return [
        {"pair": pair, "players": named(log, players.get(pair, [])), "away": movement.away.get(pair, [])}
        for pair in pairs_of(movement)
    ]
