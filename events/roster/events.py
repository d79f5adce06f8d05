"""The events of the roster."""

from typing import TypedDict

from events.log.event_type import EventType, NoData


class PlayerAdded(TypedDict):
    status: str


class StatusChanged(TypedDict):
    status: str
    since: str


class PlayerMerged(TypedDict):
    into: str


class ContactChanged(TypedDict):
    cleared: list[str]


PlayerUnmerged = TypedDict("PlayerUnmerged", {"from": str})

PLAYER_ADDED = EventType(
    "player.added",
    PlayerAdded,
    "The `status` is `member`, `guest`, or `placeholder` for an imported blank seat.",
    stream="the player",
    texts=("name",),
)
PLAYER_RENAMED = EventType(
    "player.renamed", NoData, "The old name is kept as a former one.", stream="the player", texts=("name",)
)
STATUS_CHANGED = EventType(
    "player.status_changed",
    StatusChanged,
    "The status from a date on. `placeholder` takes a guest who was entered by mistake off the roster.",
    stream="the player",
)
PLAYER_MERGED = EventType(
    "player.merged", PlayerMerged, "From now on this player counts as another.", stream="the merged player"
)
PLAYER_UNMERGED = EventType("player.unmerged", PlayerUnmerged, "Undoes a merge.", stream="the merged player")
CONTACT_CHANGED = EventType(
    "player.contact_changed",
    ContactChanged,
    "Each text takes the place of the earlier one. `cleared` names those that the player no longer has.",
    stream="the player",
    texts=("number", "email", "phone"),
)
