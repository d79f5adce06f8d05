"""How a connection to PostgreSQL is made, directly or through a pooler such as PgBouncer."""

from typing import TYPE_CHECKING

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from events.refusal import Unreadable

if TYPE_CHECKING:
    from psycopg import Connection

LONGEST_IDLE_SECONDS = 20
PREPARE_AFTER_USES = 5

# Each end gives up on the other after 25 seconds without a sign of its machine. An address may set these itself.
_OUR_END = {
    "connect_timeout": "10",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
}
_DATABASES_END = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
    " SET tcp_user_timeout = 25000"
)


def postgresql_engine(address: str) -> sa.Engine:
    try:
        url = sa.make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise Unreadable("database_url", "The database address must look like postgresql://user:password@host/name.")
    try:
        engine = sa.create_engine(
            url.set(drivername="postgresql+psycopg", query={**_OUR_END, **url.query}),
            poolclass=sa.NullPool,
            isolation_level="AUTOCOMMIT",
            paramstyle="format",
            connect_args={"prepare_threshold": None},
        )
    except ImportError:
        raise Unreadable(
            "no_driver", "PostgreSQL needs its driver: install Cardnight with the `postgres` extra."
        ) from None
    sa.event.listen(engine, "connect", _set_up_session)
    return engine


def timeouts(lock_seconds: float, *, is_writing: bool) -> str:
    """Return the SQL that limits one transaction's waiting. Unlike a session's settings, it works through a pooler.

    A writer that falls silent is ended, which frees its club. A reader holds up no writer, so an audit may pause.
    """
    idle = f"; SET LOCAL idle_in_transaction_session_timeout = '{LONGEST_IDLE_SECONDS}s'" if is_writing else ""
    return f"; SET LOCAL lock_timeout = '{lock_seconds}s'{idle}"


def _set_up_session(connection: "Connection", _record: object) -> None:
    """Use prepared statements and settings only in a session of our own. A pooler lends another to each transaction.

    A pooler is known by its greeting, which has a made-up process id.
    """
    if connection.execute("SELECT pg_backend_pid()").fetchone() == (connection.info.backend_pid,):
        connection.prepare_threshold = PREPARE_AFTER_USES
        connection.execute(_DATABASES_END)
