"""Choosing the night that each part of a file goes on, and warning where that may not be the one meant."""

import datetime
from contextlib import suppress
from typing import NamedTuple
from zoneinfo import ZoneInfo

from events.nights.nights import must_not_be_cancelled
from events.nights.projections import Night
from events.refusal import Refusal
from events.wording import Sentence, quoted, say
from service.formats.sheets.grid import Spot
from service.storage.read import Read
from service.usecases.club.settings import club_settings


class ChosenNight(NamedTuple):
    date: datetime.date
    id: str | None  # None if it was chosen by its date


def chosen_night(log: Read, night: str | None) -> ChosenNight | None:
    """Find the night that a person named by its id or its date."""
    if night is None:
        return None
    with suppress(ValueError):
        return ChosenNight(datetime.date.fromisoformat(night), None)
    if (found := log.get(Night, night)) is None:
        raise Refusal(
            "unknown_night", "{night} is neither a night's id nor a date such as 2026-03-14.", night=quoted(night)
        ).adding(field="night")
    return ChosenNight(datetime.date.fromisoformat(must_not_be_cancelled(found).date), found.id)


def club_zone(log: Read) -> datetime.tzinfo | None:
    """Give the time zone in which a file's time stamps become dates. Without one they keep the day that they state."""
    return ZoneInfo(zone) if (zone := club_settings(log).time_zone) else None


class Landing:
    """Dates rank in this order: the chosen night, the file's own date, the date that was given, and today."""

    def __init__(self, chosen: ChosenNight | None, given: datetime.date | None, today: datetime.date) -> None:
        self.chosen, self.given, self._today = chosen, given, today
        self.warnings: list[Sentence] = []
        self._landed: dict[tuple[datetime.date | None, datetime.date], None] = {}

    def date_for(self, stated: datetime.date | None) -> datetime.date:
        return self.chosen.date if self.chosen else stated or self.given or self._today

    def chosen_first(self, nights: list[str]) -> None:
        """Move the chosen night to the front of a date's nights, in place."""
        nights.sort(key=lambda night: self.chosen is None or night != self.chosen.id)

    def note(self, spot: Spot, stated: datetime.date | None, landed: datetime.date) -> None:
        """Remember that something was added to a night, and warn the first time that each doubt arises."""
        if (stated, landed) in self._landed:
            return
        self._landed[stated, landed] = None
        if stated is None and not (self.chosen or self.given):
            doubt = say(
                "The file gives no date here, so this goes on today, {date}. If that is wrong, choose the night."
            )
        elif stated not in (None, landed):
            doubt = say("The file says {stated}, but this goes on the night that was chosen, {date}.")
        elif not self.chosen and self.given not in (None, landed):
            doubt = say("This goes on the file's own date, {date}. To overrule that, choose the night.")
        else:
            return
        self.warnings.append(spot.says(doubt._replace(facts={"date": str(landed), "stated": str(stated)})))

    def dates(self) -> list[str]:
        return sorted({landed.isoformat() for _, landed in self._landed})
