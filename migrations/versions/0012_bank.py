"""Make room for the bank's statements, their lines and their matches."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "proj_bank_statements",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "id")),
        sa.Column("position", INTEGER, nullable=False),
        *(sa.Column(field, TEXT, nullable=False) for field in ("first", "last")),
        sa.Column("closing", INTEGER),
        sa.Column("known", TEXT, nullable=False),
        sa.Column("shape", TEXT),
        sa.Column("is_withdrawn", INTEGER, nullable=False),
        sqlite_strict=True,
    )
    op.create_table(
        "proj_bank_lines",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("position", INTEGER, primary_key=True, autoincrement=False),
        *(sa.Column(field, TEXT, nullable=False) for field in ("statement", "date")),
        sa.Column("amount", INTEGER, nullable=False),
        sa.Column("balance", INTEGER),
        sa.Column("text", TEXT),
        sqlite_strict=True,
    )
    op.create_table(
        "proj_bank_matches",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("position", INTEGER, primary_key=True, autoincrement=False),
        *(sa.Column(field, TEXT, nullable=False) for field in ("lines", "entries")),
        sqlite_strict=True,
    )
