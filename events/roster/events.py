"""The events of the roster."""

from typing import TypedDict

from events.log.event_type import EventType, NoData
from events.log.readers import OWNER, RESULTS_READERS, STAFF, when
from events.wording import say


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
    says=[
        when(say("{subject} is added as a member."), status="member"),
        when(say("{subject} is added as a guest."), status="guest"),
        say("A blank seat gets a stand-in."),
    ],
    seen_by=RESULTS_READERS.see("status", "name") | OWNER.see("status", "name"),
)
PLAYER_RENAMED = EventType(
    "player.renamed",
    NoData,
    "The old name is kept as a former one.",
    stream="the player",
    texts=("name",),
    says=[say("A player is now called {name}."), say("A player is renamed.")],
    seen_by=RESULTS_READERS.see("name") | OWNER.see("name"),
)
STATUS_CHANGED = EventType(
    "player.status_changed",
    StatusChanged,
    "The status from a date on. `placeholder` takes a guest who was entered by mistake off the roster.",
    stream="the player",
    says=[
        when(say("{subject} is a member from {since}."), status="member"),
        when(say("{subject} is a guest from {since}."), status="guest"),
        say("{subject} is taken off the roster."),
    ],
    seen_by=RESULTS_READERS.see("status", "since") | OWNER.see("status", "since"),
)
PLAYER_MERGED = EventType(
    "player.merged",
    PlayerMerged,
    "From now on this player counts as another.",
    stream="the merged player",
    says=say("The roster’s entry for {subject} is merged into {into}."),
    seen_by=RESULTS_READERS.see("into"),
)
PLAYER_UNMERGED = EventType(
    "player.unmerged",
    PlayerUnmerged,
    "Undoes a merge.",
    stream="the merged player",
    says=say("The merge of {subject} with {from} is undone."),
    seen_by=RESULTS_READERS.see("from"),
)
CONTACT_CHANGED = EventType(
    "player.contact_changed",
    ContactChanged,
    "Each text takes the place of the earlier one. `cleared` names those that the player no longer has.",
    stream="the player",
    texts=("number", "email", "phone"),
    says=say("The contact details of {subject} are changed."),
    seen_by=STAFF.see("cleared") | OWNER.see("cleared"),
)
