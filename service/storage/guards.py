"""Whether a database still refuses changes to the log."""

import sqlalchemy as sa

from migrations import guards
from service.storage.database import Transaction

_SQLITE_TRIGGERS = sa.text("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
_POSTGRESQL_TRIGGERS = sa.text(
    "SELECT tgname, pg_get_triggerdef(t.oid) FROM pg_trigger t JOIN pg_proc p ON p.oid = tgfoid"
    " WHERE tgrelid = to_regclass('events') AND tgenabled = 'A' AND tgqual IS NULL AND prosrc = :body"
)


def missing_guards(transaction: Transaction) -> list[str]:
    """Name the triggers that are gone, switched off or rewritten."""
    if transaction.dialect.name == "sqlite":
        found = {name: sql for name, sql in transaction.core.execute(_SQLITE_TRIGGERS)}  # noqa: C416
        return [name for name, sql in guards.SQLITE.items() if found.get(name) != sql]
    rows = transaction.core.execute(_POSTGRESQL_TRIGGERS, {"body": guards.POSTGRESQL_BODY}).all()
    return [
        name
        for name, operation in guards.POSTGRESQL_OPERATIONS.items()
        if not any(row[0] == name and f"BEFORE {operation} ON" in row[1] for row in rows)
    ]


def put_guards_back(transaction: Transaction) -> None:
    """Make the missing triggers again. Only on SQLite, which is what a backup is."""
    for name in missing_guards(transaction):
        transaction.cursor.execute(f"DROP TRIGGER IF EXISTS {name}")
        transaction.cursor.execute(guards.SQLITE[name])
