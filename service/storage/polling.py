"""Counters that rise whenever something happens at a table or a night. Each is one indexed statement."""

import sqlalchemy as sa

from events.disputes.projections import Dispute
from events.nights.clock import Clock
from events.nights.projections import Night
from events.tables.projections import TableRow
from service.storage.read import Read
from service.storage.schema import PROJECTIONS, events
from service.storage.statements import Statement, given

_TABLES, _DISPUTES, _NIGHTS, _CLOCKS = (PROJECTIONS[kind].table for kind in (TableRow, Dispute, Night, Clock))


def _version(rows: sa.Table) -> sa.ScalarSelect[int]:
    """Select the latest version of each row's stream."""
    own_events = (events.c.club == rows.c.club, events.c.stream == rows.c.id)
    return sa.select(sa.func.max(events.c.version)).where(*own_events).correlate(rows).scalar_subquery()


def _versions(rows: sa.Table, column: str, parent: sa.Table) -> sa.ScalarSelect[int]:
    belonging = (rows.c.club == parent.c.club, rows.c[column] == parent.c.id)
    return (
        sa.select(sa.func.sum(_version(rows))).select_from(rows).where(*belonging).correlate(parent).scalar_subquery()
    )


def _counters(rows: sa.Table, *parts: sa.ScalarSelect[int]) -> Statement:
    return Statement(sa.select(_version(rows), *parts).select_from(rows).where(given(rows.c.club), given(rows.c.id)))


_OWN_CLOCK = (_CLOCKS.c.club == _TABLES.c.club, _CLOCKS.c.night == _TABLES.c.night)
_IS_TIMED = sa.select(sa.func.count(_CLOCKS.c.night)).where(*_OWN_CLOCK, _CLOCKS.c.is_stopped == sa.literal_column("0"))
_AT_TABLE = _counters(_TABLES, _versions(_DISPUTES, "table_id", _TABLES), _IS_TIMED.scalar_subquery())
_AT_NIGHT = _counters(_NIGHTS, _versions(_TABLES, "night", _NIGHTS), _versions(_DISPUTES, "night", _NIGHTS))


def table_counters(log: Read, table_id: str) -> list[int]:
    """Count a table's events, those of its disputes, and its unstopped clocks. Empty if there is no such table."""
    return _read(log, _AT_TABLE, table_id)


def night_counters(log: Read, night_id: str) -> list[int]:
    """Count the events of a night, its tables and their disputes. Empty if there is no such night."""
    return _read(log, _AT_NIGHT, night_id)


def _read(log: Read, statement: Statement, key: str) -> list[int]:
    found = log.transaction.rows(statement, log.club, key) if key.isprintable() else []
    return [int(count or 0) for row in found for count in row]
