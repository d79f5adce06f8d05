"""One line of a board's traveller."""

from typing import NamedTuple

AVERAGE_PLUS, AVERAGE, AVERAGE_MINUS = 60, 50, 40  # as percentages


class Line(NamedTuple):
    """A board's result at one table: a score, or else a director's artificial percentages."""

    board: int
    ns: str
    ew: str
    score_ns: int | None
    percentages: tuple[int, int] | None = None  # North-South's and East-West's; they need not add up to 100
    contract: str | None = None
    declarer: str | None = None  # a seat
    tricks: int | None = None
    score_ew: int | None = None  # only for a split score
    lead: str | None = None
    session: int = 0  # tells boards of one number apart

    def score(self, side: int) -> int | None:
        if side == 0 or self.score_ns is None:
            return self.score_ns
        return -self.score_ns if self.score_ew is None else self.score_ew


def is_known(pair: str) -> bool:
    """Tell whether a line names its pair. An unknown pair's scores are compared, but it is not ranked."""
    return bool(pair.strip("?-"))
