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
    boards_of,
    in_play,
    last_set,
    pairs_of,
    round_in_play,
    table_key,
)
from events.duplicate.evening_projections import NightMovement, TableCall
from events.duplicate.lines import Line
from events.duplicate.projections import Pair, board_of
from events.duplicate.travellers import traveller
from events.nights.clock import Clock
from events.nights.nights import find_night, still_here
from events.nights.projections import Night
from events.roster.players import current_id
from service.storage.nights import latest_movement
from service.storage.read import Read
from service.usecases.callers import PLAYER, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.duplicate.evenings import find_movement, sittings_at
from service.usecases.duplicate.mending import averages_due, find_sitting
from service.usecases.duplicate.own_play import as_seen, boards_to_come, evening_of, own_pairs
from service.usecases.duplicate.table_results import ResultTaken, TableResult, confirm_result
from service.usecases.duplicate.typed_lines import as_typed
from service.usecases.nights.polling import PadNews
from service.usecases.roster.names import NamedPlayer, PlayerNames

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


LineView = Callable[[Line], ShownLine | None]  # None for a line that the caller may not see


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
    begun: bool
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
    calling: list[int]  # the tables that wait for the director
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
    movement, show = evening.movement, _for_staff(context, log, night_id)
    return {
        **_rounds(log, evening, evening.sittings, round_in_play(evening), show),
        "kind": movement.kind,
        "rounds": len(movement.rounds),
        "tables": evening.tables,
        "boards_per_round": movement.boards_per_round,
        "copies": movement.copies,
        "absent": evening.absent_pairs(),
        "stationary": [pair for pair in pairs_of(movement) if len({one.table for one in evening.of_pair(pair)}) == 1],
        "strays": list(filter(None, map(show, evening.strays()))),
    }


@query(*STAFF)
def has_movement(_context: Context, log: Read, night_id: str) -> bool:
    return log.get(NightMovement, night_id) is not None


@query(*STAFF)
def show_meeting(context: Context, log: Read, night_id: str, number: int, table: int) -> ShownMeeting:
    evening = evening_of(log, find_movement(log, night_id))
    sitting = find_sitting(evening, number, table)
    shown = _rounds(log, evening, [sitting], number, _for_staff(context, log, night_id))
    return {
        "sitting": shown["sittings"][0],
        "pairs": {pair["pair"]: pair["players"] for pair in shown["pairs"]},
        "sets": [boards_of(evening.movement, one) for one in range(1, last_set(evening.movement) + 1)],
        "averages_due": len(list(averages_due(evening, sitting))),
    }


@query(*STAFF)
def usual_choices(_context: Context, log: Read, night_id: str) -> UsualChoices:
    """Suggest a number of pairs from who is here, and take the other choices from the club's latest movement."""
    here = len(still_here(log, find_night(log, night_id).id))
    latest = log.get(NightMovement, night_id) or latest_movement(log)
    return {
        "pairs": here // 2 or None,
        "boards": len(latest.rounds) * latest.boards_per_round if latest else USUAL_BOARDS,
        "shows_scores": bool(latest and latest.shows_scores),
    }


@query(*STAFF, SCORER)
def show_table_rounds(context: Context, log: Read, night_id: str, table: int) -> ShownRounds:
    """Show a table its whole evening, so that its pad can go on without a connection."""
    context.caller.must_reach_table(table_key(night_id, table))
    evening = evening_of(log, find_movement(log, night_id))
    sittings = sittings_at(evening, table)
    now = in_play(sittings)
    return _rounds(log, evening, sittings, now.round if now else None, lambda _line: None)


@query(PLAYER)
def show_own_rounds(context: Context, log: Read, night_id: str) -> ShownRounds:
    """Show a player where their pair sits in each round, with its own results."""
    evening = evening_of(log, find_movement(log, night_id))
    sittings = [sitting for pair in own_pairs(context, log, night_id) for sitting in evening.of_pair(pair)]
    now = in_play(sittings)
    return _rounds(log, evening, sittings, now.round if now else None, _without_leads(context, log, night_id))


@query(PLAYER)
def own_evening(context: Context, log: Read) -> str | None:
    """Find the open night in whose movement the caller plays."""
    nights = (one.id for one in log.find(Night, closed_at=None) if one.is_open and log.get(NightMovement, one.id))
    return next((night for night in nights if own_pairs(context, log, night)), None)


@query(*STAFF, SCORER, PLAYER)
def poll_evening(_context: Context, log: Read, night_id: str) -> int:
    return log.version(find_night(log, night_id).id)


@query(*STAFF, SCORER, PLAYER)
def poll_evening_pad(_context: Context, log: Read, night_id: str) -> PadNews:
    clock = log.get(Clock, find_night(log, night_id).id)
    return PadNews(str(log.version(night_id)), clock is not None and not clock.is_stopped)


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
def _traveller_if_shown(context: Context, log: Read, night_id: str, board: int) -> list[ShownLine] | None:
    if not find_movement(log, night_id).shows_scores:
        return None
    show = _without_leads(context, log, night_id)
    return [show(line) for line in traveller(board_of(log, night_id, board))]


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


def _without_leads(context: Context, log: Read, night_id: str) -> Callable[[Line], ShownLine]:
    """Show lines without the leads that the caller may not see."""
    return lambda line: shown_line(as_seen(context, log, night_id, line))


def _for_staff(context: Context, log: Read, night_id: str) -> LineView:
    to_come, show = boards_to_come(context, log, night_id), _without_leads(context, log, night_id)
    return lambda line: None if line.board in to_come else show(line)


def _rounds(log: Read, evening: Evening, sittings: list[Sitting], now: int | None, show: LineView) -> ShownRounds:
    movement = evening.movement
    following = _next_seats(evening)
    return {
        "night": movement.night,
        "round": now,
        "last_round": movement.last_round,
        "shows_scores": movement.shows_scores,
        "calling": [call.physical_number for call in log.find(TableCall, night=movement.night)],
        "pairs": _pairs(log, movement),
        "sittings": [
            {
                "round": sitting.round,
                "table": sitting.table,
                "ns": sitting.ns,
                "ew": sitting.ew,
                "off": sitting.is_off,
                "begun": sitting.has_begun,
                "boards": [_shown_slot(slot, show) for slot in sitting.slots],
                "moves": [seat for pair in sitting.pairs if (seat := following[pair, sitting.round])],
            }
            for sitting in sittings
        ],
    }


def _shown_slot(slot: Slot, show: LineView) -> ShownSlot:
    rival = Line(slot.board, *slot.mark.rival) if slot.mark and slot.mark.rival else None
    return {
        "board": slot.board,
        "state": slot.state,
        "line": show(slot.line) if slot.line else None,
        "rival": show(rival) if rival else None,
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
    players = players_by_pair(log, movement.night)
    return [
        {"pair": pair, "players": players.get(pair, []), "away": movement.away.get(pair, [])}
        for pair in pairs_of(movement)
    ]


def players_by_pair(log: Read, night_id: str) -> dict[str, list[NamedPlayer]]:
    """Name each pair's players, following merges."""
    pairs = log.find(Pair, night=night_id)
    names = PlayerNames(log, (one for pair in pairs for one in pair.players))
    people = {pair.pair: [current_id(log, one) for one in pair.players] for pair in pairs}
    return {pair: [NamedPlayer(id=one, name=names[one]) for one in ids] for pair, ids in people.items()}
