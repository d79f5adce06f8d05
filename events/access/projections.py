"""Who was given access, so that the actor of any event can be named, even from an archive."""

from typing import NamedTuple

from events.access.events import AccessChanged, AccessGranted
from events.log.envelope import Event
from events.log.projection import Rows, projection
from events.nights.events import NightClosed

ACCOUNT, TOKEN, TABLE, LINK = "account", "token", "table", "link"  # a user's kind is stored as "account"


@projection("proj_actors")
class Actor(NamedTuple):
    id: str
    kind: str
    name: str | None  # the digest of a user's login or a token's label
    player: str | None
    table_id: str | None


@projection("proj_pass_expiries")
class PassExpiry(NamedTuple):
    """A night's latest closing. Table passes issued before it stay void when the night is reopened."""

    night: str
    position: int


def grant(rows: Rows, event: Event[AccessGranted]) -> None:
    data = event.data
    rows.put(Actor(event.stream, data["kind"], event.texts.get("name"), data.get("player"), data.get("table")))


def change(rows: Rows, event: Event[AccessChanged]) -> None:
    if actor := rows.get(Actor, event.stream):
        rows.put(actor._replace(name=event.texts.get("name", actor.name), player=event.data["player"]))


def expire_passes(rows: Rows, event: Event[NightClosed]) -> None:
    rows.put(PassExpiry(event.stream, event.position))
