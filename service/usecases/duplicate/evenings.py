"""Choosing a night's movement, and changing it when pairs come and go."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NotRequired, TypedDict

from events.duplicate.adjustments import USUAL_MINIMUM_SHARE, Adjustments
from events.duplicate.evening import (
    CONTESTED,
    MISSING,
    PLAYED_BEFORE,
    UNCONFIRMED,
    Evening,
    Sitting,
    meetings_of,
    pairs_of,
)
from events.duplicate.evening_projections import NightMovement
from events.duplicate.events import MINIMUM_SET, MOVEMENT_SET, PAIRS_NAMED, MinimumSet, MovementSet, PairsNamed
from events.duplicate.movements.movement import Meeting
from events.duplicate.movements.offers import offers
from events.duplicate.projections import Pair
from events.duplicate.rover import rover_seats
from events.nights.nights import find_night, find_open_night
from events.refusal import NotFound, Refusal
from events.roster.players import current_id, current_player
from events.wording import quoted, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.access.table_passes import take_up_for_movement
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, command
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.duplicate.own_play import evening_of
from service.usecases.duplicate.pair_ranking import pinned_or_usual
from service.usecases.duplicate.scoring import formula_for, must_be_a_pair, pin_formula
from service.usecases.replies import Appended

MOST_PAIRS = 44  # twenty tables and a few rovers


class BoardsLeft(TypedDict):
    """How many boards of a movement still need something."""

    missing: int
    unconfirmed: int
    contested: int


class PairAdded(Appended):
    pair: str
    displaced: NotRequired[list[str]]  # the pairs that now sit out a round


def find_movement(log: Read, night_id: str) -> NightMovement:
    movement = log.get(NightMovement, find_night(log, night_id).id)
    if movement is None:
        raise NotFound("no_movement", "This night has no movement yet.")
    return movement


def open_evening(log: Read, night_id: str) -> Evening:
    return evening_of(log, find_movement(log, find_open_night(log, night_id).id))


def sittings_at(evening: Evening, table: int) -> list[Sitting]:
    if not (sittings := evening.at_table(table)):
        raise NotFound("unknown_table", "The movement has no table {table}.", table=table)
    return sittings


def boards_left(log: Read, night_id: str) -> BoardsLeft:
    movement = log.get(NightMovement, night_id)
    sittings = evening_of(log, movement).sittings if movement else []
    states = Counter(slot.state for one in sittings for slot in one.slots if slot.line or not one.is_off)
    return {"missing": states[MISSING], "unconfirmed": states[UNCONFIRMED], "contested": states[CONTESTED]}


def store_movement(log: Write, movement: NightMovement) -> int:
    data = MovementSet(
        kind=movement.kind,
        boards_per_round=movement.boards_per_round,
        copies=movement.copies,
        rounds=movement.rounds,
        last_round=movement.last_round,
        away=movement.away,
        shows_scores=movement.shows_scores,
    )
    return log.append(movement.night, MOVEMENT_SET, data).position


def with_meetings(movement: NightMovement, changed: dict[tuple[int, int], Meeting]) -> NightMovement:
    """Replace some meetings, which are given by round and table."""
    rounds = [
        [list(changed.get((number, meeting.table), meeting)) for meeting in meetings]
        for number, meetings in enumerate(meetings_of(movement), 1)
    ]
    return movement._replace(rounds=rounds)


@command(DIRECTOR)
def choose_movement(
    context: Context,
    log: Write,
    night_id: str,
    pairs: int,
    boards: int,
    offer: str | None = None,
    stationary: int = 0,
    shows_scores: bool = False,
) -> WarnedAppended:
    """Set the night's movement: the offer with this key, or else the best. Scores that are in already stay."""
    find_open_night(log, night_id)
    chosen = next((one for one in offers(pairs, boards, stationary) if offer in (None, one.key)), None)
    if chosen is None:
        raise Refusal("no_such_movement", "No such movement is offered for these pairs and boards.")
    made = chosen.movement
    movement = NightMovement(
        night_id,
        made.kind,
        chosen.boards_per_round,
        made.copies,
        [[list(meeting) for meeting in meetings] for meetings in made.with_absent],
        last_round=len(made.rounds),
        away={str(made.absent): list(range(1, len(made.rounds) + 1))} if made.absent else {},
        shows_scores=shows_scores,
    )
    warned = heed(context, _misfits(evening_of(log, movement)))
    pin_formula(log, night_id, formula_for(log, night_id), made.winners)
    if log.get(Adjustments, night_id) is None:
        log.append(night_id, MINIMUM_SET, MinimumSet(share=USUAL_MINIMUM_SHARE))
    take_up_for_movement(log, night_id, made.tables)
    return WarnedAppended(position=store_movement(log, movement), **warned)


def _misfits(evening: Evening) -> Iterator[Doubt]:
    """Doubt a movement that has no place for some of the scores that are in already."""
    if strays := evening.strays():
        words = say(
            "Scores that have no place in this movement: {count}. They still count, and nobody plays a board again.",
            count=len(strays),
        )
        yield Doubt("scores_outside_movement", words)


