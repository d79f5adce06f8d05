"""The events of a table: its opening, its actions, and the corrections and rulings made to them."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from events.games.game import Action
from events.log.event_type import BookLine, EventType, Postings
from events.wording import NOTHING, Json


class TableOrigin(TypedDict, total=False):
    """Where a table came from, if it was not opened by hand: a seating and its round, or an import."""

    seating: str
    round: int
    fingerprint: str


class TableOpened(TableOrigin):
    night: str
    game: str
    rules: int
    options: Json
    players: list[str]
    participants: list[str]  # the players, and whoever runs the game
    chip_value: int


class StoredFinding(TypedDict):
    action: str
    rule: str
    by: str | None


class StoredOutcome(TypedDict, total=False):
    """What an action or a correction changed. Whatever did not change is left out."""

    chips: dict[str, int]  # by player, and `pot`
    points: dict[str, int]
    findings: list[StoredFinding]
    joined: list[str]
    places: dict[str, int] | None
    cleared: list[StoredFinding]  # only in a correction
    participants: list[str]  # only in a correction


class ActionRecorded(TypedDict):
    action: Action
    outcome: NotRequired[StoredOutcome]


# One of: `action` and `with`; `before` and `insert`; `swap`; `replace_player`; `rules`.
StoredChange = TypedDict(
    "StoredChange",
    {
        "action": str,
        "with": Action | None,
        "before": str | None,
        "insert": list[Action],
        "swap": list[str],
        "replace_player": list[str],
        "rules": int,
    },
    total=False,
)


class TableCorrected(TypedDict):
    changes: list[StoredChange]
    outcome: StoredOutcome
    account: NotRequired[str]  # the id of the testimony that was adopted


class RuledDifference(TypedDict):
    ranks_by: str
    chips: NotRequired[dict[str, int]]
    points: NotRequired[dict[str, int]]
    void: NotRequired[bool]


class RulingEffect(TypedDict, total=False):
    """What the standings and the books fold. The last four fields come together, if any chips move."""

    difference: RuledDifference
    fine: dict[str, int]
    kind: str
    night: str
    table: str
    postings: list[BookLine]


class RulingTerms(RulingEffect):
    """The part of a ruling that follows from the table and the director's decision."""

    ruling: str
    action: str | None
    stake: NotRequired[dict[str, int]]


class TableRuled(RulingTerms):
    dispute: str | None
    sat_at_table: bool


class RulingWithdrawn(RulingEffect):
    withdraws: str
    action: str | None
    dispute: str | None


def _outcome_chips(data: ActionRecorded | TableCorrected) -> Mapping[str, int]:
    return data["outcome"].get("chips", NOTHING) if "outcome" in data else NOTHING


def _ruling_postings(data: TableRuled | RulingWithdrawn) -> Postings | None:
    if "postings" not in data:
        return None
    return Postings(data["postings"], data["kind"], data["night"], data["table"], data["action"])


TABLE_OPENED = EventType(
    "table.opened",
    TableOpened,
    "Pins the version of the `rules`, and the `options` with their defaults. A table from a draw has `seating` and "
    "`round`. An imported one has a `fingerprint`, which holds no names, and may have the text.",
    stream="the table",
    texts=("notes",),
)
ACTION_RECORDED = EventType(
    "table.action",
    ActionRecorded,
    "One action of any game, with its outcome. The action's permanent id is this event's position.",
    stream="the table",
    table_chips=_outcome_chips,
)
TABLE_CORRECTED = EventType(
    "table.corrected",
    TableCorrected,
    "Changes name actions by id. An inserted action's id is this event's position, a dot, and a count from 1. The "
    "`outcome` is the difference that the changes make. `account` is the testimony that was adopted.",
    stream="the table",
    texts=("reason",),
    table_chips=_outcome_chips,
)
TAKEN_BACK = EventType(
    "table.taken_back",
    TableCorrected,
    "A correction that strikes the latest action, made by whoever entered it.",
    stream="the table",
    table_chips=_outcome_chips,
)
TABLE_RULED = EventType(
    "table.ruled",
    TableRuled,
    "A director's ruling, whose kind is `ruling`. `stake` is the part of the difference in chips that pays for the "
    "points.",
    stream="the table",
    texts=("reason",),
    postings=_ruling_postings,
)
RULING_WITHDRAWN = EventType(
    "table.ruling_withdrawn",
    RulingWithdrawn,
    "Ends the ruling at the position that it `withdraws`, and reverses that ruling's effect.",
    stream="the table",
    texts=("reason",),
    postings=_ruling_postings,
)
