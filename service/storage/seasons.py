"""Queries of standings and seasons that go beyond a key."""

from collections.abc import Iterator

import sqlalchemy as sa

from events.log.projection import existing
from events.nights.projections import Night
from events.standings.projections import Result, Season
from service.storage.read import Read
from service.storage.schema import PROJECTIONS
from service.storage.statements import Statement, given

NIGHTS_A_STATEMENT = 20

_NIGHTS = PROJECTIONS[Night]
_BETWEEN = Statement(
    sa.select(*_NIGHTS.fields).where(
        given(_NIGHTS.table.c.club),
        _NIGHTS.table.c.date >= sa.bindparam("first"),
        _NIGHTS.table.c.date <= sa.bindparam("last"),
    )
)
_RESULTS = PROJECTIONS[Result]
# Asked directly for a night's results, SQLite would walk all the club's.
_INDEXED = _RESULTS.table.alias().c
_TABLES_AT_NIGHT = sa.select(_INDEXED.table_id).where(
    _INDEXED.club == sa.bindparam("of"), _INDEXED.night == sa.bindparam("night")
)
_AT_NIGHT = Statement(
    sa.select(*_RESULTS.fields).where(given(_RESULTS.table.c.club), _RESULTS.table.c.table_id.in_(_TABLES_AT_NIGHT))
)
_OF_PLAYER = given(_RESULTS.table.c.club), given(_RESULTS.table.c.player)
_NIGHTS_OF_PLAYER = Statement(sa.select(_RESULTS.table.c.night).where(*_OF_PLAYER))
_TABLES_OF_PLAYER = Statement(sa.select(_RESULTS.table.c.table_id).where(*_OF_PLAYER, given(_RESULTS.table.c.night)))
_NIGHT = _NIGHTS.table.c
_EARLIER_NIGHTS_OF_PLAYER = Statement(
    sa.select(_NIGHT.date, _NIGHT.id)
    .where(
        given(_NIGHT.club),
        sa.tuple_(_NIGHT.date, _NIGHT.id) < sa.tuple_(sa.bindparam("before_date"), sa.bindparam("before_id")),
        sa.select(_RESULTS.table.c.night)
        .where(
            _RESULTS.table.c.club == _NIGHT.club, given(_RESULTS.table.c.player), _RESULTS.table.c.night == _NIGHT.id
        )
        .exists(),
    )
    .order_by(_NIGHT.date.desc(), _NIGHT.id.desc())
    .limit(sa.literal_column(str(NIGHTS_A_STATEMENT)))
    .offset(sa.literal_column("0"))
)


def results_at(log: Read, night: str) -> list[Result]:
    return sorted(map(_RESULTS.decode, log.transaction.rows(_AT_NIGHT, log.club, log.club, night)))


def nights_with_results(log: Read, player: str) -> set[str]:
    return {night for (night,) in log.transaction.rows(_NIGHTS_OF_PLAYER, log.club, player)}


def latest_results(log: Read, player: str) -> Iterator[tuple[str, Result]]:
    """Yield a player's results with their dates, the latest night first, reading no more than is asked for."""
    before: tuple[str, ...] = "~", ""
    while nights := log.transaction.rows(_EARLIER_NIGHTS_OF_PLAYER, log.club, *before, player):
        for date, night in nights:
            for (table_id,) in log.transaction.rows(_TABLES_OF_PLAYER, log.club, player, night):
                yield date, existing(log, Result, table_id, player)
        if len(nights) < NIGHTS_A_STATEMENT:
            return
        before = nights[-1]


def nights_of_season(log: Read, season: Season) -> list[Night]:
    return [night for night in nights_between(log, season.starts, season.ends) if season.takes(night.date)]


def nights_between(log: Read, first: str, last: str, *, with_cancelled: bool = False) -> list[Night]:
    """List the nights between two dates, both included, in order."""
    nights = map(_NIGHTS.decode, log.transaction.rows(_BETWEEN, log.club, first, last))
    wanted = (night for night in nights if with_cancelled or night.cancelled_at is None)
    return sorted(wanted, key=lambda night: (night.date, night.id))
