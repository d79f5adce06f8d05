"""Finding the players and nights that an import names, and adding those that are new."""

import datetime
from collections.abc import Collection, Iterable

from events.roster.players import current_id, merged_ids
from events.texts import clean_name, name_key, number_key
from service.storage.append import Write
from service.storage.seasons import nights_between
from service.usecases.nights.nights import start_night
from service.usecases.roster.contacts import Contact, set_contact
from service.usecases.roster.names import NameIndex
from service.usecases.roster.roster import enrol


class Finder:
    def __init__(self, log: Write) -> None:
        self._log, self._names = log, NameIndex(log)
        self._nights: dict[datetime.date, list[str]] = {}
        self._likely: dict[str, str] = {}
        self.new_players: list[str] = []
        self.new_nights: list[str] = []

    def player(
        self, typed: str, named_with: Iterable[str], *, number: str | None = None, apart_from: Collection[str] = ()
    ) -> str:
        """Find the player who has a number, or else who first had a name, or add a new one. A new number is kept.

        Case is ignored, unless `named_with` has a name that differs from this one only in case. Nobody in `apart_from`
        is ever given. If a file has namesakes, which shows in `named_with` having the name twice or in `apart_from`
        having one of them, they are given oldest first, so the same file always finds the same people. Ask for those
        with numbers first. Any other name that fits several people is refused.
        """
        name, names = clean_name(typed, "players"), self._names
        holders = names.numbered(name, number)
        found = names.only(name, self._free(holders, apart_from))
        if found:
            return found
        found = self._called(name, typed, named_with, number, apart_from)
        if found is None:
            found = enrol(self._log, name)
            names.add(name, found)
            self.new_players.append(name)
        # One number on two people of a file is a slip, and it stays with the first.
        if number_key(number) and not holders:
            set_contact(self._log, found, Contact(number=number))
            names.add_number(found, number)
        return found

    def likely_player(self, typed: str) -> str | None:
        """Tell whom `player` will probably find for a name, without adding anyone."""
        if typed not in self._likely:
            fitting = self._names.called(typed)
            if len(fitting) == 1:
                self._likely[typed] = fitting[0]
        return self._likely.get(typed)

    def _called(
        self, name: str, typed: str, named_with: Iterable[str], number: str | None, apart_from: Collection[str]
    ) -> str | None:
        fitting = self._names.called(name, exact=True, number=number)
        if len(fitting) == 1 and self._free(fitting, apart_from):
            return fitting[0]
        if not (fitting := self._names.called(name, number=number)):
            return None
        key = name_key(name)
        spellings = [other for other in named_with if name_key(other) == key]
        if any(other != typed for other in spellings):
            fitting = self._names.called(name, exact=True, number=number)
        free = self._free(fitting, apart_from)
        if len(spellings) > 1 or len(free) < len(fitting):
            return min(free, key=lambda player: bool(self._names.number_of(player)), default=None)
        return self._names.only(name, free)

    def _free(self, players: Iterable[str], taken: Collection[str]) -> list[str]:
        """Leave out the players who are taken under any of their ids."""
        log = self._log
        return [one for one in players if not any(id in taken for id in merged_ids(log, current_id(log, one)))]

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

    def new_night(self, date: datetime.date, name: str | None = None) -> str:
        nights = self.nights(date)
        nights.append(start_night(self._log, date, name))
        self.new_nights.append(date.isoformat())
        return nights[-1]
