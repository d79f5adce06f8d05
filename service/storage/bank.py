"""Queries of the bank's lines and matches that go beyond a key."""

import sqlalchemy as sa

from events.bank.projections import BankLine, BankMatch
from service.storage.read import Read
from service.storage.schema import PROJECTIONS

_LINES, _MATCHES = PROJECTIONS[BankLine], PROJECTIONS[BankMatch]


def lines_between(log: Read, first: str, last: str) -> list[BankLine]:
    """List the lines between two dates, those of withdrawn statements too."""
    query = sa.select(*_LINES.fields).filter_by(club=log.club).where(_LINES.table.c.date.between(first, last))
    return sorted(map(_LINES.decode, log.transaction.core.execute(query)))


def latest_matches(log: Read, limit: int) -> list[BankMatch]:
    query = sa.select(*_MATCHES.fields).filter_by(club=log.club).order_by(_MATCHES.table.c.position.desc())
    return list(map(_MATCHES.decode, log.transaction.core.execute(query.limit(limit))))
