"""How evenly a movement compares each pair with each other pair."""

from collections import Counter, defaultdict
from itertools import combinations

from events.duplicate.movements.movement import Meeting, Movement, Rounds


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


def fairness(movement: Movement) -> float:
    """Give the quality factor Qf, which is 100 when the rivalries are as even as whole numbers can be.

    With two winners, only pairs that sit the same way are rivals.
    """
    rivalry, pairs = rivalries(movement.rounds), range(1, movement.pairs + 1)
    north_south = {each.ns for each in movement.with_absent[0]} if movement.winners == 2 else set()
    values = [
        rivalry[one, other] for one, other in combinations(pairs, 2) if (one in north_south) == (other in north_south)
    ]
    even, odd = divmod(sum(values), len(values))
    squares = sum(value * value for value in values)
    return 100 * (len(values) * even * even + (2 * even + 1) * odd) / squares if squares else 100.0


def _in_order(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)
