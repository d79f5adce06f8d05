"""Queries behind a year's accounts: lines of cash by night, and what has happened since a position."""

from collections.abc import Iterable

import sqlalchemy as sa

from events.batches import in_batches
from events.books.projections import CASH, Posting
from events.nights.events import NIGHT_CHANGED
from events.nights.projections import Night
from service.storage.read import MOST_KEYS_A_STATEMENT, Read
from service.storage.schema import PROJECTIONS, events

_ROWS = PROJECTIONS[Posting]
_LEDGER = _ROWS.table.c
_NIGHTS = PROJECTIONS[Night].table.c


def cash_of_nights(log: Read, nights: Iterable[str], start: int = 0) -> list[Posting]:
    """List some nights' lines of cash, from a position on."""
    of_nights = sa.select(_LEDGER.position).where(_LEDGER.club == log.club, _LEDGER.position >= start).correlate(None)
    cash = sa.select(*_ROWS.fields).where(_LEDGER.club == log.club, _LEDGER.unit == CASH)
    # Positions are found first, or SQLite would walk the club's whole ledger.
    queries = (
        cash.where(_LEDGER.position.in_(of_nights.where(_LEDGER.night.in_(batch))))
        for batch in in_batches(list(nights), MOST_KEYS_A_STATEMENT)
    )
    return [Posting._make(row) for query in queries for row in log.transaction.core.execute(query)]


def nights_changed_since(log: Read, position: int) -> set[str]:
    """Find the nights that were opened by a position and changed after it, without walking the log since then."""
    own = sa.select(events.c.position).where(events.c.club == _NIGHTS.club, events.c.stream == _NIGHTS.id)
    latest = own.order_by(events.c.version.desc()).limit(1).scalar_subquery()
    touched = sa.select(_NIGHTS.id).where(_NIGHTS.club == log.club, _NIGHTS.opened_at <= position, latest > position)
    return {
        night
        for night in log.transaction.core.scalars(touched).all()
        if any(event.position > position for event in NIGHT_CHANGED.among(log.mentioning(night, [NIGHT_CHANGED.name])))
    }
