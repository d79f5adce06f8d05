"""The events of the club itself."""

from typing import TypedDict

from events.log.event_type import EventType
from events.proofs.events import KeyAnnounced

CLUB_STREAM = "club"


class SettingsChanged(TypedDict, total=False):
    time_zone: str
    currency: str
    minor_digits: int


FOUNDED = EventType(
    "club.founded", KeyAnnounced, "The first event of a log. It announces the first signing key.", stream="`club`"
)
SETTINGS_CHANGED = EventType(
    "club.settings_changed", SettingsChanged, "Holds only what changed.", stream="`club`", texts=("title",)
)
