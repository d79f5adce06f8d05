"""Checking players in when they take part in something at a night."""

from collections.abc import Iterable

from events.nights.events import CHECKED_IN
from events.nights.nights import arrival_data, find_night
from events.roster.players import must_be_different_people
from service.storage.append import Write


def mark_present(log: Write, night_id: str, players: Iterable[str]) -> None:
    """Check in those who are not here yet, without charging them. Fees are recorded only at the door."""
    players = list(players)
    must_be_different_people(log, players)
    if arrival := arrival_data(log, find_night(log, night_id), players):
        log.append(night_id, CHECKED_IN, arrival)
