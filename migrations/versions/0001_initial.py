"""Format 1: the log, what is stored beside it, and the first projections.

This migration is released. It imports nothing of Cardnight's, so that no later change can alter what it makes.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# Byte order on both databases, so that cursors and comparisons agree.
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _create_access()
    _create_books()
    _create_roster_and_nights()
    _create_seating()
    _create_duplicate()
    _create_log()
    _create_seasons()
    _create_tables()


def _create_access() -> None:
    club_table(
        "credentials",
        [text("digest")],
        text("actor"),
        text("roles"),
        text("player", null=True),
        text("table_id", null=True),
        text("purpose"),
        text("issued", null=True),
        text("expires", null=True),
        indexes=[("actor",), ("purpose",)],
    )
    club_table(
        "accounts",
        [text("id")],
        text("login"),
        text("login_key"),
        text("password_hash"),
        text("roles"),
        text("player", null=True),
        integer("disabled"),
        indexes=[("login_key",)],
    )
    club_table(
        "table_passes",
        [text("table_id")],
        text("night"),
        text("pin"),
        text("secret"),
        integer("issued_at"),
        indexes=[("pin",)],
    )
    club_table("attempts", [text("key")], integer("failures"), text("until"))
    club_table(
        "proj_actors",
        [text("id")],
        text("kind"),
        text("name", null=True),
        text("player", null=True),
        text("table_id", null=True),
    )
    club_table("proj_pass_expiries", [text("night")], integer("position"))


def _create_books() -> None:
    club_table(
        "proj_ledger",
        [integer("position"), integer("line")],
        text("account"),
        text("unit"),
        integer("amount"),
        text("kind"),
        *(text(name, null=True) for name in ("night", "table_id", "action")),
        integer("balance"),
        indexes=[("account", "unit", "position"), ("night", "position")],
    )
    club_table("proj_balances", [text("account"), text("unit")], integer("balance"))
    club_table("proj_reversals", [integer("entry")], integer("reversed_at"))


def _create_roster_and_nights() -> None:
    club_table(
        "proj_players",
        [text("id")],
        text("status"),
        text("name", null=True),
        text("former_names"),
        text("merged_into", null=True),
        text("absorbed"),
        text("former_statuses"),
        indexes=[("status", "id")],
    )
    club_table(
        "proj_club_settings",
        [text("id")],
        text("time_zone", null=True),
        text("currency", null=True),
        integer("minor_digits"),
        text("title", null=True),
    )
    club_table(
        "proj_nights",
        [text("id")],
        text("date"),
        text("name", null=True),
        integer("opened_at"),
        integer("closed_at", null=True),
        text("settings"),
        indexes=[("date", "id")],
    )
    club_table(
        "proj_attendance",
        [text("night"), text("player")],
        integer("arrived_at"),
        integer("left_at", null=True),
        integer("guest"),
        text("fee", null=True),
        integer("fee_entry", null=True),
        integer("last_round"),
        indexes=[("player",)],
    )


def _create_seating() -> None:
    club_table("proj_night_progress", [text("night")], integer("tables"), integer("round"))
    club_table("proj_table_places", [text("table_id")], text("night"), integer("number"), integer("round"))
    club_table(
        "proj_seatings",
        [text("id")],
        *map(text, ("night", "method", "seed", "tables", "sitting_out")),
        integer("changes"),
        integer("tables_before"),
        text("opened"),
        indexes=[("night",)],
        wide=True,
    )


def _create_duplicate() -> None:
    club_table(
        "proj_duplicate_nights", [text("night")], text("method"), integer("version"), integer("fields"), text("posted")
    )
    club_table(
        "proj_boards",
        [text("night"), integer("number")],
        text("dealer", null=True),
        text("vulnerable", null=True),
        text("hands"),
        integer("released"),
        text("lines"),
        wide=True,
    )
    club_table("proj_pairs", [text("night"), text("pair")], text("players"))
    club_table("proj_ranked_tables", [text("night"), text("table_id")])


def _create_log() -> None:
    op.create_table(
        "clubs",
        text("id"),
        text("name"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name", name="clubs_name"),
        sqlite_strict=True,
    )
    club_table("heads", [], integer("size"), binary("edge"), binary("next_key", null=True))
    club_table(
        "events",
        [integer("position")],
        text("stream"),
        integer("version"),
        text("type"),
        integer("command"),
        binary("record"),
        binary("hashes"),
        wide=True,
    )
    op.create_index("events_stream_version", "events", ["club", "stream", "version"], unique=True)
    if op.get_bind().dialect.name == "sqlite":
        _guard_log_on_sqlite()
    else:
        _guard_log_on_postgresql()
    club_table("texts", [text("digest")], integer("position"), binary("salt"), text("text"), wide=True)
    club_table("retries", [binary("key")], binary("fingerprint", null=True), integer("command"), binary("reply"))
    club_table("checkpoints", [integer("size")], text("note"), text("issued"), wide=True)
    club_table("proj_keys", [integer("position")], text("key"), text("reason"), text("recorded"))


def _create_seasons() -> None:
    club_table(
        "proj_seasons",
        [text("id")],
        text("name", null=True),
        *map(text, ("starts", "ends", "rules")),
        integer("version"),
    )
    club_table("proj_entered", [text("id")], *map(text, ("night", "game", "lines")), indexes=[("night",)], wide=True)
    club_table(
        "proj_publications",
        [text("night"), integer("version")],
        text("stream"),
        integer("position"),
        text("recorded"),
        text("note", null=True),
    )


def _create_tables() -> None:
    club_table(
        "proj_tables",
        [text("id")],
        text("night"),
        text("game"),
        integer("chip_value"),
        *map(text, ("players", "chips", "points")),
        text("places", null=True),
        text("ruled", null=True),
        indexes=[("night",)],
        wide=True,
    )
    club_table("proj_imports", [text("fingerprint")], text("table_id"))
    club_table(
        "proj_results",
        [text("table_id"), text("player")],
        text("night"),
        text("game"),
        *map(integer, ("place", "tied", "table_size", "chips", "points")),
        indexes=[("night",), ("player",)],
    )
    club_table(
        "proj_standings", [text("game"), text("player")], *map(integer, ("tables", "wins", "margin", "chips", "points"))
    )
    club_table(
        "proj_disputes",
        [text("id")],
        text("table_id"),
        text("night"),
        text("action", null=True),
        integer("is_call"),
        text("status"),
        integer("position"),
        indexes=[("night",), ("table_id",), ("status",)],
    )


def _guard_log_on_sqlite() -> None:
    abort = "BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END"
    op.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {abort}")
    op.execute(f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {abort}")
    # INSERT OR REPLACE deletes without firing a delete trigger, so every unique key is guarded here.
    op.execute(
        "CREATE TRIGGER events_no_replace BEFORE INSERT ON events"
        " WHEN EXISTS (SELECT 1 FROM events WHERE club = NEW.club AND position = NEW.position)"
        " OR EXISTS (SELECT 1 FROM events WHERE club = NEW.club AND stream = NEW.stream AND version = NEW.version)"
        f" OR EXISTS (SELECT 1 FROM events WHERE rowid = NEW.rowid) {abort}"
    )


def _guard_log_on_postgresql() -> None:
    body = "BEGIN RAISE EXCEPTION 'The log is append-only.'; END"
    op.execute(f"CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $${body}$$")
    for operation in ("UPDATE", "DELETE", "TRUNCATE"):
        name = f"events_no_{operation.lower()}"
        op.execute(
            f"CREATE TRIGGER {name} BEFORE {operation} ON events FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
        # Otherwise a session in replica mode would skip it.
        op.execute(f"ALTER TABLE events ENABLE ALWAYS TRIGGER {name}")


def text(name: str, *, null: bool = False) -> sa.Column[Any]:
    return sa.Column(name, TEXT, nullable=null)


def integer(name: str, *, null: bool = False) -> sa.Column[Any]:
    return sa.Column(name, INTEGER, nullable=null, autoincrement=False)


def binary(name: str, *, null: bool = False) -> sa.Column[Any]:
    return sa.Column(name, sa.LargeBinary(), nullable=null)


def club_table(
    name: str,
    key: Sequence[sa.Column[Any]],
    *columns: sa.Column[Any],
    indexes: Sequence[Sequence[str]] = (),
    wide: bool = False,
) -> None:
    """Create a table of one club's rows. The club leads every key and index, so that data can be sharded.

    SQLite keeps narrow rows in their key's own tree; `wide` ones would make that tree too deep. Rows with indexes
    stay out of it too, since SQLite would then walk all of a club's rows rather than use an index.
    """
    primary_key = sa.PrimaryKeyConstraint("club", *(column.name for column in key))
    with_rowid = wide or bool(indexes)
    op.create_table(name, text("club"), *key, *columns, primary_key, sqlite_strict=True, sqlite_with_rowid=with_rowid)
    for index in indexes:
        op.create_index("_".join((name, *index)), name, ["club", *index])
