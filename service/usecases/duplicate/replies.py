"""What the use cases of duplicate return."""

from typing import TypedDict, final

from events.duplicate.printed import AwardDifference, PairDifference
from events.duplicate.ranking import AwardedLine, PairStanding
from events.duplicate.teams import Match
from service.usecases.doubts import Warned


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
    held_back: list[int]  # the boards whose scores are left out, because the caller has still to play them


class LineScored(Warned):
    position: int
    score_ns: int | None


class Posted(Warned):
    results: list[str]  # the id of each field's entered results


class PublishedPair(TypedDict):
    pair: str
    field: str | None
    place: int | None
    score: str
    boards: int
    penalty: str | None
    players: list[str]
    names: list[str]


class PublishedLine(AwardedLine):
    shares: list[str] | None  # each side's percentage of the top, at matchpoints


class PublishedBoard(TypedDict):
    board: int
    dealer: str
    vulnerable: str
    hands: dict[str, list[str]] | None
    results: list[PublishedLine]


class PublishedDuplicate(TypedDict):
    method: str
    minimum_share: int
    pairs: list[PublishedPair]
    boards: list[PublishedBoard]
    held_back: list[int]  # the boards that are not released yet


class ScorecardLine(TypedDict):
    side: str
    opponents: str
    line: PublishedLine


class PairResult(TypedDict):
    """How a player's pair did on a duplicate night."""

    place: int
    pairs: int  # how many have a place in its field
    score: str  # to two decimals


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
