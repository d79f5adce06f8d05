"""Make room for a night's physical tables and its round clock."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    # SQLite cannot add a required column, and the rows are filled again from the log anyway.
    op.drop_table("proj_table_places")
    op.create_table(
        "proj_table_places",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("table_id", TEXT, primary_key=True),
        sa.Column("night", TEXT, nullable=False),
        *(sa.Column(name, INTEGER, nullable=False) for name in ("number", "round", "physical_number")),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_physical_tables",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("night", TEXT, primary_key=True),
        sa.Column("number", INTEGER, primary_key=True, autoincrement=False),
        sa.Column("games", TEXT, nullable=False),
        sa.Column("round", INTEGER, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_clocks",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("night", TEXT, primary_key=True),
        *(sa.Column(name, INTEGER, nullable=False) for name in ("round", "seconds", "warning_seconds", "left_ms")),
        sa.Column("running_since", TEXT),
        sa.Column("extra_seconds", TEXT, nullable=False),
        sa.Column("is_stopped", INTEGER, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
