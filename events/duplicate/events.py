"""The events of a duplicate night."""

from collections.abc import Sequence
from typing import Any, TypedDict

from events.log.event_type import EventType
from events.log.readers import RESULTS_READERS, STAFF, when
from events.wording import Json, say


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


class DirectorCalled(TypedDict):
    physical_number: int
    waiting: bool


class PairsPublished(TypedDict):
    method: str
    minimum_share: int
    pairs: list[list[Any]]


class TravellersPublished(TypedDict):
    lines: list[list[Any]]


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
    says=say("The way of scoring duplicate is chosen."),
    seen_by=RESULTS_READERS.see("method", "version", "convention", "rounding", "ties", "fields"),
)
BOARD_PREPARED = EventType(
    "duplicate.board_prepared",
    BoardPrepared,
    "A board's hands, by seat.",
    stream="the night",
    says=say("The hands of board {board} are stored or discarded."),
    seen_by=STAFF.see("board"),
)
BOARD_ANNOTATED = EventType(
    "duplicate.board_annotated",
    BoardAnnotated,
    "The double-dummy analysis that came in a file with a board's hands.",
    stream="the night",
    texts=("notes",),
    says=say("The analysis of board {board} is stored."),
    seen_by=STAFF.see("board"),
    is_detail=True,
)
BOARDS_RELEASED = EventType(
    "duplicate.boards_released",
    BoardsReleased,
    "These boards' cards may now be seen.",
    stream="the night",
    says=say("The cards of these boards are shown: {boards}."),
    seen_by=RESULTS_READERS.see("boards"),
)
PAIRS_NAMED = EventType(
    "duplicate.pairs_named",
    PairsNamed,
    "Each pair is its number and its players' ids. No players frees the number.",
    stream="the night",
    says=say("Players are given their pair numbers."),
    seen_by=RESULTS_READERS.see("pairs"),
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
    says=[say("Board {board}: {traveller}."), say("The traveller of board {board} is written on.")],
    seen_by=RESULTS_READERS.see("board", "struck", "lines") | STAFF.see("reason"),
)
BOARD_FOULED = EventType(
    "duplicate.board_fouled",
    BoardFouled,
    "Each group lists pairs that played one altered form of the board. It replaces the board's earlier groups.",
    stream="the night",
    texts=("reason",),
    says=[when(say("Board {board} no longer counts as fouled."), groups=[]), say("Board {board} is marked as fouled.")],
    seen_by=RESULTS_READERS.see("board", "groups") | STAFF.see("reason"),
)
PENALTY_GIVEN = EventType(
    "duplicate.penalty_given",
    PenaltyGiven,
    "The `unit` is `percent` of a top, or `imps`.",
    stream="the night",
    texts=("reason",),
    says=say("Pair {pair} is given a penalty."),
    seen_by=RESULTS_READERS.see("pair", "amount", "unit") | STAFF.see("reason"),
)
PENALTY_WITHDRAWN = EventType(
    "duplicate.penalty_withdrawn",
    PenaltyWithdrawn,
    "`penalty` is the position at which it was given.",
    stream="the night",
    texts=("reason",),
    says=say("A pair’s penalty is withdrawn."),
    seen_by=RESULTS_READERS.see("penalty") | STAFF.see("reason"),
)
MINIMUM_SET = EventType(
    "duplicate.minimum_set",
    MinimumSet,
    "To be ranked, a pair needs this per cent of the most boards that any pair played.",
    stream="the night",
    says=say("A pair needs {share}% of the boards to be ranked."),
    seen_by=RESULTS_READERS.see("share"),
)
RANKING_POSTED = EventType(
    "duplicate.posted",
    RankingPosted,
    "A director has the night ranked, whatever there is to compare. `results` and `tables` are as in "
    "`duplicate.counted`, which the first release did not have.",
    stream="the night",
    says=say("The director has the night ranked."),
    seen_by=RESULTS_READERS.see("results", "tables"),
)
RANKING_COUNTED = EventType(
    "duplicate.counted",
    RankingCounted,
    "Whether the ranking `counts`, and the id of each field's entered `results`. It stands in for `tables` from now "
    "on, and the `returned` ones count by themselves again.",
    stream="the night",
    says=[
        when(say("The duplicate ranking counts in the standings."), counts=True),
        say("The duplicate ranking no longer counts in the standings."),
    ],
    seen_by=RESULTS_READERS.see("counts", "results", "tables", "returned"),
)
BOARDS_IMPORTED = EventType(
    "duplicate.imported",
    BoardsImported,
    "The fingerprint of boards that came from a file.",
    stream="the night",
    says=say("Boards are imported from a file."),
    seen_by=STAFF.see(),
)
MOVEMENT_SET = EventType(
    "duplicate.movement_set",
    MovementSet,
    "The night's movement as it now stands. Each round lists its meetings: table, N-S, E-W and set of boards. Rounds "
    "after `last_round` are dropped, and `away` gives the rounds that a pair misses.",
    stream="the night",
    says=say("The movement is chosen or changed."),
    seen_by=RESULTS_READERS.see("kind", "boards_per_round", "copies", "rounds", "last_round", "away", "shows_scores"),
)
LINE_MARKED = EventType(
    "duplicate.line_marked",
    LineMarked,
    "A line's `mark` is `entered` on a pad, `confirmed` by the opponents, or `checked` by a director. `rival` is a "
    "different line that a pad sent for the same board.",
    stream="the night",
    says=[
        when(say("Board {board}: the result of {ns} against {ew} is confirmed."), mark="confirmed"),
        when(say("Board {board}: the result of {ns} against {ew} is checked."), mark="checked"),
        say("Board {board}: a result of {ns} against {ew} comes from the table."),
    ],
    seen_by=STAFF.see("board", "ns", "ew", "mark"),
)
DIRECTOR_CALLED = EventType(
    "duplicate.director_called",
    DirectorCalled,
    "Whether a table of the movement is `waiting` for the director. It has no game record, so its call is no dispute.",
    stream="the night",
    says=[
        when(say("Table {physical_number} calls the director."), waiting=True),
        say("Table {physical_number} no longer waits for the director."),
    ],
    seen_by=STAFF.see("physical_number", "waiting"),
)
PAIRS_PUBLISHED = EventType(
    "publication.pairs",
    PairsPublished,
    "Up to 100 pairs of a duplicate ranking. Each is its number, field, place, score, boards, penalty, and the id and "
    "name's digest of each player.",
    stream="the publication",
    says=say("A ranking of pairs is stored for publishing."),
    seen_by=STAFF.see(),
    is_detail=True,
)
TRAVELLERS_PUBLISHED = EventType(
    "publication.travellers",
    TravellersPublished,
    "Up to 200 lines. Each is a board, the line as in `duplicate.board_scored`, its group on a fouled board, whether "
    "it was cancelled as a repeat, the two awards, and at matchpoints the two percentages.",
    stream="the publication",
    says=say("Travellers are stored for publishing."),
    seen_by=STAFF.see(),
    is_detail=True,
)
