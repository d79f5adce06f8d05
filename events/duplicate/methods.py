"""The formulas that turn a board's scores into awards. A night pins one by name and version, so none may change."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from events.refusal import Refusal
from events.wording import quoted

# Law 78B: the least difference for 1 to 24 IMPs.
IMP_STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)
AVERAGE_PLUS_IMPS = 3  # Law 12C2b

Awards = dict[int, Fraction]  # by score


class Method(NamedTuple):
    name: str
    version: int
    awards: Callable[[Sequence[int], int], Awards]  # from one side's scores, and how many a full board has
    artificial: Callable[[int, int], Fraction]  # from a percentage, and how many scores a full board has
    top: Callable[[int], int] | None = None  # only where awards are shares of a top


def imps(difference: int) -> int:
    won = bisect_right(IMP_STEPS, abs(difference))
    return won if difference > 0 else -won


def matchpoints(scores: Sequence[int], expected: int) -> Awards:
    """Award two for each score beaten and one for each tie, scaled to a full board by Neuberg's formula."""
    awards, beaten = {}, 0
    for score, count in sorted(Counter(scores).items()):
        awards[score] = Fraction((2 * beaten + count) * expected, len(scores)) - 1
        beaten += count
    return awards


def butler(scores: Sequence[int], _expected: int) -> Awards:
    par = datum(scores)
    return {score: Fraction(imps(score - par)) for score in set(scores)}


def datum(scores: Sequence[int]) -> int:
    """Take the mean without the best and the worst score, to the nearest ten; a half goes away from zero."""
    middle = sorted(scores)[1:-1] or scores
    tens = (abs(sum(middle)) + 5 * len(middle)) // (10 * len(middle))
    return 10 * tens if sum(middle) > 0 else -10 * tens


def cross_imps(scores: Sequence[int], _expected: int) -> Awards:
    """Award each score the mean of its IMPs against every other score."""
    counts, others = Counter(scores), max(1, len(scores) - 1)
    return {
        score: Fraction(sum(imps(score - other) * count for other, count in counts.items()), others) for score in counts
    }


def _top(expected: int) -> int:
    return 2 * (expected - 1)


def _share_of_top(percentage: int, expected: int) -> Fraction:
    return Fraction(percentage * _top(expected), 100)


def _average_in_imps(percentage: int, _expected: int) -> Fraction:
    return Fraction(AVERAGE_PLUS_IMPS * ((percentage > 50) - (percentage < 50)))


METHODS = (
    Method("matchpoints", 1, matchpoints, _share_of_top, _top),
    Method("butler", 1, butler, _average_in_imps),
    Method("cross-imps", 1, cross_imps, _average_in_imps),
)
METHOD_NAMES = tuple(dict.fromkeys(method.name for method in METHODS))


def find_method(name: str, version: int | None = None) -> Method:
    """Find the given version of a method, or else its newest."""
    for method in reversed(METHODS):
        if method.name == name and version in (None, method.version):
            return method
    raise Refusal("unknown_method", "{name} is not one of: {methods}.", name=quoted(name), methods=METHOD_NAMES)
