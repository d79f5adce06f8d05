"""Freshly folded rows that do not fit in memory. They wait in a nameless file, which goes when the process does."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from service.failures import database_failure
from service.storage.schema import Values
from service.storage.statements import Statement, given

Entry = tuple[Any, int]  # a row, or None once it is deleted, and the position of the last event that wrote it

_rows = sa.Table(
    "spill",
    sa.MetaData(),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("entry", sa.LargeBinary),
    sa.Column("is_taken", sa.Boolean),
    sqlite_with_rowid=False,
)
_KEYED = given(_rows.c.kind), given(_rows.c.key)
_DIALECT = sqlite.dialect()
_PUT = Statement(sa.insert(_rows).prefix_with("OR REPLACE"))
_GET = Statement(sa.select(_rows.c.entry).where(*_KEYED))
_TAKE = Statement(sa.update(_rows).values(is_taken=sa.true()).where(*_KEYED).returning(_rows.c.entry))
_LEFT = Statement(sa.select(_rows.c.entry).where(given(_rows.c.kind), sa.not_(_rows.c.is_taken)))


class SpillFile:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.is_used = False

    def put(self, kind: type[Any], entries: Mapping[Values, Entry]) -> None:
        if not self.is_used:
            self._connection.execute(str(sa.schema.CreateTable(_rows).compile(dialect=_DIALECT)))
            self.is_used = True
        packed = (
            (kind.__name__, repr(key), marshal.dumps((key, row and tuple(row), position)), False)
            for key, (row, position) in entries.items()
        )
        self._connection.executemany(_PUT.sql(_DIALECT), packed)

    def get(self, kind: type[Any], key: Values) -> Entry | None:
        return dict(self._entries(_GET, kind, repr(key))).get(key)

    def take(self, kind: type[Any], keys: Iterable[Values]) -> dict[Values, Entry]:
        """Return the entries that are here for these keys. `get` still finds them afterwards, and `left` does not."""
        return dict(found for key in keys for found in self._entries(_TAKE, kind, repr(key)))

    def left(self, kind: type[Any]) -> Iterator[tuple[Values, Entry]]:
        return self._entries(_LEFT, kind)

    def _entries(self, statement: Statement, kind: type[Any], *key: str) -> Iterator[tuple[Values, Entry]]:
        for (packed,) in self._connection.execute(statement.sql(_DIALECT), (kind.__name__, *key)):
            found, values, position = marshal.loads(packed)
            yield found, (values and kind._make(values), position)


@contextmanager
def open_spill_file() -> Iterator[SpillFile]:
    with closing(sqlite3.connect("")) as connection:
        try:
            yield SpillFile(connection)
        except sqlite3.Error as error:
            raise database_failure(error) from error
