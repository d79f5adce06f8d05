"""A month of the club's money, as the treasurer's pages list it."""

import calendar
import datetime
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from events.books.accounts import EXPENSE, INCOME, checked_funds, natural
from events.books.events import BOOK_ENTRY, BookEntry, books_stream
from events.books.projections import CASH, CASH_BOX, Posting
from events.nights.projections import Night
from events.roster.players import current_id
from service.storage.ledger import entry_events
from service.storage.read import Read
from service.storage.seasons import nights_between
from service.usecases.books.club_entries import CLUB_KINDS
from service.usecases.books.dating import Period, balances_on, entries_in
from service.usecases.books.ledger import entry_facts
from service.usecases.books.replies import EntryFacts
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, query
from service.usecases.roster.names import PlayerNames


class MonthLine(TypedDict):
    date: str
    entry: EntryFacts | None  # None for the door and the till of one night, taken together
    night: str | None
    name: str | None
    amount: int  # negative for money that went out
    balance: int


class Month(TypedDict):
    opening: int
    closing: int
    came_in: int
    went_out: int
    lines: list[MonthLine]


class _Move(NamedTuple):
    date: str
    position: int
    entry: BookEntry | None
    night: str | None
    amount: int


@query(TREASURER, AUDITOR)
def show_month(context: Context, log: Read, first: datetime.date, account: str | None = None) -> Month:
    """List what went through an account in a month. If no account is given, list the expenses and other income.

    An entry that was reversed or corrected is left out, with its reversal.
    """
    period = Period(first, first.replace(day=calendar.monthrange(first.year, first.month)[1]))
    moves = sorted(_moves(log, period, account and checked_funds(account)), key=lambda move: move[:2])
    total = sum(move.amount for move in moves)
    closing = natural(account, balances_on(log, period.last).get(account, 0)) if account else total
    balance, lines, names = closing - total, [], PlayerNames(log)
    for date, position, entry, night, amount in moves:
        balance += amount
        line = Posting(position, 0, "", CASH, 0, entry["kind"], night, None, None, 0) if entry else None
        name = names[current_id(log, entry["player"])] if entry and "player" in entry else None
        facts = entry_facts(log, line, context.translate) if line else None
        lines.append(MonthLine(date=date, entry=facts, night=night, name=name, amount=amount, balance=balance))
    came_in = sum(move.amount for move in moves if move.amount > 0)
    return Month(opening=closing - total, closing=closing, came_in=came_in, went_out=came_in - total, lines=lines)


def _moves(log: Read, period: Period, account: str | None) -> Iterator[_Move]:
    dates = entries_in(log, period)
    entries = {position: event.data for position, event in entry_events(log, dates).items()}
    for position, entry in _standing(entries).items():
        if amount := _amount(entry, account):
            yield _Move(dates[position], position, entry, None, amount)
    for night in nights_between(log, period.first.isoformat(), period.last.isoformat(), with_cancelled=True):
        yield from _night_moves(log, night, account)


def _night_moves(log: Read, night: Night, account: str | None) -> Iterator[_Move]:
    entries = {event.position: event.data for event in BOOK_ENTRY.among(log.stream(books_stream(night.id)))}
    takings = 0
    for position, entry in _standing(entries).items():
        amount = _amount(entry, account)
        if account == CASH_BOX and entry["kind"] not in CLUB_KINDS:
            takings += amount
        elif amount:
            yield _Move(night.date, position, entry, night.id, amount)
    if takings:
        yield _Move(night.date, min(entries), None, night.id, takings)


def _standing(entries: dict[int, BookEntry]) -> dict[int, BookEntry]:
    undone = {entry.get("reverses") for entry in entries.values()}
    return {at: entry for at, entry in entries.items() if at not in undone and "reverses" not in entry}


def _amount(entry: BookEntry, account: str | None) -> int:
    if account:
        return sum(natural(account, amount) for booked, _, amount in entry["postings"] if booked == account)
    return {INCOME: 1, EXPENSE: -1}.get(entry["kind"], 0) * entry.get("amount", 0)
