"""The events of a night, its door and its seatings."""

from typing import NotRequired, TypedDict

from events.log.event_type import EventType, NoData
from events.log.readers import BOOKKEEPERS, OWNER, RESULTS_READERS, STAFF, when
from events.wording import Json, say


class HouseRules(TypedDict):
    game: str
    options: Json
    chip_value: int


class NightSettings(TypedDict):
    """Prices are in minor units of cash."""

    entry_fee: int
    buy_in_chips: int
    buy_in_price: int
    games: list[HouseRules]


class ChangedSettings(TypedDict, total=False):
    entry_fee: int
    buy_in_chips: int
    buy_in_price: int
    games: list[HouseRules]


class TemplateSaved(TypedDict):
    weekday: int | None
    settings: NightSettings


class NightOpened(TypedDict):
    date: str
    settings: NightSettings
    duplicate_version: int


class NightChanged(TypedDict):
    settings: ChangedSettings
    date: NotRequired[str]
    renamed: NotRequired[bool]


class NightClosed(TypedDict, total=False):
    by_import: bool


class PlayersCheckedIn(TypedDict):
    players: list[str]
    guests: list[str]


class TermsSet(TypedDict):
    player: str
    guest: bool
    fee: str | None
    fee_entry: int | None


class GuestRestated(TypedDict):
    player: str
    guest: bool


class NightCancelled(TypedDict):
    fees: list[int]
    results: list[str]


class OnePlayer(TypedDict):
    player: str


class DrawnTable(TypedDict):
    game: str
    players: list[str]  # whoever runs the game, such as a caller, comes last


class Seats(TypedDict):
    tables: list[DrawnTable]
    sitting_out: list[str]


class SeatingDrawn(Seats):
    night: str
    method: str
    seed: str
    competition: NotRequired[str]
    round: NotRequired[int]


class ClockStarted(TypedDict):
    round: int
    seconds: int
    warning_seconds: int


class TimeAdded(TypedDict):
    seconds: int
    physical_number: NotRequired[int]


