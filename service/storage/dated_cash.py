"""Queries of cash by date. Each reads only the nights and entries between its dates."""

import sqlalchemy as sa

from events.books.dating import DatedEntry, NightSum
from events.nights.projections import Night
from service.storage.read import Read
from service.storage.schema import PROJECTIONS
from service.storage.statements import Statement, given

_NIGHTS, _SUMS, _ENTRIES = PROJECTIONS[Night].table.c, PROJECTIONS[NightSum], PROJECTIONS[DatedEntry]
_FIRST, _LAST = sa.bindparam("first", type_=sa.Text), sa.bindparam("last", type_=sa.Text)
_NIGHT_SUMS = Statement(
    sa.select(_NIGHTS.date, *_SUMS.fields).where(
        given(_NIGHTS.club),
        _NIGHTS.date.between(_FIRST, _LAST),
        _SUMS.table.c.club == _NIGHTS.club,
        _SUMS.table.c.night == _NIGHTS.id,
    )
)
_DATED_ENTRIES = Statement(
    sa.select(*_ENTRIES.fields).where(given(_ENTRIES.table.c.club), _ENTRIES.table.c.date.between(_FIRST, _LAST))
)
# Adding 0 keeps SQLite from walking the whole table by position to find the least.
_FIRST_POSITIONS = [
    Statement(sa.select(sa.func.min(at + sa.literal_column("0"))).where(given(rows.club), rows.date >= _FIRST))
    for rows, at in ((_NIGHTS, _NIGHTS.opened_at), (_ENTRIES.table.c, _ENTRIES.table.c.position))
]


def first_position_since(log: Read, date: str) -> int:
    """Find the first position at which the books can have an entry of this date or a later one."""
    found = (log.transaction.rows(statement, log.club, date)[0][0] for statement in _FIRST_POSITIONS)
    return min(filter(None, found), default=log.size)


def night_sums(log: Read, first: str, last: str) -> list[tuple[str, NightSum]]:
    """List the sums of the nights between two dates, each with its date. Cancelled nights can hold cash too."""
    return [(date, NightSum._make(row)) for date, *row in log.transaction.rows(_NIGHT_SUMS, log.club, first, last)]


def dated_entries(log: Read, first: str, last: str) -> list[DatedEntry]:
    return sorted(map(DatedEntry._make, log.transaction.rows(_DATED_ENTRIES, log.club, first, last)))
