"""The events of access. None holds a password, a PIN or a token, so an archive has none."""

from typing import NotRequired, TypedDict

from events.log.event_type import EventType, NoData
from events.log.readers import ADMINS, when
from events.wording import say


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
    says=[
        when(say("{subject} gets an account: {roles}."), kind="account"),
        when(say("The token “{name}” is issued: {roles}."), kind="token"),
        when(say("{player} gets a personal link."), kind="link"),
        when(say("A table’s card is issued."), kind="table"),
        say("Access is given."),
    ],
    seen_by=ADMINS.see("kind", "roles", "player", "table", "name"),
)
ACCESS_CHANGED = EventType(
    "access.changed",
    AccessChanged,
    "A user as they now are. The text is there if the login changed.",
    stream="the actor",
    texts=("name",),
    says=[
        when(say("The account {subject} is disabled."), disabled=True),
        say("The account {subject} is changed: {roles}."),
    ],
    seen_by=ADMINS.see("roles", "player", "disabled", "name"),
)
PASSWORD_SET = EventType(
    "access.password_set",
    NoData,
    "A user has a new password.",
    stream="the actor",
    says=say("The account {subject} gets a new password."),
    seen_by=ADMINS.see(),
)
ACCESS_REVOKED = EventType(
    "access.revoked",
    NoData,
    "A token, a link or a user's access ends.",
    stream="the actor",
    says=say("Access ends for {subject}."),
    seen_by=ADMINS.see(),
)
