"""Copying a whole database, of either kind, into one SQLite file and back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from migrations import guards
from service.storage.database import Database, Transaction
from service.storage.migrating import revision, upgrade
from service.storage.private_files import PARTIAL
from service.storage.read import BATCH


def copy_out(source: Transaction, target: Path) -> None:
    """Fill an empty file with what the transaction sees, in the schema that it has, however old."""
    if source.dialect.name == "sqlite":
        with closing(sqlite3.connect(target)) as copy:
            copy.execute("PRAGMA synchronous=OFF")
            source.cursor.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        return
    with TemporaryDirectory(PARTIAL, ".", target.parent) as folder:
        # A database brings companion files, which go with this folder.
        filled = Path(folder, "copy.db")
        filled.touch(mode=0o600)
        _copy_rows(source, filled)
        filled.replace(target)


def _copy_rows(source: Transaction, target: Path) -> None:
    with closing(Database(target)) as database, database.writing() as filling:
        upgrade(filling, revision(source) or "base")
        for table, columns in _tables(filling):
            with source.cursor.connection.cursor("snapshot") as rows:
                rows.itersize = BATCH
                order = "ORDER BY club, position" if table == '"events"' else ""
                rows.execute(f"SELECT {', '.join(columns)} FROM {table} {order}")
                filling.cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)


def give_up_durability(database: Database) -> None:
    """Switch off the journal file and syncing. Only for a throwaway SQLite database with one connection."""
    with database.maintaining() as connection:
        for pragma in ("journal_mode=MEMORY", "synchronous=OFF", "secure_delete=OFF", "cache_size=-16000"):
            connection.cursor.execute(f"PRAGMA {pragma}").fetchall()


def keep_writers_out(transaction: Transaction) -> None:
    """Block every writer until this PostgreSQL transaction ends, by locking the heads that they all start at."""
    transaction.cursor.execute("LOCK TABLE heads IN EXCLUSIVE MODE")


def copy_in(source: Transaction, target: Transaction) -> None:
    """Replace everything in one step, so that a running server sees the old clubs or the new.

    The source is SQLite. The target is a PostgreSQL transaction, or a SQLite connection outside any.
    """
    if target.dialect.name == "sqlite":
        source.cursor.connection.backup(target.cursor.connection)
        target.cursor.execute("PRAGMA journal_mode=WAL").fetchall()
        return
    for name in guards.POSTGRESQL_OPERATIONS:
        target.cursor.execute(f"DROP TRIGGER IF EXISTS {name} ON events")
    for table, columns in _tables(target):
        target.cursor.execute(f"DELETE FROM {table}")
        with target.cursor.copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
            for row in source.cursor.execute(f"SELECT {', '.join(columns)} FROM {table}"):
                copy.write_row(row)
    for statement in guards.statements("postgresql"):
        target.cursor.execute(statement)


def _tables(transaction: Transaction) -> Iterator[tuple[str, list[str]]]:
    """Yield each table's name with its columns' names, all quoted."""
    schema, quote = sa.inspect(transaction.core), transaction.dialect.identifier_preparer.quote_identifier
    for table in schema.get_table_names():
        if table != "alembic_version":
            yield quote(table), [quote(column["name"]) for column in schema.get_columns(table)]
