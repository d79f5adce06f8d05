"""The ways to turn a board's scores into awards. A night pins one by name, so none may change."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from math import floor
from typing import NamedTuple

from events.wording import Sentence, say

MATCHPOINTS, BUTLER, CROSS_IMPS = METHOD_NAMES = ("matchpoints", "butler", "cross-imps")
# Law 78B: the least difference for 1 to 24 IMPs.
IMP_STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)
AVERAGE_PLUS_IMPS = 3  # Law 12C2b

Frequencies = Mapping[int, Fraction | int]  # how often one side got each score on a board
Awards = dict[int, Fraction]  # by score
Awarding = Callable[[Frequencies, int], Awards]  # also takes how many scores a full board has


class Convention(NamedTuple):
    """One of the ways in which scoring programs apply a method."""

    words: Sentence
    awards: Awarding
    lowers_top: bool = False  # on a short board


def imps(difference: int) -> int:
    won = bisect_right(IMP_STEPS, abs(difference))
    return won if difference > 0 else -won


def rounded(exact: Fraction, decimals: int = 0) -> Fraction:
    """Round as at school, with a half going away from zero."""
    steps = floor(abs(exact) * 10**decimals + Fraction(1, 2))
    return Fraction(steps if exact > 0 else -steps, 10**decimals)


def matchpoints(scores: Frequencies, _full: int) -> Awards:
    """Award two for each score beaten and one for each tie."""
    awards, beaten = {}, Fraction()
    for score, times in sorted(scores.items()):
        awards[score] = 2 * beaten + times - 1
        beaten += times
    return awards


def _with_added_points(scores: Frequencies, full: int) -> Awards:
    missing = full - sum(scores.values())
    return {score: award + missing for score, award in matchpoints(scores, full).items()}


def _scaled_to_full_top(scores: Frequencies, full: int) -> Awards:
    others = sum(scores.values()) - 1
    shares = {score: award / others if others else Fraction(1) for score, award in matchpoints(scores, full).items()}
    return {score: share * (full - 1) for score, share in shares.items()}


def in_small_group(scores: Frequencies, full: int) -> Awards:
    """Award the two or three scores of a fouled board's group: 65% and 55% of the top, or 70%, 60% and 50%."""
    size, top = sum(scores.values()), 2 * (full - 1)
    return {score: (65 - 5 * size + 5 * award) * top / 100 for score, award in matchpoints(scores, full).items()}


def butler(scores: Frequencies, _full: int, dropped: int = 1) -> Awards:
    par = datum(scores, dropped)
    return {score: Fraction(imps(score - par)) for score in scores}


def datum(scores: Frequencies, dropped: int = 1) -> int:
    """Take the mean, to the nearest ten, without so many of the best and the worst scores if any would be left."""
    count = sum(scores.values())
    dropped = dropped if count > 2 * dropped else 0
    total, below = Fraction(), Fraction()
    for score, times in sorted(scores.items()):
        kept = min(below + times, Fraction(count - dropped)) - max(below, Fraction(dropped))
        total += score * max(kept, Fraction())
        below += times
    return 10 * int(rounded(total / (count - 2 * dropped) / 10))


def cross_imps(scores: Frequencies, _full: int, *, counts_itself: bool = False) -> Awards:
    """Award each score the mean of its IMPs against every other score."""
    divisor = max(1, sum(scores.values()) - (not counts_itself))
    return {
        score: Fraction(sum(imps(score - other) * times for other, times in scores.items()), divisor)
        for score in scores
    }


def _by_neuberg(awarding: Awarding) -> Awarding:
    """Have a method count each score of a short board so much more often that the board is full."""

    def awards(scores: Frequencies, full: int) -> Awards:
        weight = Fraction(full, sum(scores.values()))
        return awarding({score: times * weight for score, times in scores.items()}, full)

    return awards


# By method and name. Each method's usual one comes first.
CONVENTIONS = {
    MATCHPOINTS: {
        "neuberg": Convention(say("A short board is scaled up by Neuberg’s formula."), _by_neuberg(matchpoints)),
        "added-point": Convention(
            say("A short board gives one point more for each missing score."), _with_added_points
        ),
        "lower-top": Convention(say("A short board has a lower top."), matchpoints, lowers_top=True),
        "scaled": Convention(say("A short board gives the same percentages of the full top."), _scaled_to_full_top),
    },
    BUTLER: {
        "drop-one": Convention(say("The datum leaves out the best and the worst score."), butler),
        "drop-two": Convention(
            say("The datum leaves out the two best and the two worst scores."), partial(butler, dropped=2)
        ),
        "drop-none": Convention(say("The datum is the mean of all the scores."), partial(butler, dropped=0)),
        "neuberg": Convention(
            say("A short board is scaled up, and then the datum leaves out the best and the worst score."),
            _by_neuberg(butler),
        ),
    },
    CROSS_IMPS: {
        "mean": Convention(say("A board’s IMPs are divided by the number of other scores."), cross_imps),
        "neuberg": Convention(
            say("A short board is scaled up, and then its IMPs are divided by the number of other scores."),
            _by_neuberg(cross_imps),
        ),
        "per-score": Convention(
            say("A board’s IMPs are divided by the number of all its scores."), partial(cross_imps, counts_itself=True)
        ),
    },
}
