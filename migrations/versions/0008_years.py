"""Make room for the club's own categories and subscriptions, and for reading cash by date."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "proj_categories",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "id")),
        *(sa.Column(field, TEXT, nullable=False) for field in ("kind", "name")),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_subscriptions",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "id")),
        *(sa.Column(field, TEXT, nullable=False) for field in ("name", "first", "last")),
        sa.Column("amount", INTEGER, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_subscribers",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "subscription", "player")),
        sa.Column("amount", INTEGER),
        sa.Column("since", TEXT),
        sa.Column("set_at", INTEGER, nullable=False),
        sa.Column("charge", INTEGER),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_night_sums",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "night", "account")),
        sa.Column("amount", INTEGER, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_dated_entries",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("position", INTEGER, primary_key=True, autoincrement=False),
        sa.Column("date", TEXT, nullable=False),
        sa.Column("happened_at", INTEGER),
        sqlite_strict=True,
    )
    op.create_index("proj_dated_entries_date_position", "proj_dated_entries", ["club", "date", "position"])
