"""Which movements there are for so many pairs and rounds, and the fairest of them."""

from events.duplicate.movements.appendix import appendix
from events.duplicate.movements.howell import howells
from events.duplicate.movements.mitchell import mitchells, web
from events.duplicate.movements.movement import FEWEST_PAIRS, FEWEST_ROUNDS, MOST_PAIRS, Movement, tables_for
from events.duplicate.movements.switching import Switched, irregular, regular
from events.refusal import Refusal

_LEAST_PERCENT_PLAYED = 70  # of the boards in play, by each pair
_LAYOUTS, _TRIALS = 36, 1_600_000


def must_have_a_movement(pairs: int) -> None:
    if not FEWEST_PAIRS <= pairs <= MOST_PAIRS:
        raise Refusal(
            "no_movement", "A movement is for {fewest} to {most} pairs.", fewest=FEWEST_PAIRS, most=MOST_PAIRS
        )


def possible_rounds(pairs: int) -> range:
    tables = tables_for(pairs)
    fewest = -(-_fewest_sets(tables) * _LEAST_PERCENT_PLAYED // 100)
    return range(max(FEWEST_ROUNDS, fewest), 2 * tables)


def possible_sets(pairs: int, rounds: int) -> list[int]:
    """List how many sets can be in play. With fewer sets than tables, two copies of the boards are needed."""
    tables = tables_for(pairs)
    if rounds >= tables:
        return [rounds]
    return [
        sets for sets in (tables, max(rounds, _fewest_sets(tables))) if 100 * rounds >= _LEAST_PERCENT_PLAYED * sets
    ]


def layouts(pairs: int, rounds: int, sets: int, stationary: int, most: int) -> list[Movement]:
    """List up to `most` ways to move pairs and boards, before any arrow switch."""
    tables = tables_for(pairs)
    if sets > tables:
        return howells(pairs, rounds, stationary, most)
    if sets == tables:
        return mitchells(pairs, rounds, stationary)
    return [appendix(pairs, rounds, sets) if tables % 2 else web(pairs, rounds, sets)]


def fairest(pairs: int, rounds: int) -> Switched:
    """Search at length for the fairest movement with one winner. A regular one is chosen if it is as fair."""
    must_have_a_movement(pairs)
    if rounds not in (possible := possible_rounds(pairs)):
        raise Refusal(
            "no_movement", "These pairs can play from {fewest} to {most} rounds.", fewest=possible[0], most=possible[-1]
        )
    # A larger movement takes longer to lay out and to try.
    most, trials = max(2, min(_LAYOUTS, _LAYOUTS * 200**2 // (pairs * rounds) ** 2)), _TRIALS * 20 // max(20, pairs)
    found = [layout for sets in possible_sets(pairs, rounds) for layout in layouts(pairs, rounds, sets, 0, most)]
    simple = regular(found, trials // 6)
    return simple if simple.fairness == 100 else max(simple, irregular(found, trials), key=lambda each: each.fairness)


def _fewest_sets(tables: int) -> int:
    return (tables + 1) // 2
