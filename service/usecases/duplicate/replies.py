"""What the use cases of duplicate return."""

from typing import TypedDict, final

from events.duplicate.printed import AwardDifference, PairDifference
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
    fouled: list[list[str]]  # the pairs that played each altered form


class ShownPenalty(TypedDict):
    id: int
    pair: str
    amount: int
    unit: str  # percent of a top, or imps
    reason: str | None


class ShownFormula(TypedDict):
    method: str
    version: int
    convention: str
    rounding: str
    ties: str
    explanation: list[str]  # the same in plain sentences
    fields: int


class NightRanking(ShownFormula):
    night: str
    posted: str  # no, current or outdated
    pairs: list[NightPair]
    boards: list[BoardDetails]
    penalties: list[ShownPenalty]
    minimum_share: int


class LineScored(TypedDict):
    position: int
    score_ns: int | None


class Posted(TypedDict):
    results: list[str]  # the id of each field's entered results


class FilePair(PairStanding):
    names: str | None  # as one text
    players: list[str]


@final
class SessionRanking(ShownFormula):
    results: list[AwardedLine]
    pairs: list[FilePair]
    differences: list[AwardDifference]
    pair_differences: list[PairDifference]
    warnings: list[str]


@final
class MatchScores(TypedDict):
    method: str
    matches: list[Match]
