"""Looking into a SQLite file that may be damaged anywhere."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from events.log.merkle import HASH_BYTES, leaf_hash

_RUINED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
_EVENTS = "SELECT club, position, CAST(record AS BLOB), CAST(hashes AS BLOB) FROM events NOT INDEXED ORDER BY rowid"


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
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("SELECT * FROM alembic_version").fetchall()
    except sqlite3.Error as error:
        return error.sqlite_errorcode in _RUINED
    return False


def set_aside(path: Path, target: Path) -> None:
    """Move a database with its write-ahead log, which would otherwise be played into the next one of that name."""
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).replace(target.with_name(target.name + suffix))
