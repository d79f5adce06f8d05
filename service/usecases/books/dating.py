"""Cash between two dates, which is what every report of a period is made from."""

import datetime
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from events.books.dating import DatedEntry
from events.books.projections import CASH, Balance, Posting, owner, player_account
from events.log.projection import existing
from events.nights.projections import Night
from events.refusal import Refusal
from events.roster.players import current_id
from service.storage.dated_cash import dated_entries, night_sums
from service.storage.ledger import postings_at
from service.storage.read import Read
from service.usecases.club.settings import time_of


class Period(NamedTuple):
    """Both dates are included."""

    first: datetime.date
    last: datetime.date

    def holds(self, date: str) -> bool:
        return self.first.isoformat() <= date <= self.last.isoformat()


class DatedAmount(NamedTuple):
    date: str
    account: str  # a player's is under their current id
    amount: int  # as stored


def period_of(first: datetime.date, last: datetime.date) -> Period:
    if last < first:
        raise Refusal("ends_before_start", "The last date comes before the first.").adding(field="to")
    return Period(first, last)


def book_date(log: Read, line: Posting) -> str:
    """Give the date under which a transaction counts. A reversal counts with the entry that it takes back."""
    if line.night:
        return existing(log, Night, line.night).date
    return date_of_entry(log, existing(log, DatedEntry, line.position))


def date_of_entry(log: Read, entry: DatedEntry) -> str:
    """Give the date of an entry of no night: as stated, or else the day in the club's zone on which it happened."""
    return (time_of(log, entry.happened_at) or entry.date)[:10]


def cash_in(log: Read, period: Period) -> Iterator[DatedAmount]:
    """Yield all that moved in a period: a sum for each night and account, and each line of any other entry."""
    for date, (_, account, amount) in night_sums(log, period.first.isoformat(), period.last.isoformat()):
        yield DatedAmount(date, current_account(log, account), amount)
    dates = entries_in(log, period)
    for line in postings_at(log, list(dates)):
        if line.unit == CASH:
            yield DatedAmount(dates[line.position], current_account(log, line.account), line.amount)


def entries_in(log: Read, period: Period) -> dict[int, str]:
    """Map the positions of a period's entries of no night to their dates."""
    # A day in the club's zone can lie in the day before or after in UTC.
    first, last = shifted(period.first, -1), shifted(period.last, 1)
    dates = {entry.position: date_of_entry(log, entry) for entry in dated_entries(log, str(first), str(last))}
    return {position: date for position, date in dates.items() if period.holds(date)}


def totals_in(log: Read, period: Period) -> Counter[str]:
    totals = Counter[str]()
    for _, account, amount in cash_in(log, period):
        totals[account] += amount
    return totals


def balances_on(log: Read, date: datetime.date) -> dict[str, int]:
    """Give the stored cash balances at the end of a date, without zeros: today's, less what came later."""
    balances = Counter[str]()
    for account, _, balance in log.find(Balance, unit=CASH):
        balances[current_account(log, account)] += balance
    if date < datetime.date.max:
        balances.subtract(totals_in(log, Period(shifted(date, 1), datetime.date.max)))
    return {account: balance for account, balance in sorted(balances.items()) if balance}


def current_account(log: Read, account: str) -> str:
    player = owner(account)
    return player_account(current_id(log, player)) if player else account


def shifted(date: datetime.date, days: int) -> datetime.date:
    return datetime.date.fromordinal(min(max(date.toordinal() + days, 1), datetime.date.max.toordinal()))
