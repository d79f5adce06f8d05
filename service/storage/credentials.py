"""What lets a caller in. None of it is in the log, an archive or a projection, so damage there locks nobody out."""

from typing import NamedTuple

import orjson
import sqlalchemy as sa

from events.access.projections import TOKEN, PassExpiry
from events.nights.projections import PhysicalTable, TablePlace
from service.storage.append import Write
from service.storage.database import Transaction
from service.storage.schema import ROW_TABLES, clubs, primary
from service.storage.statements import Statement, given


@primary("credentials", indexes=[("actor",), ("purpose",)])
class Credential(NamedTuple):
    """A token of any kind, stored as its digest."""

    digest: str
    actor: str
    roles: list[str]
    player: str | None = None
    table_id: str | None = None
    purpose: str = TOKEN
    issued: str | None = None
    expires: str | None = None


@primary("accounts", indexes=[("login_key",)])
class User(NamedTuple):
    id: str
    login: str
    login_key: str
    password_hash: str
    roles: list[str]
    player: str | None
    disabled: bool


@primary("table_passes", indexes=[("pin",)])
class TablePass(NamedTuple):
    """Kept in clear, since a table's card can be printed again. It is worth nothing once its night has closed."""

    table_id: str  # the first game at its physical table
    night: str
    pin: str
    secret: str
    issued_at: int  # a position


@primary("attempts")
class Attempts(NamedTuple):
    """Wrong passwords or PINs, counted in the database so that every node sees them."""

    key: str
    failures: int
    until: str


class Presented(NamedTuple):
    """What a token stands for."""

    club: str
    credential: Credential
    pass_issued_at: int | None  # for a table's token: the position of its pass,
    night_closed_at: int | None  # and of its night's latest closing
    games: list[str]  # at its physical table, in order


def _presented() -> Statement:
    credentials, passes, expiries = (ROW_TABLES[kind].table for kind in (Credential, TablePass, PassExpiry))
    places, physical = ROW_TABLES[TablePlace].table.c, ROW_TABLES[PhysicalTable].table.c
    stands_at = (physical.night == places.night) & (physical.number == places.physical_number)
    joined = (
        clubs.join(credentials, credentials.c.club == clubs.c.id)
        .outerjoin(passes, (passes.c.club == clubs.c.id) & (passes.c.table_id == credentials.c.table_id))
        .outerjoin(expiries, (expiries.c.club == clubs.c.id) & (expiries.c.night == passes.c.night))
        .outerjoin(ROW_TABLES[TablePlace].table, (places.club == clubs.c.id) & (places.table_id == passes.c.table_id))
        .outerjoin(ROW_TABLES[PhysicalTable].table, (physical.club == clubs.c.id) & stands_at)
    )
    query = sa.select(
        clubs.c.id, passes.c.issued_at, expiries.c.position, physical.games, *ROW_TABLES[Credential].fields
    )
    return Statement(query.select_from(joined).where(given(clubs.c.name), given(credentials.c.digest)))


_PRESENTED = _presented()


def presented(transaction: Transaction, club_name: str, digest: str) -> Presented | None:
    """Look up a token by its digest. It takes one statement, since every request does it."""
    found = club_name.isprintable() and transaction.rows(_PRESENTED, club_name, digest)
    if not found:
        return None
    club, issued_at, closed_at, games, *values = found[0]
    return Presented(club, ROW_TABLES[Credential].decode(values), issued_at, closed_at, orjson.loads(games or "[]"))


def forget_old_attempts(log: Write) -> None:
    attempts = ROW_TABLES[Attempts].table
    log.transaction.core.execute(sa.delete(attempts).where(attempts.c.club == log.club, attempts.c.until <= log.now))
