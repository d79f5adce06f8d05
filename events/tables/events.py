"""The events of a table: its opening, its actions, and the corrections and rulings made to them."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import NotRequired, TypedDict

from events.games.game import Action
from events.log.event_type import BookLine, EventType, Postings
from events.log.readers import AT_TABLE, BOOKKEEPERS, RESULTS_READERS, STAFF, when
from events.wording import NOTHING, Json, say


class TableOrigin(TypedDict, total=False):
    """Where a table stands, and where it came from if it was not opened by hand: a seating, or an import."""

    seating: str
    round: int
    physical_number: int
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


# One of: `action` and `with`; `before` and `insert`; `swap`; `replace_player`; `rules`; `options`; `chip_value`.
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
        "options": Json,  # only those that change; null for one that is dropped
        "chip_value": int,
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


class BookedDifference(TypedDict, total=False):
    """What a ruling or a withdrawal of version 1 booked by itself. The last four come together, if any chips moved."""

    difference: RuledDifference
    fine: dict[str, int]
    kind: str
    night: str
    table: str
    postings: list[BookLine]


class RulingTerms(TypedDict, total=False):
    """What the director decided. Each kind of ruling has its own fields."""

    chips: dict[str, int]  # the table's own
    points: dict[str, int]
    remedy: bool  # adjust by what the game's laws give for the irregularity
    fine: dict[str, int]  # the club's chips
    whole_table: bool


class TableRuled(TypedDict):
    ruling: str
    terms: RulingTerms
    action: str | None
    dispute: str | None
    sat_at_table: bool
    booked: NotRequired[BookedDifference]


class RulingWithdrawn(TypedDict):
    withdraws: str
    action: str | None
    dispute: str | None
    booked: NotRequired[BookedDifference]


class Ruled(TypedDict):
    """How a table's result differs from the figures of its play."""

    chips: dict[str, int]
    points: dict[str, int]
    void: bool
    ranks_by: str
    abandoned: NotRequired[bool]


class Restated(TypedDict):
    table: str
    night: str
    action: str | None  # of the latest ruling, to which the ledger's lines link
    postings: list[BookLine]


class ResultRestated(Restated):
    ruled: Ruled


class TableRound(TypedDict):
    table: str
    round: int  # how many of the table's rounds were over


class CardRefused(TableRound):
    action: Action


def restatements_stream(table_id: str) -> str:
    """Name the stream of a table's restatements. They leave the table's own version alone, which its pad expects."""
    return f"result:{table_id}"


def _outcome_chips(data: ActionRecorded | TableCorrected) -> Mapping[str, int]:
    return data["outcome"].get("chips", NOTHING) if "outcome" in data else NOTHING


def _booked_postings(data: TableRuled | RulingWithdrawn) -> Postings | None:
    booked = data.get("booked")
    if not (booked and "postings" in booked):
        return None
    return Postings(booked["postings"], booked["kind"], booked["night"], booked["table"], data["action"])


def _restated_postings(kind: str, data: Restated) -> Postings | None:
    return Postings(data["postings"], kind, data["night"], data["table"], data["action"]) if data["postings"] else None


def _set_booked_apart(first: Json) -> Json:
    """Upgrade a withdrawal, or a ruling, that booked its own difference."""
    booked = {name: value for name, value in first.items() if name in BookedDifference.__annotations__}
    return {name: value for name, value in first.items() if name not in booked} | {"booked": booked}


def _with_terms(first: Json) -> Json:
    """Upgrade a ruling, by reading what the director decided from the difference that it stored."""
    data, difference = _set_booked_apart(first), first.get("difference", {})
    stake = data.pop("stake", {})
    terms = {"fine": first.get("fine"), "whole_table": difference.get("void")}
    if first["ruling"] == "adjusted":
        chips = Counter(difference.get("chips", {}))
        chips.subtract(stake)
        terms |= {"chips": {player: own for player, own in chips.items() if own}, "points": difference.get("points")}
    return data | {"terms": {name: value for name, value in terms.items() if value}}


