"""The events of closing a year."""

from typing import TypedDict

from events.log.event_type import EventType
from events.log.readers import BOOKKEEPERS
from events.wording import say

YEARS_STREAM = "years"


class Figures(TypedDict):
    """A period's cash, with natural signs and without zeros."""

    totals: dict[str, int]  # by account of income, expense or equity
    year_before: dict[str, int]  # the same, for the same dates a year earlier
    opening: dict[str, int]  # by account that is held or owed; players are summed as `debtors` and `creditors`
    closing: dict[str, int]
    months: dict[str, list[int]]  # income and expenditure, by a month such as 2026-03


class YearClosed(TypedDict):
    first: str
    last: str
    currency: str | None
    minor_digits: int
    time_zone: str | None
    utc_offset: int
    figures: Figures


class YearReopened(TypedDict):
    year: int


YEAR_CLOSED = EventType(
    "year.closed",
    YearClosed,
    "The `figures` from the `first` date to the `last`, as the events before this one give them. A checkpoint is "
    "signed with it. An entry with no night and no date is dated in the `time_zone`, or with none at `utc_offset` "
    "seconds, so that every computer finds the same figures.",
    stream="`years`",
    says=say("The year from {first} to {last} is closed."),
    seen_by=BOOKKEEPERS.see("first", "last", "currency", "minor_digits", "time_zone", "utc_offset", "figures"),
)
YEAR_REOPENED = EventType(
    "year.reopened",
    YearReopened,
    "Withdraws the closing at the position `year`. Its dates take entries again, and its figures stay readable.",
    stream="`years`",
    texts=("reason",),
    says=say("A closed year is reopened."),
    seen_by=BOOKKEEPERS.see("year", "reason"),
)
