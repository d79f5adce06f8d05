"""The triggers that keep the log append-only, as the latest migration leaves them.

The audit compares a database's triggers with these, and a restore makes them again. No migration imports this file.
"""

_MESSAGE = "The log is append-only."
_ABORT = f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"

SQLITE = {
    "events_no_update": f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {_ABORT}",
    "events_no_delete": f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {_ABORT}",
    # INSERT OR REPLACE deletes without firing a delete trigger, so every unique key is guarded here.
    "events_no_replace": (
        "CREATE TRIGGER events_no_replace BEFORE INSERT ON events"
        " WHEN EXISTS (SELECT 1 FROM events WHERE club = NEW.club AND position = NEW.position)"
        " OR EXISTS (SELECT 1 FROM events WHERE club = NEW.club AND stream = NEW.stream AND version = NEW.version)"
        f" OR EXISTS (SELECT 1 FROM events WHERE rowid = NEW.rowid) {_ABORT}"
    ),
}

POSTGRESQL_BODY = f"BEGIN RAISE EXCEPTION '{_MESSAGE}'; END"
POSTGRESQL_OPERATIONS = {"events_no_update": "UPDATE", "events_no_delete": "DELETE", "events_no_truncate": "TRUNCATE"}


def statements(dialect: str) -> list[str]:
    if dialect == "sqlite":
        return list(SQLITE.values())
    made = [f"CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $${POSTGRESQL_BODY}$$"]
    for name, operation in POSTGRESQL_OPERATIONS.items():
        made.append(
            f"CREATE TRIGGER {name} BEFORE {operation} ON events FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
        # Otherwise a session in replica mode would skip it.
        made.append(f"ALTER TABLE events ENABLE ALWAYS TRIGGER {name}")
    return made
