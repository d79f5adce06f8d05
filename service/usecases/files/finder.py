"""Finding the players and nights that an import names, and adding those that are new."""

import datetime
from collections.abc import Iterable

from events.texts import clean_name, name_key
from service.storage.append import Write
from service.storage.seasons import nights_between
from service.usecases.nights.nights import start_night
from service.usecases.roster.names import NameIndex
from service.usecases.roster.roster import enrol


class Finder:
    def __init__(self, log: Write) -> None:
        self._log, self._names = log, NameIndex(log)
        self._nights: dict[datetime.date, list[str]] = {}
        self.new_players: list[str] = []
        self.new_nights: list[str] = []

    def player(self, typed: str, named_with: Iterable[str]) -> str:
        """Find the player who first had a name, or add a new one.

        Case is ignored, unless `named_with` has a name that differs from this one only in case.
        """
        name, key = clean_name(typed, "players"), name_key(typed)
        found = self._names.find(name, exact=any(other != typed and name_key(other) == key for other in named_with))
        if found is None:
            found = enrol(self._log, name)
            self._names.add(name, found)
            self.new_players.append(name)
        return found

    def nights(self, date: datetime.date) -> list[str]:
        """List the nights of a date, open ones first."""
        if date not in self._nights:
            nights = sorted(
                nights_between(self._log, str(date), str(date)), key=lambda night: night.closed_at is not None
            )
            self._nights[date] = [night.id for night in nights]
        return self._nights[date]

    def night(self, date: datetime.date) -> str:
        return next(iter(self.nights(date)), None) or self.new_night(date)

    def new_night(self, date: datetime.date) -> str:
        nights = self.nights(date)
        nights.append(start_night(self._log, date))
        self.new_nights.append(date.isoformat())
        return nights[-1]
