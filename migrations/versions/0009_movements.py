"""Make room for a night's movement, the marks on its lines, and its tables' calls."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "proj_movements",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "night")),
        *(sa.Column(field, TEXT, nullable=False) for field in ("kind", "rounds", "away")),
        *(
            sa.Column(field, INTEGER, nullable=False)
            for field in ("boards_per_round", "copies", "last_round", "shows_scores")
        ),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_table_calls",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "night")),
        sa.Column("physical_number", INTEGER, primary_key=True, autoincrement=False),
        sa.Column("recorded", TEXT, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_line_marks",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "night")),
        sa.Column("board", INTEGER, primary_key=True, autoincrement=False),
        *(sa.Column(field, TEXT, primary_key=True) for field in ("ns", "ew")),
        sa.Column("mark", TEXT, nullable=False),
        sa.Column("rival", TEXT),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
