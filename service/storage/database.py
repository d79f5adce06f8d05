"""Connections and transactions, on SQLite and on PostgreSQL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from events.refusal import Unavailable
from service.failures import database_failure
from service.storage.idle_chore import IdleChore
from service.storage.postgresql import postgresql_engine, timeouts
from service.storage.sqlite import SqliteFile, fold_wal
from service.storage.statements import Statement
from service.storage.writers_lock import WritersLock

MOST_CONNECTIONS = 20

_BEGIN = {
    ("sqlite", False): "BEGIN",
    ("sqlite", True): "BEGIN IMMEDIATE",
    ("postgresql", False): "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    ("postgresql", True): "BEGIN ISOLATION LEVEL READ COMMITTED",
}


class Transaction:
    """One connection. `core` runs any statement; the other methods run compiled ones on the driver's cursor."""

    def __init__(self, connection: sa.Connection) -> None:
        self.core = connection
        self.dialect = connection.dialect
        self.cursor: Any = connection.connection.cursor()
        self._cursors: dict[Statement, Any] = {}

    def run(self, statement: Statement, *arguments: object) -> None:
        self._cursor_for(statement).execute(statement.sql(self.dialect), arguments)

    def rows(self, statement: Statement, *arguments: object) -> list[tuple[Any, ...]]:
        cursor = self._cursor_for(statement)
        found: list[tuple[Any, ...]] = cursor.execute(statement.sql(self.dialect), arguments).fetchall()
        return found

    def run_many(self, statement: Statement, arguments: Sequence[Iterable[object]]) -> None:
        if len(arguments) == 1:
            self.run(statement, *arguments[0])
        elif arguments:
            self._cursor_for(statement).executemany(statement.sql(self.dialect), arguments)

    def _cursor_for(self, statement: Statement) -> Any:
        """Keep a cursor for each statement, since psycopg looks up its converters whenever a cursor's changes."""
        if statement not in self._cursors:
            self._cursors[statement] = self.cursor.connection.cursor()
        return self._cursors[statement]


class _Slots:
    """A semaphore, several times cheaper than the one in `threading`."""

    def __init__(self, count: int) -> None:
        self._free: SimpleQueue[None] = SimpleQueue()
        for _ in range(count):
            self._free.put(None)

    def __enter__(self) -> None:
        self._free.get()

    def __exit__(self, *_exception: object) -> None:
        self._free.put(None)


class Database:
    """Transactions are begun by hand: the drivers' own would leave reads and DDL outside them."""

    def __init__(self, location: Path | str) -> None:
        self.path = location if isinstance(location, Path) else None
        self._file = SqliteFile(self.path) if self.path else None
        self._engine = self._file.engine() if self._file else postgresql_engine(str(location))
        self.dialect = self._engine.dialect.name
        self._writers = WritersLock(self.path) if self.path else None
        self._folding = IdleChore(self._fold_wal)
        # Connections are held rather than pooled, which saves a checkout on every command.
        self._idle: list[Transaction] = []
        self._slots = _Slots(MOST_CONNECTIONS)
        self._begin = {is_writing: _BEGIN[self.dialect, is_writing] for is_writing in (False, True)}
        self._driver_error: type[Exception] = self._engine.dialect.loaded_dbapi.Error

    def limit_waiting(self, seconds: float) -> None:
        """From now on, refuse a transaction that has waited so long for a lock. A server does; a command waits."""
        if self._writers:
            self._writers.wait_seconds = seconds
        else:
            for is_writing in self._begin:
                self._begin[is_writing] = _BEGIN[self.dialect, is_writing] + timeouts(seconds, is_writing=is_writing)

    def reading(self) -> AbstractContextManager[Transaction]:
        """Begin a transaction in which every statement sees the same snapshot."""
        return self._transaction(nullcontext(), self._begin[False])

    def writing(self, *, dry_run: bool = False) -> AbstractContextManager[Transaction]:
        """Begin a transaction that commits durably on leaving. An exception or a dry run stores nothing."""
        end = "ROLLBACK" if dry_run else "COMMIT"
        return self._transaction(self._writers or nullcontext(), self._begin[True], end, is_write=True)

    def maintaining(self) -> AbstractContextManager[Transaction]:
        """Give a connection outside any transaction, with other writers kept out, for the likes of VACUUM."""
        return self._transaction(self.sole_writer(), None)

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Keep SQLite's other writers out. PostgreSQL needs no such lock."""
        with self._writers or nullcontext():
            self.must_be_in_place()
            yield
            if self._file:
                self._folding.note_write()

    def must_be_in_place(self) -> None:
        """Refuse if SQLite's file has been moved, replaced or deleted since it was opened."""
        if self._file:
            self._file.must_be_in_place()

    def close(self) -> None:
        """Close the connections, and leave everything in SQLite's one file."""
        self._folding.finish()
        with suppress(IndexError):
            while True:
                self._idle.pop().core.close()
        if self._writers:
            self._writers.close()

    def _fold_wal(self) -> bool:
        """Fold the write-ahead log in, and return False if it is worth trying again.

        A moved file is folded too. After a failure the log still holds everything, and the next write brings a new try.
        """
        with suppress(Unavailable), self._transaction(self._writers or nullcontext(), None) as connection:
            return fold_wal(connection.cursor.connection)
        return True

    @contextmanager
    def _transaction(
        self, lock: AbstractContextManager[None], begin: str | None, end: str = "COMMIT", *, is_write: bool = False
    ) -> Iterator[Transaction]:
        try:
            with lock, self._slots:
                transaction = self._begun(begin or "")
                try:
                    yield transaction
                    if is_write:
                        self.must_be_in_place()  # as late as possible, since an import can take minutes
                    if begin:
                        transaction.cursor.execute(end)
                except BaseException:
                    self._abandon(transaction)
                    raise
                self._idle.append(transaction)
                if is_write and self._file:
                    self._folding.note_write()
        except (self._driver_error, DBAPIError) as error:
            raise database_failure(getattr(error, "orig", error)) from error

    def _begun(self, begin: str) -> Transaction:
        """Begin on an idle connection or a new one. An idle one that has outlived its server is skipped."""
        while True:
            try:
                transaction, is_new = self._idle.pop(), False
            except IndexError:
                transaction, is_new = Transaction(self._engine.connect()), True
            try:
                transaction.cursor.execute(begin)
            except self._driver_error:
                transaction.core.invalidate()
                if is_new:
                    raise
            else:
                return transaction

    def _abandon(self, transaction: Transaction) -> None:
        """Roll back, unless SQLite already has, as on a full disk. Keep the connection: no new one could open there."""
        try:
            if self.dialect != "sqlite" or transaction.cursor.connection.in_transaction:
                transaction.cursor.execute("ROLLBACK")
        except self._driver_error:
            transaction.core.invalidate()
        else:
            self._idle.append(transaction)
