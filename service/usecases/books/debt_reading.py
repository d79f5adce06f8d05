"""Reading what players owe, from the part of each account since it last stood clear."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from events.books.dating import DatedEntry
from events.books.debts import Item, open_debts
from events.books.projections import Posting
from events.nights.projections import Night
from events.roster.players import current_id, merged_ids
from service.storage.cash_lines import standing_cash_lines
from service.storage.dated_cash import first_position_since
from service.storage.ledger import entry_events
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.books.dating import date_of_entry, shifted
from service.usecases.books.ledger import cash_balance
from service.usecases.books.posting import find_entry, first_position

_DAYS_BACK = (32, 128, 512, 2048)  # the ever longer stretches in which a clear day is looked for


class _DatedLine(NamedTuple):
    posting: Posting
    date: str
    night_opened_at: int | None = None


class DebtReader:
    """Works out players' debts from one state of the books. Make another after appending."""

    def __init__(self, log: Read) -> None:
        self._log = log
        self._first_position_since = cache(partial(first_position_since, log))

    def debts_of(self, player: str) -> list[Item]:
        """List what a player still owes, oldest first. The amounts are negative, and add up to their balance."""
        balance = cash_balance(self._log, player)
        if balance >= 0:
            return []
        if lines := self._since_last_clear(player, balance):
            debts = self._open_debts(lines)
            # A payout that no recent credit covers may take back an older one, and so bring an old debt back.
            if all(debt.kind != "payout" for debt in debts):
                return debts
        return self._open_debts(self._lines(player))

    def _since_last_clear(self, player: str, balance: int) -> list[_DatedLine]:
        """List the lines after the last day that ended with a balance of zero, or none if no recent day did."""
        for start in self._starts:
            # An entry's stored date may be in UTC, and so a day early.
            lines = self._lines(player, self._first_position_since(str(shifted(start, -1))))
            dates = dict(self._counting_dates(lines))
            by_day = Counter[str]()
            for line in lines:
                by_day[dates[line]] += line.posting.amount
            earlier_balance = balance
            for day in sorted((day for day in by_day if day >= str(start)), reverse=True):
                earlier_balance -= by_day[day]
                if not earlier_balance:
                    return [line for line in lines if dates[line] >= day]
        return []

    def _counting_dates(self, lines: Sequence[_DatedLine]) -> Iterator[tuple[_DatedLine, str]]:
        """Give each line the first date on which it keeps an account from being clear, which is usually its own.

        An opening balance comes before everything. A subscription can be paid ahead, so it comes no later than any
        payment that was entered after it.
        """
        payments = [line for line in lines if line.posting.kind == "payment"]
        for line in lines:
            if line.posting.kind == "subscription":
                charged_at = first_position(find_entry(self._log, line.posting.position))
                yield line, min([line.date, *(paid.date for paid in payments if paid.posting.position > charged_at)])
            else:
                yield line, "" if line.posting.kind == "opening" else line.date

    @cached_property
    def _starts(self) -> list[datetime.date]:
        """List the first days of the stretches, counted back from the club's latest night."""
        latest = [datetime.date.fromisoformat(night.date) for night in latest_nights(self._log, 1)]
        return [shifted(date, -days) for date in latest for days in _DAYS_BACK]

    def _lines(self, player: str, first: int = 0) -> list[_DatedLine]:
        """List a player's cash lines from a position on, without those that were reversed."""
        log = self._log
        postings = standing_cash_lines(log, merged_ids(log, current_id(log, player)), first)
        nights = log.get_many(Night, {line.night for line in postings if line.night})
        entries = log.get_many(DatedEntry, (line.position for line in postings if not line.night))
        return [
            _DatedLine(line, nights[line.night].date, nights[line.night].opened_at)
            if line.night
            else _DatedLine(line, date_of_entry(log, entries[line.position]))
            for line in postings
        ]

    def _open_debts(self, lines: Sequence[_DatedLine]) -> list[Item]:
        entries = entry_events(self._log, [line.posting.position for line in lines])
        items = []
        for posting, date, night_opened_at in lines:
            entry = entries[posting.position]
            # Within one date, a corrected entry keeps the place of its first version.
            place = night_opened_at or first_position(entry)
            items.append(Item(entry.position, entry.data, (date, place), posting.amount))
        return open_debts(items)
