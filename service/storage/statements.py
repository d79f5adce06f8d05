"""Core statements that are compiled once and run on the driver's cursor.

Building and dispatching a statement costs several times what SQLite takes to run these.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.compiler import SQLCompiler

from service.storage.schema import RowTable


class Statement:
    """Its arguments are the `bindparam`s without a value, in their order in the SQL."""

    def __init__(self, core: sa.ClauseElement) -> None:
        self._core = core
        self._sql: dict[str, str] = {}

    def sql(self, dialect: sa.Dialect) -> str:
        if dialect.name not in self._sql:
            compiled = self._core.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            self._sql[dialect.name] = compiled.string
        return self._sql[dialect.name]


def given(column: sa.Column[Any]) -> sa.ColumnElement[bool]:
    return column == sa.bindparam(f"given_{column.name}")


def _keyed(rows: RowTable) -> Iterable[sa.ColumnElement[bool]]:
    return map(given, rows.table.primary_key.columns)


@cache
def select_by_key(rows: RowTable) -> Statement:
    return Statement(sa.select(*rows.fields).where(*_keyed(rows)))


@cache
def select_matching(rows: RowTable, equal: Sequence[str], null: Sequence[str]) -> Statement:
    """Select by fields' values. It is unordered, since ORDER BY on the key would make SQLite use a worse index."""
    columns = rows.table.c
    matching = [given(columns[name]) for name in ("club", *equal)] + [columns[name].is_(None) for name in null]
    return Statement(sa.select(*rows.fields).where(*matching))


@cache
def select_among(columns: tuple[sa.Column[Any], ...], count: int) -> Statement:
    """Select the rows whose first column is among `count` values."""
    keys = [sa.bindparam(f"key_{number}", type_=columns[0].type) for number in range(count)]
    return Statement(sa.select(*columns).where(given(columns[0].table.c.club), columns[0].in_(keys)))


@cache
def select_between(rows: RowTable) -> Statement:
    """Select the rows whose key's first field is from a start up to a stop."""
    within = rows.fields[0] >= sa.bindparam("start"), rows.fields[0] < sa.bindparam("stop")
    return Statement(sa.select(*rows.fields).where(given(rows.table.c.club), *within))


@cache
def select_page(rows: RowTable, size: int, *, is_first: bool) -> Statement:
    """Select a page in the order of the key. Any page but the first also takes the key that it follows."""
    key = rows.fields[: rows.key_size]
    later = [] if is_first else [sa.tuple_(*key) > sa.tuple_(*(sa.bindparam(f"after_{part.name}") for part in key))]
    query = sa.select(*rows.fields).where(given(rows.table.c.club), *later).order_by(*key)
    return Statement(query.limit(sa.literal_column(str(size))).offset(sa.literal_column("0")))


@cache
def delete_by_key(rows: RowTable) -> Statement:
    return Statement(sa.delete(rows.table).where(*_keyed(rows)))


@cache
def insert(rows: RowTable) -> Statement:
    return Statement(sa.insert(rows.table))


@cache
def upsert(rows: RowTable, dialect: str) -> Statement:
    adding = sqlite.insert(rows.table) if dialect == "sqlite" else postgresql.insert(rows.table)
    key = list(rows.table.primary_key.columns)
    changes = {column.name: adding.excluded[column.name] for column in rows.fields[rows.key_size :]}
    return Statement(
        adding.on_conflict_do_update(index_elements=key, set_=changes) if changes else adding.on_conflict_do_nothing()
    )
