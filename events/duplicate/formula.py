"""Everything that a night pins about its scoring. What a name or a version means may never change."""

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from events.duplicate.methods import CONVENTIONS, MATCHPOINTS, METHOD_NAMES, rounded
from events.refusal import Refusal
from events.wording import Sentence, quoted, say

EXACT = "exact"


class Version(NamedTuple):
    at_matchpoints: Sentence
    at_imps: Sentence
    follows_own_average: bool  # Law 12C2c
    factors_imps: bool
    counts_board_once: bool  # for each pair; Law 15B

    def words(self, method: str) -> Sentence:
        return self.at_matchpoints if method == MATCHPOINTS else self.at_imps


class Rounding(NamedTuple):
    words: Sentence
    apply: Callable[[Fraction], Fraction] = Fraction


VERSIONS = {
    1: Version(
        say("Version 1: average-plus is always 60%, and average-minus 40%."),
        say("Version 1: places go by the plain sum of IMPs, and average-plus is always 3 IMPs."),
        follows_own_average=False,
        factors_imps=False,
        counts_board_once=False,
    ),
    2: Version(
        say("Version 2: average-plus and average-minus follow the pair’s own average, as in Law 12C2."),
        say("Version 2: IMPs are factored to the most boards played, and averages follow Law 12C2."),
        follows_own_average=True,
        factors_imps=True,
        counts_board_once=True,
    ),
}
NEWEST_VERSION = max(VERSIONS)
ROUNDINGS = {
    EXACT: Rounding(say("Awards are not rounded.")),
    "hundredths": Rounding(say("Each award is rounded to two decimals."), partial(rounded, decimals=2)),
    "tenths": Rounding(say("Each award is rounded to one decimal."), partial(rounded, decimals=1)),
    "tenths-even": Rounding(
        say("Each award is rounded to one decimal, with halves going to an even digit."), lambda exact: round(exact, 1)
    ),
}
TIES = {
    EXACT: Rounding(say("Pairs share a place only if their scores are exactly equal.")),
    "hundredths": Rounding(
        say("Pairs share a place if their scores are equal to two decimals."), partial(rounded, decimals=2)
    ),
}


class Formula(NamedTuple):
    method: str
    version: int
    convention: str
    rounding: str = EXACT
    ties: str = EXACT

    def in_words(self) -> list[Sentence]:
        return [
            CONVENTIONS[self.method][self.convention].words,
            ROUNDINGS[self.rounding].words,
            TIES[self.ties].words,
            VERSIONS[self.version].words(self.method),
        ]

    def checked(self) -> "Formula":
        """Return the formula, or refuse a part that does not exist."""
        _must_be_among("version", self.version, VERSIONS)
        _must_be_among("convention", self.convention, CONVENTIONS[self.method])
        _must_be_among("rounding", self.rounding, ROUNDINGS)
        _must_be_among("ties", self.ties, TIES)
        return self


def usual_formula(method: str, version: int = NEWEST_VERSION) -> Formula:
    _must_be_among("method", method, METHOD_NAMES)
    return Formula(method, version, next(iter(CONVENTIONS[method])))


def _must_be_among(field: str, given: object, known: Collection[object]) -> None:
    if given not in known:
        rule = "unknown_" + field
        refusal = Refusal(rule, "{name} is not one of: {methods}.", name=quoted(given), methods=[*known])
        raise refusal.adding(field=field)
