"""The events of access. None holds a password, a PIN or a token, so an archive has none."""

from typing import NotRequired, TypedDict

from events.log.event_type import EventType, NoData


class AccessGranted(TypedDict):
    kind: str
    roles: list[str]
    player: NotRequired[str | None]
    table: NotRequired[str]


class AccessChanged(TypedDict):
    roles: list[str]
    player: str | None
    disabled: bool


ACCESS_GRANTED = EventType(
    "access.granted",
    AccessGranted,
    "The `kind` is `account`, `token`, `table` or `link`. The text is a login, or a token's name.",
    stream="the actor",
    texts=("name",),
)
ACCESS_CHANGED = EventType(
    "access.changed",
    AccessChanged,
    "A user as they now are. The text is there if the login changed.",
    stream="the actor",
    texts=("name",),
)
PASSWORD_SET = EventType("access.password_set", NoData, "A user has a new password.", stream="the actor")
ACCESS_REVOKED = EventType("access.revoked", NoData, "A token, a link or a user's access ends.", stream="the actor")
