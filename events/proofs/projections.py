"""The public keys that a club has announced. The latest one signs."""

from typing import NamedTuple

from events.log.envelope import Event
from events.log.projection import Rows, projection
from events.proofs.events import KeyAnnounced


@projection("proj_keys")
class AnnouncedKey(NamedTuple):
    position: int
    key: str  # a C2SP verifier key, whose name is the origin
    reason: str
    recorded: str


def announce_key(rows: Rows, event: Event[KeyAnnounced]) -> None:
    rows.put(AnnouncedKey(event.position, event.data["key"], event.data["reason"], event.recorded))
