"""A member's choice to appear by initials in whatever is published."""

from typing import TypedDict

from events.refusal import Refusal
from events.roster.players import find_player
from events.site.events import INITIALS_SET, InitialsSet
from events.site.initials import entries_by_initials, initials_of
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import ADMIN, DIRECTOR, PLAYER, STAFF, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.members.results import reach_person
from service.usecases.replies import Appended


class PublicName(TypedDict):
    initials: bool
    as_initials: str


@command(ADMIN, DIRECTOR, TREASURER, PLAYER)
def set_initials(context: Context, log: Write, player_id: str, initials: bool) -> Appended:
    """Show a person by their initials, or again by their name, in all published results."""
    person = reach_person(context, log, player_id)
    entries = entries_by_initials(log, person)
    if initials == bool(entries):
        raise Refusal("no_change", "{player} appears that way already.", player=person)
    for entry in entries or [person]:
        log.append(entry, INITIALS_SET, InitialsSet(initials=initials))
    return {"position": log.size - 1}


@query(*STAFF, PLAYER)
def show_initials(context: Context, log: Read, player_id: str) -> PublicName:
    person = reach_person(context, log, player_id)
    name = log.text(find_player(log, person).name) or ""
    return {"initials": bool(entries_by_initials(log, person)), "as_initials": initials_of(name)}
