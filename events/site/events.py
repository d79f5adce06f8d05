"""The events that decide what the public sees, besides publications."""

from typing import TypedDict

from events.log.event_type import EventType
from events.log.readers import OWNER, RESULTS_READERS, when
from events.wording import say


class InitialsSet(TypedDict):
    initials: bool


class ReplaySet(TypedDict):
    published: bool


def replay_stream(table_id: str) -> str:
    return f"replay:{table_id}"


INITIALS_SET = EventType(
    "player.initials_set",
    InitialsSet,
    "Whether published results, past ones too, show only the player's initials.",
    stream="the player",
    says=[
        when(say("{subject} appears by initials in published results."), initials=True),
        say("{subject} appears by name in published results."),
    ],
    seen_by=RESULTS_READERS.see("initials") | OWNER.see("initials"),
)
REPLAY_SET = EventType(
    "replay.set",
    ReplaySet,
    "Whether the club wants the table's replay on its results site.",
    stream="`replay:TABLE`",
    says=[
        when(say("The replay is chosen for the results site."), published=True),
        say("The replay is taken off the results site."),
    ],
    seen_by=RESULTS_READERS.see("published"),
)
