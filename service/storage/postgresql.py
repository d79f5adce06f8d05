"""How a connection to PostgreSQL is made."""

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from events.refusal import Unreadable


def postgresql_engine(address: str) -> sa.Engine:
    try:
        url = sa.make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise Unreadable("database_url", "The database address must look like postgresql://user:password@host/name.")
    try:
        return sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            poolclass=sa.NullPool,
            isolation_level="AUTOCOMMIT",
            paramstyle="format",
            connect_args={"connect_timeout": 10},
        )
    except ImportError:
        raise Unreadable(
            "no_driver", "PostgreSQL needs its driver: install Cardnight with the `postgres` extra."
        ) from None
