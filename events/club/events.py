"""The events of the club itself."""

from typing import TypedDict

from events.log.event_type import EventType
from events.log.readers import RESULTS_READERS
from events.proofs.events import KeyAnnounced
from events.wording import say

CLUB_STREAM = "club"


class SettingsChanged(TypedDict, total=False):
    time_zone: str
    currency: str
    minor_digits: int


FOUNDED = EventType(
    "club.founded",
    KeyAnnounced,
    "The first event of a log. It announces the first signing key.",
    stream="`club`",
    says=say("The club’s record begins."),
    seen_by=RESULTS_READERS.see("key", "origin", "reason", "size", "root"),
)
SETTINGS_CHANGED = EventType(
    "club.settings_changed",
    SettingsChanged,
    "Holds only what changed.",
    stream="`club`",
    texts=("title",),
    says=[say("The club’s settings are changed. Its title is {title}."), say("The club’s settings are changed.")],
    seen_by=RESULTS_READERS.see("time_zone", "currency", "minor_digits", "title"),
)
