"""How a connection to SQLite is made."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa

BUSY_SECONDS = 30
# FULL, since NORMAL can lose commits when the power fails. Secure delete leaves no trace of an erased name.
SQLITE_PRAGMAS = ("synchronous=FULL", "secure_delete=ON")


def sqlite_engine(path: Path) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        for pragma in SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    return sa.create_engine("sqlite://", creator=connect, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT")
