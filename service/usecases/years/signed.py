"""The years that have been closed, and what that means for a request with a date."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from events.log.envelope import Event
from events.refusal import NotFound, Refusal
from events.wording import say
from events.years.events import YEAR_CLOSED, YEAR_REOPENED, YEARS_STREAM, YearClosed, YearReopened
from service.storage.read import LAST_POSITION, Read
from service.usecases.books.dating import Period
from service.usecases.doubts import Doubt


class Year(NamedTuple):
    closing: Event[YearClosed]
    reopening: Event[YearReopened] | None

    @property
    def position(self) -> int:
        return self.closing.position

    @property
    def period(self) -> Period:
        data = self.closing.data
        return Period(datetime.date.fromisoformat(data["first"]), datetime.date.fromisoformat(data["last"]))


def all_years(log: Read, as_of: int = LAST_POSITION) -> list[Year]:
    """List every closing in the order in which they were made, with any reopening."""
    history = log.stream(YEARS_STREAM, as_of)
    reopenings = {event.data["year"]: event for event in YEAR_REOPENED.among(history)}
    return [Year(event, reopenings.get(event.position)) for event in YEAR_CLOSED.among(history)]


def signed_years(log: Read, as_of: int = LAST_POSITION) -> list[Year]:
    """List the closings that stand, by date."""
    return sorted((year for year in all_years(log, as_of) if not year.reopening), key=lambda year: year.period)


def find_year(log: Read, position: int) -> Year:
    for year in all_years(log):
        if year.position == position:
            return year
    raise NotFound("unknown_year", "Entry {position} did not close a year.", position=position)


def year_holding(log: Read, date: str) -> Year | None:
    return next((year for year in signed_years(log) if year.period.holds(date)), None)


def must_not_be_signed(log: Read, date: datetime.date | None, field: str = "date") -> None:
    """Refuse a stated date that lies in a signed year."""
    if date and (year := year_holding(log, date.isoformat())):
        raise Refusal(
            "signed_year",
            "{date} lies in the year from {first} to {last}, whose accounts are signed. Give a later date, or reopen "
            "that year.",
            date=date.isoformat(),
            first=year.closing.data["first"],
            last=year.closing.data["last"],
        ).adding(field=field)


def in_signed_year(log: Read, *dates: str) -> Iterator[Doubt]:
    """Doubt a request that is let through although it bears on a signed year."""
    if year := next(filter(None, (year_holding(log, date) for date in dates)), None):
        sentence = say(
            "The accounts of the year to {last} are signed. They stay as they are, and any money that this changes "
            "shows beside them as an adjustment.",
            last=year.closing.data["last"],
        )
        yield Doubt("signed_year", sentence)