@command(DIRECTOR)
def change_movement(
    _context: Context, log: Write, night_id: str, last_round: int | None = None, shows_scores: bool | None = None
) -> Appended:
    """Drop rounds at the end or bring them back, or change whether tables see a board's earlier scores."""
    before = movement = open_evening(log, night_id).movement
    if last_round is not None:
        movement = movement._replace(last_round=checked_round(last_round, len(movement.rounds), "last_round"))
    if shows_scores is not None:
        movement = movement._replace(shows_scores=shows_scores)
    if movement == before:
        raise Refusal("no_change", "That changes nothing.")
    return {"position": store_movement(log, movement)}


@command(DIRECTOR)
def set_absence(_context: Context, log: Write, night_id: str, pair: str, rounds: Sequence[int]) -> Appended:
    """Say which rounds a pair misses, in place of what was said before. Its opponents sit those out."""
    movement = open_evening(log, night_id).movement
    missed = sorted({checked_round(number, len(movement.rounds), "rounds") for number in rounds})
    return {"position": store_movement(log, _away_for(movement, checked_pair(movement, pair), missed))}


def _away_for(movement: NightMovement, pair: str, rounds: list[int]) -> NightMovement:
    return movement._replace(away={one: missed for one, missed in (movement.away | {pair: rounds}).items() if missed})


@command(DIRECTOR)
def add_late_pair(_context: Context, log: Write, night_id: str, from_round: int) -> PairAdded:
    """Make room for one more pair. It fills a half table, or else takes a different pair's seat in each round."""
    evening = open_evening(log, night_id)
    movement = evening.movement
    checked_round(from_round, movement.last_round, "from_round")
    for pair in evening.absent_pairs():
        return PairAdded(position=store_movement(log, _away_for(movement, pair, [*range(1, from_round)])), pair=pair)
    rover = int(pairs_of(movement)[-1]) + 1
    if rover > MOST_PAIRS:
        raise Refusal("too_many_pairs", "A movement can have at most {most} pairs.", most=MOST_PAIRS)
    one_way = pinned_or_usual(log, night_id).fields == 2
    seats = rover_seats(_open_meetings(evening, from_round), _short_of_rounds(evening), one_way)
    if not seats:
        raise Refusal("no_seat_left", "Every table has begun its last round, so there is no seat for another pair.")
    changed = {
        (seat.round, seat.meeting.table): (
            seat.meeting._replace(ns=rover) if seat.displaced == seat.meeting.ns else seat.meeting._replace(ew=rover)
        )
        for seat in seats
    }
    position = store_movement(log, with_meetings(movement, changed))
    return PairAdded(position=position, pair=str(rover), displaced=[str(seat.displaced) for seat in seats])


@command(DIRECTOR)
def name_pairs(_context: Context, log: Write, night_id: str, pairs: Mapping[str, Sequence[str]]) -> Appended:
    """Name several pairs at once, so that two can swap numbers. An empty list of players frees a number."""
    movement = open_evening(log, night_id).movement
    before = {one.pair: [current_id(log, player) for player in one.players] for one in log.find(Pair, night=night_id)}
    given = {checked_pair(movement, pair): [current_player(log, one).id for one in two] for pair, two in pairs.items()}
    seated: dict[str, str] = {}
    for pair, players in (before | given).items():
        if pair in given:
            must_be_a_pair(players, f"second-{pair}")
        for player in players:
            if (other := seated.setdefault(player, pair)) != pair and given.keys() & {pair, other}:
                raise Refusal("already_paired", "{player} is in pair {pair}.", player=player, pair=other).adding(
                    field=f"first-{pair}"
                )
    if changed := [[pair, players] for pair, players in given.items() if players != before.get(pair, [])]:
        log.append(night_id, PAIRS_NAMED, PairsNamed(pairs=changed))
    return {"position": log.size - 1}


def _open_meetings(evening: Evening, from_round: int) -> dict[int, list[Meeting]]:
    """List by round the meetings that have not begun and can be played in full."""
    planned = [meeting for meetings in meetings_of(evening.movement) for meeting in meetings]
    found: dict[int, list[Meeting]] = {}
    for sitting, meeting in zip(evening.sittings, planned, strict=True):
        is_spoilt = any(slot.line or slot.state == PLAYED_BEFORE for slot in sitting.slots)
        if sitting.round >= from_round and not (sitting.is_off or is_spoilt):
            found.setdefault(sitting.round, []).append(meeting)
    return found


def _short_of_rounds(evening: Evening) -> set[int]:
    """Find the pairs that sit out a round already."""
    movement = evening.movement
    return {
        int(pair)
        for pair in pairs_of(movement)
        if sum(not sitting.is_off for sitting in evening.of_pair(pair)) < movement.last_round
    }


def checked_round(number: int, last: int, field: str) -> int:
    if not 1 <= number <= last:
        raise Refusal("unknown_round", "The movement has rounds 1 to {last}.", last=last).adding(field=field)
    return number


def checked_pair(movement: NightMovement, pair: str) -> str:
    if pair not in pairs_of(movement):
        raise Refusal("unknown_pair", "The movement has no pair {pair}.", pair=quoted(pair)).adding(field="pair")
    return pair
