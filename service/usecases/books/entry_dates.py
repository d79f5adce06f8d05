"""The date of an entry that is about to be made."""

import datetime
from collections.abc import Iterator

from events.books.events import BookEntry
from events.nights.nights import must_be_open
from events.refusal import Refusal
from events.wording import say
from service.storage.read import Read
from service.usecases.club.settings import club_today
from service.usecases.context import Context
from service.usecases.doubts import Doubt

LONG_AGO = datetime.timedelta(days=550)


def dated(log: Read, entry: BookEntry, date: datetime.date | None) -> BookEntry:
    """Give an entry its stated date. One that belongs to a night has the night's."""
    if entry["night"] is None:
        return {**entry, "date": date.isoformat()} if date else entry
    night = must_be_open(log, entry["night"])
    if date and date.isoformat() != night.date:
        raise Refusal("other_date", "An entry of this night has its date, {date}.", date=night.date).adding(
            field="date"
        )
    return entry


def unlikely_date(context: Context, log: Read, date: datetime.date | None) -> Iterator[Doubt]:
    today = club_today(context, log)
    if date and date > today:
        yield Doubt("future_date", say("The date of this entry, {date}, is still to come.", date=date.isoformat()))
    elif date and date < today - LONG_AGO:
        yield Doubt("distant_date", say("The date of this entry, {date}, is long ago.", date=date.isoformat()))
