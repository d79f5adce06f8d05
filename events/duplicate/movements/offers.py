"""The few movements that fit a number of pairs and the boards wanted."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from events.duplicate.movements.layouts import layouts, must_have_a_movement, possible_rounds, possible_sets
from events.duplicate.movements.movement import Movement, sharing_tables, stationary_pairs, tables_for
from events.duplicate.movements.notes import notes, title
from events.duplicate.movements.switching import Switched, irregular, regular, unswitched
from events.refusal import Refusal
from events.wording import Sentence

FEWEST_BOARDS, MOST_BOARDS = 3, 64

_PLANS, _MOST_OFFERS = 3, 5
_MUCH_WORSE = 5  # in drawbacks, as `_drawbacks` counts them
_NEAR_ENOUGH = 4  # boards more or fewer than were wanted
_AS_FAIR = 2  # so many points of fairness are not worth switches that follow no rule
_FAIRNESS_FOR_A_DRAWBACK = 5
_FEWEST_FOR_TWO_WINNERS = 8
_LAYOUTS, _TRIALS = 4, 48_000


class Offer(NamedTuple):
    key: str  # the same pairs, boards and stationary pairs always give the same offer under it
    movement: Movement
    boards_per_round: int  # set n holds the boards from (n - 1) * boards_per_round + 1
    fairness: float  # from 0 to 100
    stationary_pairs: tuple[int, ...]
    title: Sentence
    notes: list[Sentence]


class _Plan(NamedTuple):
    drawbacks: float
    rounds: int
    sets: int
    per_round: int


def offers(pairs: int, boards: int, stationary: int = 0) -> list[Offer]:
    """List the movements that give each pair about so many boards, best first.

    Each keeps at least `stationary` pairs at one table all evening. The list is empty if no movement can.
    """
    must_have_a_movement(pairs)
    if not FEWEST_BOARDS <= boards <= MOST_BOARDS:
        raise Refusal("no_movement", "Choose from {fewest} to {most} boards.", fewest=FEWEST_BOARDS, most=MOST_BOARDS)
    plans = sorted(_plans(pairs, boards, stationary))
    found = [
        (plan.drawbacks + _drawbacks_of(switched, plan.per_round), _offer(switched, plan.per_round))
        for plan in plans[:_PLANS]
        if plan.drawbacks < plans[0].drawbacks + _MUCH_WORSE
        for switched in _versions(pairs, plan.rounds, plan.sets, stationary)
    ]
    return [offer for _, offer in sorted(found, key=lambda each: each[0])][:_MOST_OFFERS]


def _plans(pairs: int, boards: int, stationary: int) -> Iterator[_Plan]:
    tables = tables_for(pairs)
    for rounds in possible_rounds(pairs):
        for sets in possible_sets(pairs, rounds):
            if stationary <= _stationary_places(tables, sets):
                for per_round in _boards_per_round(boards, rounds):
                    yield _Plan(_drawbacks(pairs, boards, rounds, sets, per_round), rounds, sets, per_round)


def _boards_per_round(boards: int, rounds: int) -> list[int]:
    """List the number of boards a round that comes nearest to the total wanted, and the next if it is near too."""
    lengths = sorted({max(1, boards // rounds), boards // rounds + 1}, key=lambda each: abs(each * rounds - boards))
    return [each for each in lengths if each == lengths[0] or abs(each * rounds - boards) <= _NEAR_ENOUGH]


def _stationary_places(tables: int, sets: int) -> int:
    if sets > tables:
        return 2 * tables - sets
    return 2 * (tables - sets) if tables % 2 and sets < tables else tables


def _drawbacks(pairs: int, boards: int, rounds: int, sets: int, per_round: int) -> float:
    """Weigh what a club dislikes in a plan. One board more or fewer than it asked for counts 1."""
    is_half_table = pairs % 2
    return (
        abs(rounds * per_round - boards)
        + 15 * (1 - rounds / sets)  # boards that a pair never plays
        + 3 * (1 - rounds / (pairs - 1 + is_half_table))  # opponents that it never meets
        + 1.5 * (tables_for(pairs) < rounds < pairs - 1)  # moves that only the cards explain, unless all meet all
        - 1.5 * (rounds == pairs - 1 + is_half_table)
        + 4 * (sets < tables_for(pairs))  # a second copy of the boards
        + 12 * (per_round == 1)  # more walking than play
        + is_half_table * max(0, per_round - 2)  # a long sit-out
        + max(0, sets * per_round - max(36, boards)) / 2  # more boards than most clubs own
    )


def _drawbacks_of(switched: Switched, per_round: int) -> float:
    """Weigh the drawbacks that show only in a finished movement: unfairness, two winners, sharing and switches."""
    movement = switched.movement
    return (
        (100 - switched.fairness) / _FAIRNESS_FOR_A_DRAWBACK
        + (movement.winners == 2) * (1.5 + 40 / movement.pairs)  # two small contests instead of one
        + any(sharing_tables(movement)) * 6 / per_round  # waiting for a board
        + 0.5 * (not switched.is_regular)
    )


@lru_cache(maxsize=64)
def _versions(pairs: int, rounds: int, sets: int, stationary: int) -> tuple[Switched, ...]:
    """Give a plan's best movements: with regular switches, with any switches if that is fairer, and with none."""
    # A larger movement takes longer to lay out and to try.
    found = layouts(pairs, rounds, sets, stationary, _LAYOUTS if pairs * rounds < 300 else 1)
    trials = _TRIALS * 20 // max(20, pairs)
    versions = [regular(found, trials // 2)]
    if versions[0].fairness < 100 - _AS_FAIR:
        fairer = irregular(found, trials)
        if fairer.fairness > versions[0].fairness + _AS_FAIR:
            # A Howell's pairs follow their cards in any case, so its regular version is no easier.
            versions = [fairer, *versions] if found[0].winners == 2 else [fairer]
    if found[0].winners == 2 and pairs >= _FEWEST_FOR_TWO_WINNERS:
        versions.append(unswitched(found[0]))
    return tuple(versions)


def _offer(switched: Switched, per_round: int) -> Offer:
    movement = switched.movement
    key = f"{movement.kind}-{len(movement.rounds)}x{per_round}-{movement.winners}"
    return Offer(
        key if switched.is_regular else f"{key}-balanced",
        movement,
        per_round,
        switched.fairness,
        stationary_pairs(movement),
        title(movement, per_round),
        notes(switched, per_round),
    )