NIGHT_OPENED = EventType(
    "night.opened",
    NightOpened,
    "A night, with every setting filled in. `duplicate_version` is the version of duplicate scoring that it has until "
    "another is pinned. Version 1 had none, and is read as 1.",
    stream="the night",
    texts=("name",),
    upgrades=(lambda data: data | {"duplicate_version": 1},),
    says=say("The night of {date} is opened."),
    seen_by=RESULTS_READERS.see("date", "name") | STAFF.see("settings", "duplicate_version"),
)
NIGHT_CHANGED = EventType(
    "night.changed",
    NightChanged,
    "Holds only what changed. `renamed` with no text removes the name.",
    stream="the night",
    texts=("name",),
    says=[
        say("The night’s date becomes {date}."),
        say("The night is named {name}."),
        say("The night’s settings are changed."),
    ],
    seen_by=RESULTS_READERS.see("date", "renamed", "name") | STAFF.see("settings"),
)
NIGHT_CLOSED = EventType(
    "night.closed",
    NightClosed,
    "A checkpoint is signed with it, unless a spreadsheet's import closed the night.",
    stream="the night",
    says=say("The night is closed."),
    seen_by=RESULTS_READERS.see("by_import"),
)
NIGHT_REOPENED = EventType(
    "night.reopened",
    NoData,
    "The night takes entries again.",
    stream="the night",
    texts=("reason",),
    says=say("The night is reopened."),
    seen_by=RESULTS_READERS.see() | STAFF.see("reason"),
)
NIGHT_CANCELLED = EventType(
    "night.cancelled",
    NightCancelled,
    "The night was opened by mistake. It names the `fees` that were reversed with it, by position, and the entered "
    "`results` that were withdrawn.",
    stream="the night",
    texts=("reason",),
    says=say("The night is cancelled."),
    seen_by=RESULTS_READERS.see("results") | STAFF.see("reason") | BOOKKEEPERS.see("fees"),
)
NIGHT_RESTORED = EventType(
    "night.restored",
    NoData,
    "Undoes a cancellation. Its fees and results are entered again.",
    stream="the night",
    says=say("The cancelled night is restored."),
    seen_by=RESULTS_READERS.see(),
)
TEMPLATE_SAVED = EventType(
    "night_template.saved",
    TemplateSaved,
    "The whole template as it now is. Nights on its `weekday`, from 1 for Monday, take it unless another is chosen.",
    stream="the template",
    texts=("name",),
    says=[say("The template {name} is saved."), say("A template is saved.")],
    seen_by=STAFF.see("weekday", "settings", "name"),
)
TEMPLATE_REMOVED = EventType(
    "night_template.removed",
    NoData,
    "Nights that were opened from it keep their settings.",
    stream="the template",
    says=say("A template is removed."),
    seen_by=STAFF.see(),
)
CHECKED_IN = EventType(
    "night.checked_in",
    PlayersCheckedIn,
    "Who arrived or came back, and the guests among them.",
    stream="the night",
    says=say("Checked in: {players}."),
    seen_by=STAFF.see("players", "guests"),
)
TERMS_SET = EventType(
    "night.terms_set",
    TermsSet,
    "What the door took: the `fee` is `paid`, `owes` or `exempt`, and `fee_entry` is the position of its book entry.",
    stream="the night",
    says=[
        when(say("At the door, {player} pays the entry fee."), fee="paid"),
        when(say("At the door, {player} owes the entry fee."), fee="owes"),
        when(say("At the door, {player} is let off the entry fee."), fee="exempt"),
        say("The door notes how {player} came in."),
    ],
    seen_by=STAFF.see("player", "guest") | BOOKKEEPERS.see("fee", "fee_entry") | OWNER.see("player", "guest", "fee"),
)
GUEST_RESTATED = EventType(
    "night.guest_restated",
    GuestRestated,
    "A check-in follows a merge, its undoing, or a change of the player's status or of the night's date.",
    stream="the night",
    says=[
        when(say("{player} now counts as a guest on this night."), guest=True),
        say("{player} now counts as a member on this night."),
    ],
    seen_by=STAFF.see("player", "guest"),
)
CHECK_IN_UNDONE = EventType(
    "night.check_in_undone",
    OnePlayer,
    "As if they had never come.",
    stream="the night",
    says=say("The check-in of {player} is undone."),
    seen_by=STAFF.see("player"),
)
PLAYER_LEFT = EventType(
    "night.left",
    OnePlayer,
    "Someone has gone home.",
    stream="the night",
    says=say("{player} goes home."),
    seen_by=STAFF.see("player"),
)
SEATING_DRAWN = EventType(
    "seating.drawn",
    SeatingDrawn,
    "A draw, whether it is used or not. Since version 2 it may name a `competition`, and a `round` of its plan.",
    stream="the seating",
    upgrades=(dict,),
    says=say("A seating is drawn."),
    seen_by=STAFF.see("night", "method", "seed", "tables", "sitting_out", "competition", "round"),
)
SEATING_CHANGED = EventType(
    "seating.changed",
    Seats,
    "All the seats, after a change by hand.",
    stream="the seating",
    says=say("The seating is changed by hand."),
    seen_by=STAFF.see("tables", "sitting_out"),
)
CLOCK_STARTED = EventType(
    "clock.started",
    ClockStarted,
    "A `round` of the night has so many `seconds`, from when this is recorded. It replaces any earlier clock.",
    stream="the night",
    says=say("The round’s clock starts."),
    seen_by=STAFF.see("round", "seconds", "warning_seconds"),
)
CLOCK_PAUSED = EventType(
    "clock.paused",
    NoData,
    "Every table's time stands still.",
    stream="the night",
    says=say("The clock is paused."),
    seen_by=STAFF.see(),
)
CLOCK_RESUMED = EventType(
    "clock.resumed",
    NoData,
    "The clock runs on after a pause.",
    stream="the night",
    says=say("The clock runs on."),
    seen_by=STAFF.see(),
)
TIME_ADDED = EventType(
    "clock.time_added",
    TimeAdded,
    "For the table with this `physical_number`, or else for the whole round. Negative `seconds` take time away.",
    stream="the night",
    says=[say("The time of table {physical_number} is changed."), say("The round’s time is changed.")],
    seen_by=STAFF.see("seconds", "physical_number"),
)
TIME_CALLED = EventType(
    "clock.time_called",
    NoData,
    "The round's time ends now. A table keeps its extra time.",
    stream="the night",
    says=say("Time is called."),
    seen_by=STAFF.see(),
)
CLOCK_STOPPED = EventType(
    "clock.stopped",
    NoData,
    "The clock is put away.",
    stream="the night",
    says=say("The clock is put away."),
    seen_by=STAFF.see(),
)
