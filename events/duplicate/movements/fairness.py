"""How evenly a movement compares each pair with each other pair."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from events.duplicate.movements.movement import Meeting, Rounds


def rivalries(rounds: Rounds) -> Counter[tuple[int, int]]:
    """Measure how much each two pairs compete, with the lower number first.

    On each set they count 1 if they sat the same way, -1 if opposite ways, and the other plays of the set if they met.
    """
    rivalry: Counter[tuple[int, int]] = Counter()
    for plays in plays_by_set(rounds).values():
        for play in plays:
            rivalry[_in_order(play.ns, play.ew)] += len(plays) - 1
        for one, other in combinations(plays, 2):
            rivalry[_in_order(one.ns, other.ns)] += 1
            rivalry[_in_order(one.ew, other.ew)] += 1
            rivalry[_in_order(one.ns, other.ew)] -= 1
            rivalry[_in_order(one.ew, other.ns)] -= 1
    return rivalry


def plays_by_set(rounds: Rounds) -> dict[int, list[Meeting]]:
    plays = defaultdict(list)
    for meetings in rounds:
        for meeting in meetings:
            plays[meeting.set].append(meeting)
    return plays


def fairness(rounds: Rounds) -> float:
    """Give the quality factor Qf of a movement with one winner: 100 when the rivalries are as even as they can be."""
    pairs = len({pair for meetings in rounds for each in meetings for pair in (each.ns, each.ew)})
    return _evenness(rivalries(rounds).values(), pairs * (pairs - 1) // 2)


def _evenness(values: Iterable[int], count: int) -> float:
    values = list(values)
    even, odd = divmod(sum(values), count)
    squares = sum(value * value for value in values)
    return 100 * (count * even * even + (2 * even + 1) * odd) / squares if squares else 100.0


def _in_order(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)
