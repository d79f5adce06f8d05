"""Changing a database behind the product's back."""

import json
from contextlib import contextmanager

import sqlalchemy as sa

from events.log.canonical import canonical_bytes
from migrations import guards


def sql(installation, statement, **values):
    with installation.database.writing() as transaction:
        result = transaction.core.execute(sa.text(statement), values)
        return result.all() if result.returns_rows else None


def drop_guards(installation):
    if installation.database.dialect == "sqlite":
        for name in guards.SQLITE:
            sql(installation, f"DROP TRIGGER {name}")
    else:
        for name in guards.POSTGRESQL_OPERATIONS:
            sql(installation, f"DROP TRIGGER {name} ON events")


def tamper(installation, statement, **values):
    """Change the log, and put its guards back."""
    drop_guards(installation)
    sql(installation, statement, **values)
    for guard in guards.statements(installation.database.dialect):
        sql(installation, guard)


def stored_record(installation, position):
    [(record,)] = sql(installation, "SELECT record FROM events WHERE position = :at", at=position)
    return bytes(record)


def replace_record(installation, position, record):
    tamper(installation, "UPDATE events SET record = :new WHERE position = :at", new=record, at=position)


@contextmanager
def forging(installation, position):
    """Gives an event's data, and stores whatever is made of it."""
    event = json.loads(stored_record(installation, position))
    yield event["data"]
    replace_record(installation, position, canonical_bytes(event))


def stored_bytes(installation, *tables):
    """Every value in these tables, whole. The `repr` of a row leaves out the middle of a long one."""
    values = (value for table in tables for row in sql(installation, f"SELECT * FROM {table}") for value in row)
    return b"\n".join(
        bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode() for value in values
    )
