"""What the use cases of duplicate return."""

from typing import TypedDict, final

from events.duplicate.ranking import AwardedLine, PairStanding
from events.duplicate.teams import Match


class NightLine(AwardedLine):
    table: str | None  # None for a line that was written on the traveller


class NightPair(PairStanding):
    players: list[str]
    names: list[str]


class BoardDetails(TypedDict):
    board: int
    dealer: str
    vulnerable: str
    prepared: bool
    released: bool
    hands: dict[str, list[str]] | None  # by seat, if they were prepared and the caller may see them
    results: list[NightLine]


class NightRanking(TypedDict):
    night: str
    method: str
    version: int
    fields: int
    posted: str  # no, current or outdated
    pairs: list[NightPair]
    boards: list[BoardDetails]


class LineScored(TypedDict):
    position: int
    score_ns: int | None


class Posted(TypedDict):
    results: list[str]  # the id of each field's entered results


class FilePair(PairStanding):
    names: str | None


class AwardDifference(TypedDict):
    """An award that a file prints, and that is not what its scores give."""

    board: int
    ns: str
    ew: str
    stated_ns: float
    award_ns: float


@final
class SessionRanking(TypedDict):
    method: str
    version: int
    fields: int
    results: list[AwardedLine]
    pairs: list[FilePair]
    differences: list[AwardDifference]
    warnings: list[str]


@final
class MatchScores(TypedDict):
    method: str
    matches: list[Match]
