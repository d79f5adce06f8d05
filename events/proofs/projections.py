"""The public keys that a club has announced. The latest one signs."""

from typing import NamedTuple

from events.log.envelope import Event
from events.log.projection import Rows, folds, projection

KEY_STREAM, KEY_ANNOUNCED = "keys", "key.announced"


@projection("proj_keys")
class AnnouncedKey(NamedTuple):
    position: int
    key: str  # a C2SP verifier key, whose name is the origin
    reason: str
    recorded: str


@folds("club.founded", KEY_ANNOUNCED)
def announce_key(rows: Rows, event: Event) -> None:
    if "key" in event.data:
        rows.put(AnnouncedKey(event.position, event.data["key"], event.data["reason"], event.recorded))
