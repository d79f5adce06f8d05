"""Looking into a SQLite file that may be damaged anywhere."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from events.log.merkle import HASH_BYTES, leaf_hash
from service.failures import database_failure
from service.storage.migrating import HEAD
from service.storage.schema import metadata
from service.storage.sqlite import connect

# Under these codes SQLite complains of what a file holds, and not of the disk or of a lock.
_DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG)
_EVENTS = "SELECT club, position, CAST(record AS BLOB), CAST(hashes AS BLOB) FROM events NOT INDEXED ORDER BY rowid"


class DamagedFile(Exception):
    """SQLite cannot read a part of a file. The message is its own."""


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Raise `DamagedFile` for an error that comes of a file's contents, and a refusal for any other of SQLite's."""
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGED:
            raise database_failure(error) from error
        raise DamagedFile(str(error)) from error
    except UnicodeDecodeError as error:
        raise DamagedFile("a name is not valid text") from error


def first_fault(path: Path) -> str | None:
    """Check a file's pages, indexes and columns, and return SQLite's words for the first fault, if there is one.

    It opens a connection of its own, since one that is in use would answer from its cache and not from the disk.
    """
    try:
        with noticing_damage(), closing(connect(path)) as connection:
            [(verdict,), *_] = connection.execute("PRAGMA integrity_check(1)").fetchall()
            if verdict != "ok":
                return str(verdict).splitlines()[-1]
            if connection.execute("SELECT * FROM alembic_version").fetchall() == [(HEAD,)]:
                for table in metadata.tables.values():
                    columns = ", ".join(f"[{name}]" for name in table.c.keys())  # noqa: SIM118 (iterating gives columns)
                    connection.execute(f"SELECT {columns} FROM [{table.name}] LIMIT 0")
    except DamagedFile as damage:
        return str(damage)
    return None


def first_bad_event(path: Path) -> tuple[str, int] | None:
    """Find the first damaged event's club name and position. None if all are sound, or the clubs cannot be read."""
    with closing(sqlite3.connect(path)) as connection:
        try:
            # Otherwise SQLite reads nothing at all of a file that is shorter than its header says.
            connection.execute("PRAGMA writable_schema=ON")
            heads = connection.execute("SELECT id, name, size FROM clubs JOIN heads ON club = id").fetchall()
        except (sqlite3.Error, ValueError):
            return None
        sound = {club: 0 for club, _, _ in heads}
        with suppress(sqlite3.Error, ValueError, TypeError):
            for club, position, record, hashes in connection.execute(_EVENTS):
                if sound.get(club) == position and hashes[:HASH_BYTES] == leaf_hash(record):
                    sound[club] += 1
    return next(((str(name), sound[club]) for club, name, size in heads if sound[club] != size), None)


def is_past_opening(path: Path) -> bool:
    """Say whether a file is too damaged to tell its revision. An empty one is not."""
    try:
        with noticing_damage(), closing(connect(path)) as connection:
            if connection.execute("SELECT count(*) FROM sqlite_master").fetchall() != [(0,)]:
                connection.execute("SELECT version_num FROM alembic_version").fetchall()
    except DamagedFile:
        return True
    return False


def set_aside(path: Path, target: Path) -> None:
    """Move a database with its write-ahead log, which would otherwise be played into the next one of that name."""
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).replace(target.with_name(target.name + suffix))
