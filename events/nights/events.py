"""The events of a night, its door and its seatings."""

from typing import NotRequired, TypedDict

from events.log.event_type import EventType, NoData
from events.wording import Json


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


NIGHT_OPENED = EventType(
    "night.opened",
    NightOpened,
    "A night, with every setting filled in. `duplicate_version` is the version of duplicate scoring that it has until "
    "another is pinned. Version 1 had none, and is read as 1.",
    stream="the night",
    texts=("name",),
    upgrades=(lambda data: data | {"duplicate_version": 1},),
)
NIGHT_CHANGED = EventType(
    "night.changed",
    NightChanged,
    "Holds only what changed. `renamed` with no text removes the name.",
    stream="the night",
    texts=("name",),
)
NIGHT_CLOSED = EventType(
    "night.closed",
    NightClosed,
    "A checkpoint is signed with it, unless a spreadsheet's import closed the night.",
    stream="the night",
)
NIGHT_REOPENED = EventType(
    "night.reopened", NoData, "The night takes entries again.", stream="the night", texts=("reason",)
)
NIGHT_CANCELLED = EventType(
    "night.cancelled",
    NightCancelled,
    "The night was opened by mistake. It names the `fees` that were reversed with it, by position, and the entered "
    "`results` that were withdrawn.",
    stream="the night",
    texts=("reason",),
)
NIGHT_RESTORED = EventType(
    "night.restored", NoData, "Undoes a cancellation. Its fees and results are entered again.", stream="the night"
)
TEMPLATE_SAVED = EventType(
    "night_template.saved",
    TemplateSaved,
    "The whole template as it now is. Nights on its `weekday`, from 1 for Monday, take it unless another is chosen.",
    stream="the template",
    texts=("name",),
)
TEMPLATE_REMOVED = EventType(
    "night_template.removed", NoData, "Nights that were opened from it keep their settings.", stream="the template"
)
CHECKED_IN = EventType(
    "night.checked_in", PlayersCheckedIn, "Who arrived or came back, and the guests among them.", stream="the night"
)
TERMS_SET = EventType(
    "night.terms_set",
    TermsSet,
    "What the door took: the `fee` is `paid`, `owes` or `exempt`, and `fee_entry` is the position of its book entry.",
    stream="the night",
)
GUEST_RESTATED = EventType(
    "night.guest_restated",
    GuestRestated,
    "A check-in follows a merge, its undoing, or a change of the player's status or of the night's date.",
    stream="the night",
)
CHECK_IN_UNDONE = EventType("night.check_in_undone", OnePlayer, "As if they had never come.", stream="the night")
PLAYER_LEFT = EventType("night.left", OnePlayer, "Someone has gone home.", stream="the night")
SEATING_DRAWN = EventType(
    "seating.drawn",
    SeatingDrawn,
    "A draw, whether it is used or not. Since version 2 it may name a `competition`, and a `round` of its plan.",
    stream="the seating",
    upgrades=(dict,),
)
SEATING_CHANGED = EventType("seating.changed", Seats, "All the seats, after a change by hand.", stream="the seating")
