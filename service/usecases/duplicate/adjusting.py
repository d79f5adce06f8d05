"""A director's adjustments to a ranking: fouled boards, penalties, and the boards needed for a place."""

from collections import Counter
from collections.abc import Iterable, Sequence

from events.duplicate.adjustments import IMPS, LARGEST_PENALTY, MOST_GROUPS, MOST_PENALTIES, PERCENT, adjustments_of
from events.duplicate.events import (
    BOARD_FOULED,
    MINIMUM_SET,
    PENALTY_GIVEN,
    PENALTY_WITHDRAWN,
    BoardFouled,
    MinimumSet,
    PenaltyGiven,
    PenaltyWithdrawn,
)
from events.duplicate.methods import MATCHPOINTS
from events.duplicate.projections import NightBoard, Pair
from events.duplicate.travellers import BOARD_NUMBER, MOST_LINES, pair_number, traveller
from events.games.fields import Integer, Shape
from events.refusal import NotFound, Refusal
from events.texts import clean_note
from service.storage.append import Write
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context, command
from service.usecases.duplicate.pair_ranking import pinned_or_usual
from service.usecases.duplicate.scoring import open_for_entries
from service.usecases.replies import Appended

_LIMITS = Shape(optional={"board": BOARD_NUMBER, "amount": Integer(1, LARGEST_PENALTY), "share": Integer(0, 100)})


@command(DIRECTOR)
def foul_board(
    _context: Context, log: Write, night_id: str, board: int, groups: Sequence[Sequence[str]], reason: str
) -> Appended:
    """Say which pairs played each altered form of a board. One pair of a table is enough. No groups undoes it."""
    _LIMITS.read({"board": board})
    open_for_entries(log, night_id)
    if len(groups) > MOST_GROUPS or sum(map(len, groups)) > 2 * MOST_LINES:
        raise Refusal("too_many_groups", "A fouled board may have at most {most} altered forms.", most=MOST_GROUPS)
    forms = [sorted({pair_number(pair, "groups") for pair in group}) for group in groups if group]
    named = Counter(pair for group in forms for pair in group)
    _must_take_part(log, night_id, named, "groups")
    for pair in (pair for pair, times in named.items() if times > 1):
        raise Refusal("in_two_groups", "Pair {pair} can have played only one form of the board.", pair=pair)
    if forms == adjustments_of(log, night_id).fouled.get(str(board), []):
        raise Refusal("no_change", "That changes nothing.")
    data = BoardFouled(board=board, groups=forms)
    return {"position": log.append(night_id, BOARD_FOULED, data, {"reason": clean_note(reason)}).position}


@command(DIRECTOR)
def give_penalty(_context: Context, log: Write, night_id: str, pair: str, amount: int, reason: str) -> Appended:
    """Fine a pair so many per cent of a top, or at IMPs so many IMPs. The position is the penalty's id."""
    _LIMITS.read({"amount": amount})
    open_for_entries(log, night_id)
    pair = pair_number(pair, "pair")
    _must_take_part(log, night_id, [pair], "pair")
    if len(adjustments_of(log, night_id).penalties) >= MOST_PENALTIES:
        raise Refusal("too_many_penalties", "A night may have at most {most} penalties.", most=MOST_PENALTIES)
    unit = PERCENT if pinned_or_usual(log, night_id).method == MATCHPOINTS else IMPS
    data = PenaltyGiven(pair=pair, amount=amount, unit=unit)
    return {"position": log.append(night_id, PENALTY_GIVEN, data, {"reason": clean_note(reason)}).position}


@command(DIRECTOR)
def withdraw_penalty(_context: Context, log: Write, night_id: str, penalty: int, reason: str) -> Appended:
    open_for_entries(log, night_id)
    if all(one.id != penalty for one in adjustments_of(log, night_id).penalties_in_force()):
        raise NotFound("unknown_penalty", "This night has no such penalty, or it has been withdrawn.")
    data = PenaltyWithdrawn(penalty=penalty)
    return {"position": log.append(night_id, PENALTY_WITHDRAWN, data, {"reason": clean_note(reason)}).position}


@command(DIRECTOR)
def set_minimum(_context: Context, log: Write, night_id: str, share: int) -> Appended:
    """Rank only the pairs that have this per cent of the most boards that any pair played. With 0, all are ranked."""
    _LIMITS.read({"share": share})
    open_for_entries(log, night_id)
    return {"position": log.append(night_id, MINIMUM_SET, MinimumSet(share=share)).position}


def _must_take_part(log: Write, night_id: str, pairs: Iterable[str], field: str) -> None:
    lines = (line for board in log.find(NightBoard, night=night_id) for line in traveller(board))
    known = {row.pair for row in log.find(Pair, night=night_id)}.union(*((line.ns, line.ew) for line in lines))
    for pair in (pair for pair in pairs if pair not in known):
        raise Refusal("unknown_pair", "This night has no pair {pair}.", pair=pair).adding(field=field)
