"""Who appears by initials, and which replays are chosen for the site."""

from typing import NamedTuple

from events.log.envelope import Event
from events.log.projection import Rows, projection
from events.site.events import InitialsSet, ReplaySet


@projection("proj_initials")
class ByInitials(NamedTuple):
    player: str
    position: int


@projection("proj_chosen_replays")
class ChosenReplay(NamedTuple):
    table_id: str
    position: int


def set_initials(rows: Rows, event: Event[InitialsSet]) -> None:
    if event.data["initials"]:
        rows.put(ByInitials(event.stream, event.position))
    else:
        rows.delete(ByInitials, event.stream)


def set_replay(rows: Rows, event: Event[ReplaySet]) -> None:
    table_id = event.stream.partition(":")[2]
    if event.data["published"]:
        rows.put(ChosenReplay(table_id, event.position))
    else:
        rows.delete(ChosenReplay, table_id)
