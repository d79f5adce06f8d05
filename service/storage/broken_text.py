"""Reading text that one changed byte has left invalid."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from operator import methodcaller

from service.storage.database import Transaction


@contextmanager
def reading_broken_text(transaction: Transaction) -> Iterator[None]:
    """Read invalid UTF-8 as replacement characters, so that a check can see the row.

    SQLite stores any bytes as text, and its driver would otherwise fail the whole query.
    """
    connection = transaction.cursor.connection
    if not isinstance(connection, sqlite3.Connection):
        yield
        return
    strict, connection.text_factory = connection.text_factory, methodcaller("decode", "utf-8", "replace")
    try:
        yield
    finally:
        connection.text_factory = strict
