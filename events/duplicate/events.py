"""The events of a duplicate night."""

from collections.abc import Sequence
from typing import Any, TypedDict

from events.log.event_type import EventType
from events.wording import Json


class MethodPinned(TypedDict):
    method: str
    version: int
    convention: str
    rounding: str
    ties: str
    fields: int


class BoardPrepared(TypedDict):
    board: int
    dealer: str | None
    vulnerable: str | None
    hands: dict[str, list[str]]


class BoardAnnotated(TypedDict):
    board: int


class BoardsReleased(TypedDict):
    boards: list[int]


class PairsNamed(TypedDict):
    pairs: Sequence[Sequence[Any]]


class BoardScored(TypedDict):
    board: int
    struck: list[list[str]]
    lines: list[list[Any]]


class BoardFouled(TypedDict):
    board: int
    groups: list[list[str]]


class PenaltyGiven(TypedDict):
    pair: str
    amount: int
    unit: str


class PenaltyWithdrawn(TypedDict):
    penalty: int


class MinimumSet(TypedDict):
    share: int


class RankingPosted(TypedDict):
    results: dict[str, str]
    tables: list[str]


class RankingCounted(TypedDict):
    counts: bool
    results: dict[str, str]
    tables: list[str]
    returned: list[str]


class MovementSet(TypedDict):
    kind: str
    boards_per_round: int
    copies: int
    rounds: list[list[list[int]]]
    last_round: int
    away: dict[str, list[int]]
    shows_scores: bool


class LineMarked(TypedDict):
    board: int
    ns: str
    ew: str
    mark: str
    rival: list[Any] | None


class BoardsImported(TypedDict):
    fingerprint: str


def _with_convention(data: Json) -> Json:
    convention = {"matchpoints": "neuberg", "butler": "drop-one", "cross-imps": "mean"}[data["method"]]
    return data | {"convention": convention, "rounding": "exact", "ties": "exact"}


METHOD_PINNED = EventType(
    "duplicate.pinned",
    MethodPinned,
    "How the night is scored, and for how many winners. Version 1 had no `convention`, `rounding` or `ties`, and is "
    "read with the usual ones.",
    stream="the night",
    upgrades=(_with_convention,),
)
BOARD_PREPARED = EventType("duplicate.board_prepared", BoardPrepared, "A board's hands, by seat.", stream="the night")
BOARD_ANNOTATED = EventType(
    "duplicate.board_annotated",
    BoardAnnotated,
    "The double-dummy analysis that came in a file with a board's hands.",
    stream="the night",
    texts=("notes",),
)
BOARDS_RELEASED = EventType(
    "duplicate.boards_released", BoardsReleased, "These boards' cards may now be seen.", stream="the night"
)
PAIRS_NAMED = EventType(
    "duplicate.pairs_named",
    PairsNamed,
    "Each pair is its number and its players' ids. No players frees the number.",
    stream="the night",
)
BOARD_SCORED = EventType(
    "duplicate.board_scored",
    BoardScored,
    "`struck` names lines by their N-S and E-W numbers. A line is N-S, E-W, the N-S score, percentages, contract, "
    "declarer's seat, tricks, and the E-W score if it is split. From version 2 these may follow: the lead, a "
    "weighted score's outcomes as weight and N-S score, and whether the board was not played.",
    stream="the night",
    texts=("reason",),
    upgrades=(dict,),
)
BOARD_FOULED = EventType(
    "duplicate.board_fouled",
    BoardFouled,
    "Each group lists pairs that played one altered form of the board. It replaces the board's earlier groups.",
    stream="the night",
    texts=("reason",),
)
PENALTY_GIVEN = EventType(
    "duplicate.penalty_given",
    PenaltyGiven,
    "The `unit` is `percent` of a top, or `imps`.",
    stream="the night",
    texts=("reason",),
)
PENALTY_WITHDRAWN = EventType(
    "duplicate.penalty_withdrawn",
    PenaltyWithdrawn,
    "`penalty` is the position at which it was given.",
    stream="the night",
    texts=("reason",),
)
MINIMUM_SET = EventType(
    "duplicate.minimum_set",
    MinimumSet,
    "To be ranked, a pair needs this per cent of the most boards that any pair played.",
    stream="the night",
)
RANKING_POSTED = EventType(
    "duplicate.posted",
    RankingPosted,
    "A director has the night ranked, whatever there is to compare. `results` and `tables` are as in "
    "`duplicate.counted`, which the first release did not have.",
    stream="the night",
)
RANKING_COUNTED = EventType(
    "duplicate.counted",
    RankingCounted,
    "Whether the ranking `counts`, and the id of each field's entered `results`. It stands in for `tables` from now "
    "on, and the `returned` ones count by themselves again.",
    stream="the night",
)
BOARDS_IMPORTED = EventType(
    "duplicate.imported", BoardsImported, "The fingerprint of boards that came from a file.", stream="the night"
)
MOVEMENT_SET = EventType(
    "duplicate.movement_set",
    MovementSet,
    "The night's movement as it now stands. Each round lists its meetings: table, N-S, E-W and set of boards. Rounds "
    "after `last_round` are dropped, and `away` gives the rounds that a pair misses.",
    stream="the night",
)
LINE_MARKED = EventType(
    "duplicate.line_marked",
    LineMarked,
    "A line's `mark` is `entered` on a pad, `confirmed` by the opponents, or `checked` by a director. `rival` is a "
    "different line that a pad sent for the same board.",
    stream="the night",
)
