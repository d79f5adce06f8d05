"""Queries of the bank's lines, entries and matches that go beyond a key."""

import sqlalchemy as sa

from events.bank.projections import BankLine, BankMatch
from events.books.projections import CASH, CURRENT_ACCOUNT, Posting
from events.nights.projections import Night
from service.storage.read import Read
from service.storage.schema import PROJECTIONS

_LINES, _MATCHES = PROJECTIONS[BankLine], PROJECTIONS[BankMatch]
_LEDGER, _NIGHTS = PROJECTIONS[Posting].table.c, PROJECTIONS[Night].table.c


def lines_between(log: Read, first: str, last: str) -> list[BankLine]:
    """List the lines between two dates, those of withdrawn statements too."""
    date = _LINES.table.c.date
    query = sa.select(*_LINES.fields).filter_by(club=log.club).where(date >= first, date <= last)
    return sorted(map(_LINES.decode, log.transaction.core.execute(query)))


def banked_at_nights(log: Read, first: str, last: str) -> dict[int, str]:
    """Map the positions of the current account's entries at the nights between two dates to their dates."""
    query = sa.select(_LEDGER.position, _NIGHTS.date).where(
        _LEDGER.club == log.club,
        _LEDGER.account == CURRENT_ACCOUNT,
        _LEDGER.unit == CASH,
        _NIGHTS.club == log.club,
        _NIGHTS.id == _LEDGER.night,
        _NIGHTS.date >= first,
        _NIGHTS.date <= last,
    )
    return {row.position: row.date for row in log.transaction.core.execute(query)}


def latest_matches(log: Read, limit: int) -> list[BankMatch]:
    query = sa.select(*_MATCHES.fields).filter_by(club=log.club).order_by(_MATCHES.table.c.position.desc())
    return list(map(_MATCHES.decode, log.transaction.core.execute(query.limit(limit))))
