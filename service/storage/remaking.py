"""Making a damaged SQLite file anew from its rows.

REINDEX and VACUUM will not do: the first must walk the damaged index to free it, and the second copies it as it is.
"""

import sqlite3
from contextlib import closing
from operator import methodcaller
from pathlib import Path

import sqlalchemy as sa

from events.refusal import Refusal
from service.storage.database import Database, Transaction
from service.storage.migrating import must_be_known, upgrade
from service.storage.private_files import replacing
from service.storage.salvage import DamagedFile, noticing_damage
from service.storage.sqlite import SQLITE_PRAGMAS, connect

# Opening a database fills the projections again once their versions are gone.
_NOT_COPIED = ("proj_", "career_", "projection_versions", "alembic_version")
# The audit names any event or text that is lost. The other two only answer repeated requests and count wrong PINs.
_MAY_LOSE_ROWS = ("events", "texts", "retries", "attempts")


def remake(damaged: Path, target: Path) -> None:
    """Make a new database with the rows of a damaged one, but none of its indexes, triggers or projections.

    Whether the log came through whole is for the audit to say.
    """
    with closing(_open_damaged(damaged)) as source, closing(Database(target)) as database:
        source.execute("BEGIN")
        with database.writing() as filling:
            upgrade(filling, _revision(source))
            for table in sa.inspect(filling.core).get_table_names():
                if not (table.startswith(_NOT_COPIED) or _copy(source, filling, table) or table in _MAY_LOSE_ROWS):
                    raise _past_mending(table)
            ids, heads = (
                filling.cursor.execute(query).fetchall()
                for query in ("SELECT id FROM clubs ORDER BY 1", "SELECT club FROM heads ORDER BY 1")
            )
            if ids != heads:
                raise _past_mending("clubs")


def copy_over(sound: Path, damaged: Path, kept: Path) -> None:
    """Keep a copy of a damaged database, and give it a sound one's contents in one step. A server may have it open."""
    with noticing_damage(), closing(_open_damaged(damaged)) as live, closing(connect(sound)) as source:
        with replacing(kept) as partial, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
        source.backup(live)


def _open_damaged(path: Path) -> sqlite3.Connection:
    try:
        with noticing_damage():
            # With the first pragma, SQLite passes over any table or index whose definition is damaged.
            connection = connect(path, ("writable_schema=ON", *SQLITE_PRAGMAS))
    except DamagedFile:
        raise _past_mending("sqlite_schema") from None
    connection.text_factory = methodcaller("decode", "utf-8", "replace")
    return connection


def _revision(source: sqlite3.Connection) -> str:
    try:
        with noticing_damage():
            [(found,)] = source.execute("SELECT * FROM alembic_version NOT INDEXED").fetchall()
    except (DamagedFile, ValueError):
        raise _past_mending("alembic_version") from None
    must_be_known(found)
    return str(found)


def _copy(source: sqlite3.Connection, filling: Transaction, table: str) -> bool:
    """Copy the rows that can be read and stored, and say whether that was all of them."""
    width = len(filling.cursor.execute(f"SELECT * FROM [{table}] LIMIT 0").description)
    insert, is_whole = f"INSERT INTO [{table}] VALUES ({', '.join('?' * width)})", True
    try:
        with noticing_damage():
            for row in source.execute(f"SELECT * FROM [{table}] NOT INDEXED"):
                try:
                    filling.cursor.execute(insert, row)
                except sqlite3.IntegrityError:
                    is_whole = False
    except DamagedFile:
        return False
    return is_whole


def _past_mending(table: str) -> Refusal:
    return Refusal(
        "past_mending",
        "The table {table} cannot be read, and the log cannot replace it. Restore an earlier backup.",
        table=table,
    )
