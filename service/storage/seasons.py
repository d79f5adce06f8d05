"""Queries of standings and seasons that go beyond a key."""

import sqlalchemy as sa

from events.nights.projections import Night
from events.standings.projections import Result, Season
from service.storage.read import Read
from service.storage.schema import PROJECTIONS
from service.storage.statements import Statement, given

_NIGHTS = PROJECTIONS[Night]
_BETWEEN = Statement(
    sa.select(*_NIGHTS.fields).where(
        given(_NIGHTS.table.c.club),
        _NIGHTS.table.c.date >= sa.bindparam("first"),
        _NIGHTS.table.c.date <= sa.bindparam("last"),
        _NIGHTS.table.c.cancelled_at.is_(None),
    )
)
_RESULTS = PROJECTIONS[Result]


def _results_by(field: str) -> Statement:
    """Select the results of the tables that an index names. Asked directly, SQLite would walk all the club's."""
    own, indexed = _RESULTS.table.c, _RESULTS.table.alias().c
    tables = sa.select(indexed.table_id).where(
        indexed.club == sa.bindparam("of"), indexed[field] == sa.bindparam("value")
    )
    return Statement(sa.select(*_RESULTS.fields).where(given(own.club), own.table_id.in_(tables)))


_AT_NIGHT, _WITH_PLAYER = _results_by("night"), _results_by("player")


def results_at(log: Read, night: str) -> list[Result]:
    return sorted(map(_RESULTS.decode, log.transaction.rows(_AT_NIGHT, log.club, log.club, night)))


def results_of(log: Read, player: str) -> list[Result]:
    found = map(_RESULTS.decode, log.transaction.rows(_WITH_PLAYER, log.club, log.club, player))
    return [result for result in found if result.player == player]


def nights_of_season(log: Read, season: Season) -> list[Night]:
    return [night for night in nights_between(log, season.starts, season.ends) if season.takes(night.date)]


def nights_between(log: Read, first: str, last: str) -> list[Night]:
    """List the nights between two dates, both included, in order. Cancelled ones are left out."""
    nights = map(_NIGHTS.decode, log.transaction.rows(_BETWEEN, log.club, first, last))
    return sorted(nights, key=lambda night: (night.date, night.id))
