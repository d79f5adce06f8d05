"""How a connection to SQLite is made, and whether its file is still where it was."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa

from events.refusal import Unavailable, Unreadable

BUSY_SECONDS = 30
OLDEST_VERSION = (3, 37, 0)  # the first with STRICT tables
SQLITE_PRAGMAS = (
    "synchronous=FULL",  # NORMAL can lose commits when the power fails
    "fullfsync=ON",  # on macOS a plain sync stops at the drive's cache; other systems ignore this and the next
    "checkpoint_fullfsync=ON",
    "secure_delete=ON",  # leaves no trace of an erased name
)


def connect(path: Path, pragmas: tuple[str, ...] = SQLITE_PRAGMAS) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
    except BaseException as error:
        connection.close()
        if isinstance(error, UnicodeDecodeError):  # SQLite's complaint quotes the damage, and the driver cannot read it
            raise sqlite3.DatabaseError("malformed database schema") from None
        raise
    return connection


def fold_wal(connection: sqlite3.Connection) -> bool:
    """Move the write-ahead log into the database's own file. False if a read in progress needs some of it.

    Call it with other writers kept out: before SQLite 3.51.3, a checkpoint beside a write can corrupt the file.
    """
    # Writers wait for this, so it must not wait for readers.
    connection.execute("PRAGMA busy_timeout=0")
    try:
        [(is_busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    finally:
        connection.execute(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000}")
    return not is_busy


class SqliteFile:
    """The file that was first opened under a path.

    SQLite goes on writing to it after it is moved or deleted, and the next start would not find those writes.
    """

    def __init__(self, path: Path) -> None:
        _must_be_recent_enough()
        self._path = path.absolute()
        self._opened: tuple[int, int] | None = None

    def engine(self) -> sa.Engine:
        return sa.create_engine("sqlite://", creator=self._connect, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT")

    def must_be_in_place(self) -> None:
        if self._opened and self._opened != self._identity():
            raise Unavailable(
                "database_moved",
                "Nothing can be saved: the data folder was moved, replaced or deleted while Cardnight was running."
                " Put it back, or restart Cardnight with the right folder.",
            )

    def _connect(self) -> sqlite3.Connection:
        # Otherwise SQLite would make an empty database, or open another one.
        self.must_be_in_place()
        connection = connect(self._path)
        self._opened = self._opened or self._identity()
        return connection

    def _identity(self) -> tuple[int, int] | None:
        try:
            found = self._path.stat()
        except OSError:
            return None
        return found.st_dev, found.st_ino


def _must_be_recent_enough() -> None:
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        raise Unreadable(
            "old_sqlite",
            "Cardnight needs SQLite {needed} or later, and this Python has {found}."
            " Install a Python that comes with a newer one, and then install Cardnight again.",
            needed=".".join(map(str, OLDEST_VERSION)),
            found=sqlite3.sqlite_version,
        )
