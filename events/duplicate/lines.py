"""One line of a board's traveller."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

AVERAGE_PLUS, AVERAGE, AVERAGE_MINUS = 60, 50, 40  # as percentages
NO_PAIR = "-"


class Line(NamedTuple):
    """A board's result at one table: a score, a director's percentages or weighted score, or that it was not played."""

    board: int
    ns: str
    ew: str
    score_ns: int | None
    percentages: tuple[int, int] | None = None  # North-South's and East-West's; they need not add up to 100
    contract: str | None = None
    declarer: str | None = None  # a seat
    tricks: int | None = None
    score_ew: int | None = None  # only for a split score
    lead: str | None = None  # the opening lead
    weighted: Sequence[Sequence[int]] | None = None  # each outcome's weight in per cent, and its North-South score
    not_played: bool = False
    # The rest is worked out, and not stored with the line.
    session: int = 0  # tells boards of one number apart
    group: int = 0  # on a fouled board, which altered form of it was played; 0 is the board as it was dealt
    repeated: bool = False  # one of its pairs had played the board before, so it is cancelled

    @property
    def counts(self) -> bool:
        return not (self.not_played or self.repeated)

    def score(self, side: int) -> int | None:
        if side == 0 or self.score_ns is None:
            return self.score_ns
        return -self.score_ns if self.score_ew is None else self.score_ew

    def outcomes(self, side: int) -> list[tuple[int, Fraction | int]]:
        """List one side's scores, each with its weight. A played result has one, and an artificial score none."""
        if self.weighted:
            return [(-score if side else score, Fraction(weight, 100)) for weight, score in self.weighted]
        return [] if (score := self.score(side)) is None else [(score, 1)]

    @property
    def likeliest_score(self) -> int | None:
        """North-South's score, for a file that has room for only one."""
        return max(self.weighted, key=lambda outcome: outcome[0])[1] if self.weighted else self.score_ns


def is_known(pair: str) -> bool:
    """Tell whether a line names its pair. An unknown pair's scores are compared, but it is not ranked."""
    return bool(pair.strip("?-"))
