"""What helps staff to tell who is who. None of it may reach a table's phone, the wall or the public."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypedDict

from events.nights.nights import nights_attended
from events.roster.players import merged_ids
from events.roster.projections import PLACEHOLDER, Player
from events.texts import number_key
from service.storage.read import Read
from service.usecases.callers import STAFF
from service.usecases.context import Context, query
from service.usecases.roster.contacts import all_contacts, contact_of
from service.usecases.roster.names import NamedPlayer, named
from service.usecases.roster.roster import describe


class Clue(TypedDict):
    number: str | None
    last_night: str | None  # a date


@query(*STAFF)
def namesake_clues(_context: Context, log: Read, players: Iterable[str]) -> dict[str, Clue]:
    """Give the federation number and the last night of each of these players who has a namesake."""
    clues = {}
    for entry in describe(log, list(log.get_many(Player, players).values())):
        if "label" in entry:
            dates = [night.date for night in nights_attended(log, merged_ids(log, entry["id"]))]
            clues[entry["id"]] = Clue(number=contact_of(log, entry["id"]).number, last_night=max(dates, default=None))
    return clues


@query(*STAFF)
def shared_numbers(_context: Context, log: Read) -> list[list[NamedPlayer]]:
    """List each group of people who have one federation number."""
    holders, contacts = defaultdict(list), all_contacts(log)
    for player in log.get_many(Player, sorted(contacts)).values():
        if (key := number_key(contacts[player.id].number)) and player.status != PLACEHOLDER:
            holders[key].append(player.id)
    return [named(log, group) for group in holders.values() if len(group) > 1]
