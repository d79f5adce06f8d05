"""The books by date: as they stand today, or as they stood when a year was closed."""

import datetime
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from events.books.dating import DatedEntry
from events.books.projections import CASH, Category, Posting
from events.nights.events import NIGHT_CHANGED, NIGHT_OPENED
from events.years.events import Figures
from events.years.figures import CashLine, holdings_of, months_of, stored_sums, totals_of
from service.storage.dated_cash import dated_entries
from service.storage.ledger import postings_at
from service.storage.read import Read
from service.storage.seasons import nights_between
from service.storage.year_cash import cash_of_nights, nights_changed_since
from service.usecases.books.dating import Period, balances_on, current_account, date_of_entry, shifted
from service.usecases.books.ledger import account_then
from service.usecases.years.signed import Year


class Moment(NamedTuple):
    """A point in the log, with the zone in which entries were then dated."""

    position: int  # only the events before it count
    time_zone: str | None
    utc_offset: int

    @property
    def zone(self) -> datetime.tzinfo:
        if self.time_zone:
            return ZoneInfo(self.time_zone)
        return datetime.timezone(datetime.timedelta(seconds=self.utc_offset))


class DatedBooks:
    """Reads cash by date. Given a `moment`, it ignores later entries, new dates, merges and renamed categories."""

    def __init__(self, log: Read, moment: Moment | None = None) -> None:
        self.log, self.moment = log, moment
        self.size = moment.position if moment else log.size
        self._accounts: dict[str, str] = {}

    @classmethod
    def as_signed(cls, log: Read, year: Year | None) -> Self:
        """Open the books as a year was closed with them, or with no year as they are today."""
        data = year.closing.data if year else None
        return cls(log, Moment(year.position, data["time_zone"], data["utc_offset"]) if year and data else None)

    def lines(self, period: Period, start: int = 0) -> list[CashLine]:
        """List a period's lines of cash by date, from the position `start` on."""
        log, first, last = self.log, period.first.isoformat(), period.last.isoformat()
        dated = nights_between(log, first, last, with_cancelled=True)
        nights = {night.id: night.date for night in dated} | self.former_dates
        postings = cash_of_nights(log, (night for night, date in nights.items() if first <= date <= last), start)
        found = [self._line(nights[line.night or ""], line) for line in postings if line.position < self.size]
        # A day in the club's zone can lie in the day before or after in UTC.
        near = dated_entries(log, str(shifted(period.first, -1)), str(shifted(period.last, 1)))
        dates = {entry.position: self.date_of(entry) for entry in near if start <= entry.position < self.size}
        postings = postings_at(log, [position for position, date in dates.items() if first <= date <= last])
        found += [self._line(dates[line.position], line) for line in postings if line.unit == CASH]
        return sorted(found)

    def balances(self, date: datetime.date) -> Counter[str]:
        """Give the stored balances at the end of a date."""
        if self.moment:
            return stored_sums(self.lines(Period(datetime.date.min, date)))
        return Counter(balances_on(self.log, date))

    def figures(self, period: Period) -> Figures:
        lines, closing = self.lines(period), self.balances(period.last)
        opening = closing.copy()
        opening.subtract(stored_sums(lines))
        return Figures(
            totals=totals_of(lines),
            year_before=totals_of(self.lines(year_before(period))),
            opening=holdings_of(opening),
            closing=holdings_of(closing),
            months=months_of(lines),
        )

    def categories(self) -> Iterable[Category]:
        for category in self.log.find(Category):
            if not self.moment:
                yield category
            elif history := self.log.stream(category.id, self.size - 1):
                yield category._replace(name=history[-1].texts["name"])

    def account(self, stored: str) -> str:
        """Give the account that a stored one counts under, following merges."""
        if stored not in self._accounts:
            log = self.log
            self._accounts[stored] = (
                account_then(log, stored, self.size - 1) if self.moment else current_account(log, stored)
            )
        return self._accounts[stored]

    def date_of(self, entry: DatedEntry) -> str:
        event = self.log.event(entry.happened_at) if self.moment and entry.happened_at is not None else None
        if not (event and self.moment):
            return date_of_entry(self.log, entry)
        try:
            return str(
                datetime.datetime.fromisoformat(event.happened or event.recorded).astimezone(self.moment.zone).date()
            )
        except OverflowError:  # a stated time at the very edge of the calendar
            return entry.date

    @cached_property
    def former_dates(self) -> dict[str, str]:
        """Map each night that has been changed since the moment to the date that it then had."""
        changed = nights_changed_since(self.log, self.size - 1) if self.moment else ()
        return {
            night: str(event.data["date"])
            for night in changed
            for event in self.log.stream(night, self.size - 1)
            if event.type in (NIGHT_OPENED.name, NIGHT_CHANGED.name) and "date" in event.data
        }

    def _line(self, date: str, line: Posting) -> CashLine:
        return CashLine(date, line.position, self.account(line.account), line.amount, line.kind, line.night)


def year_before(period: Period) -> Period:
    """Give the same dates a year earlier. The end of February stays the end of February."""
    return Period(years_on(period.first, -1), shifted(years_on(shifted(period.last, 1), -1), -1))


def years_on(date: datetime.date, years: int) -> datetime.date:
    """Move a date by whole years. The 29th of February may become the 1st of March."""
    return date.replace(year=date.year + years, day=1) + datetime.timedelta(days=date.day - 1)