TABLE_OPENED = EventType(
    "table.opened",
    TableOpened,
    "Pins the version of the `rules`, and the `options` with their defaults. A table from a draw has `seating` and "
    "`round`. An imported one has a `fingerprint`, which holds no names, and may have the text. Since version 2 it "
    "may state the `physical_number` at which it is played. One that does not has a physical table to itself.",
    stream="the table",
    texts=("notes",),
    upgrades=(dict,),
    says=say("The table opens with {participants}."),
    seen_by=RESULTS_READERS.see("night", "game", "players", "participants", "round", "physical_number")
    | STAFF.see("rules", "options", "chip_value", "seating")
    | AT_TABLE.see("night", "game", "players", "participants", "round", "physical_number", "rules", "options"),
)
ACTION_RECORDED = EventType(
    "table.action",
    ActionRecorded,
    "One action of any game, with its outcome. The action's permanent id is this event's position.",
    stream="the table",
    table_chips=_outcome_chips,
    says=[say("{play}"), say("An entry is made. It is hidden until the director shows the board.")],
    seen_by=RESULTS_READERS.see("action", "outcome.chips", "outcome.points", "outcome.places", "outcome.joined")
    | AT_TABLE.see("action", "outcome.chips", "outcome.points", "outcome.places", "outcome.joined"),
)
TABLE_CORRECTED = EventType(
    "table.corrected",
    TableCorrected,
    "Changes name actions by id. An inserted action's id is this event's position, a dot, and a count from 1. The "
    "`outcome` is the difference that the changes make. `account` is the testimony that was adopted. Version 1 "
    "could not change `options` or `chip_value`.",
    stream="the table",
    texts=("reason",),
    upgrades=(dict,),
    table_chips=_outcome_chips,
    says=[say("The record is corrected. It now says: {play}"), say("The record is corrected.")],
    seen_by=RESULTS_READERS.see("outcome.chips", "outcome.points", "outcome.places", "outcome.participants")
    | STAFF.see("account", "reason")
    | AT_TABLE.see("outcome.chips", "outcome.points", "outcome.places", "outcome.participants", "reason"),
)
TAKEN_BACK = EventType(
    "table.taken_back",
    TableCorrected,
    "A correction that strikes the latest action, made by whoever entered it.",
    stream="the table",
    table_chips=_outcome_chips,
    says=say("The last entry is taken back."),
    seen_by=RESULTS_READERS.see("outcome.chips", "outcome.points", "outcome.places")
    | AT_TABLE.see("outcome.chips", "outcome.points", "outcome.places"),
)
TABLE_RULED = EventType(
    "table.ruled",
    TableRuled,
    "A director's decision, whose kind is `ruling`. What it is worth is booked by restatements. Version 1 had no "
    "`terms`, and booked a fixed difference itself: those fields are read into `booked`.",
    stream="the table",
    texts=("reason",),
    upgrades=(_with_terms,),
    postings=_booked_postings,
    says=[
        when(say("The director rules that the record stands."), ruling="stands"),
        when(say("The director adjusts the score."), ruling="adjusted"),
        when(say("The director voids play."), ruling="void"),
        say("The director gives a ruling."),
    ],
    seen_by=RESULTS_READERS.see("ruling", "action", "terms.chips", "terms.points", "terms.whole_table")
    | STAFF.see("dispute", "sat_at_table", "reason")
    | BOOKKEEPERS.see("terms.fine")
    | AT_TABLE.see("ruling", "action", "terms.chips", "terms.points", "terms.whole_table", "dispute", "reason"),
)
RULING_WITHDRAWN = EventType(
    "table.ruling_withdrawn",
    RulingWithdrawn,
    "Ends the ruling at the position that it `withdraws`. Version 1 reversed that ruling's difference itself: those "
    "fields are read into `booked`.",
    stream="the table",
    texts=("reason",),
    upgrades=(_set_booked_apart,),
    postings=_booked_postings,
    says=say("A ruling is withdrawn."),
    seen_by=RESULTS_READERS.see("withdraws", "action")
    | STAFF.see("dispute", "reason")
    | AT_TABLE.see("withdraws", "action", "dispute", "reason"),
)
RESULT_RESTATED = EventType(
    "table.result_restated",
    ResultRestated,
    "`ruled` is all that the rulings now add to the table's chips and points, and says whether the table is void or "
    "abandoned. The postings bring the ledger into line with that result.",
    stream="`result:TABLE`",
    postings=partial(_restated_postings, "ruling"),
    says=say("The result is brought up to date."),
    seen_by=RESULTS_READERS.see("table", "night", "action", "ruled")
    | BOOKKEEPERS.see("postings")
    | AT_TABLE.see("table", "night", "action", "ruled"),
)
FINES_RESTATED = EventType(
    "table.fines_restated",
    Restated,
    "The postings bring the ledger into line with the fines that are in force at the table.",
    stream="`result:TABLE`",
    postings=partial(_restated_postings, "fine"),
    says=say("The table’s fines are brought up to date."),
    seen_by=BOOKKEEPERS.see("table", "night", "action", "postings"),
)
CARD_REFUSED = EventType(
    "table.card_refused",
    CardRefused,
    "A table's phone sent an `action` that does not fit a hidden hand. The same one is noted once in a round.",
    stream="the night",
    says=say("The table’s phone tries a card that does not fit a hidden hand."),
    seen_by=STAFF.see("table", "round"),
)
REFUSALS_CLEARED = EventType(
    "table.refusals_cleared",
    TableRound,
    "A director lets the table's phones enter cards again.",
    stream="the night",
    says=say("The director lets the table go on."),
    seen_by=STAFF.see("table", "round") | AT_TABLE.see("table", "round"),
)
