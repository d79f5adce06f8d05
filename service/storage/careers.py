"""Careers: the stored statistics and ratings.

They take the games' rules and the order of dates, so no fold can write them. `service/usecases/members/careers.py`
brings them up to date when they are asked for. Deleting them loses nothing.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from events.history.projections import Mention
from service.storage.database import Transaction
from service.storage.read import Read
from service.storage.schema import ROW_TABLES, primary
from service.storage.statements import Statement, given


@primary("career_marks")
class CareerMark(NamedTuple):
    id: str
    version: int  # of the code that worked the rows out
    size: int  # how many of the log's events they take in


@primary("career_tables", key_size=2, indexes=[("game", "date")])
class CareerTable(NamedTuple):
    """What one table, or one entered result, adds to its players' careers. Only `people` follows merges."""

    night: str
    table_id: str
    game: str
    date: str
    version: int  # of the table that was counted
    counts: dict[str, dict[str, int]]
    partners: list[list[str]]
    places: dict[str, int]  # empty if a duplicate ranking stands in for the table
    people: dict[str, str]  # whom each player now counts as; blank seats are left out


@primary("career_totals", key_size=2)
class CareerTotal(NamedTuple):
    player: str
    game: str
    tables: int
    wins: int
    counts: dict[str, int]


@primary("career_meetings", key_size=3)
class Meeting(NamedTuple):
    """The tables of one game that a player has shared with another."""

    player: str
    game: str
    other: str
    together: int = 0
    won_together: int = 0
    against: int = 0
    ahead: int = 0
    behind: int = 0


@primary("career_dates", key_size=3, indexes=[("game", "date")])
class CareerDate(NamedTuple):
    """How a player did at one game on one date, and their rating after it."""

    player: str
    game: str
    date: str
    tables: int  # up to and including this date
    mu: int
    sigma: int
    opponents: int
    margin: int  # opponents placed below, less opponents placed above


KINDS = (CareerMark, CareerTable, CareerTotal, Meeting, CareerDate)

_DATES, _MENTIONS = ROW_TABLES[CareerDate], ROW_TABLES[Mention].table.c
_LATEST_DATES = Statement(
    sa.select(*_DATES.fields)
    .where(*(given(_DATES.table.c[name]) for name in ("club", "player", "game")))
    .where(_DATES.table.c.date < sa.bindparam("before"))
    .order_by(_DATES.table.c.date.desc())
    .limit(sa.bindparam("most", type_=sa.Integer))
    .offset(sa.literal_column("0"))
)
_MENTIONED_SINCE = Statement(
    sa.select(_MENTIONS.position, _MENTIONS.subject).where(
        given(_MENTIONS.club), _MENTIONS.position >= sa.bindparam("start")
    )
)


def mentions_since(log: Read, start: int) -> list[Mention]:
    return list(map(Mention._make, log.transaction.rows(_MENTIONED_SINCE, log.club, start)))


def latest_dates(log: Read, player: str, game: str, most: int, before: str = "~") -> list[CareerDate]:
    """List the last dates on which a player played a game, the latest first."""
    return list(map(_DATES.decode, log.transaction.rows(_LATEST_DATES, log.club, player, game, before, most)))


def rows_since(log: Read, kind: type[CareerTable | CareerDate], game: str, date: str) -> list[Any]:
    """List the rows of a game from a date on."""
    rows = ROW_TABLES[kind]
    query = sa.select(*rows.fields).filter_by(club=log.club, game=game).where(rows.table.c.date >= date)
    return list(map(rows.decode, log.transaction.core.execute(query)))


def commonest_meetings(log: Read, player: str, game: str, field: str, most: int) -> list[Meeting]:
    """List those whom a player has most often been `together` with, or `against`."""
    rows = ROW_TABLES[Meeting]
    times = rows.table.c[field]
    query = sa.select(*rows.fields).filter_by(club=log.club, player=player, game=game).where(times > 0)
    found = log.transaction.core.execute(query.order_by(times.desc(), rows.table.c.other).limit(most))
    return list(map(rows.decode, found))


def stored_careers(log: Read) -> Iterator[tuple[Any, ...]]:
    for rows in map(ROW_TABLES.__getitem__, KINDS):
        yield from map(rows.decode, log.transaction.core.execute(sa.select(*rows.fields).filter_by(club=log.club)))


def drop_careers(transaction: Transaction, club: str) -> None:
    for kind in KINDS:
        transaction.core.execute(sa.delete(ROW_TABLES[kind].table).filter_by(club=club))
