"""Make room for the prizes of competitions, a season's weekday, and templates of nights."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("proj_seasons", sa.Column("weekday", INTEGER))
    op.create_table(
        "proj_competition_prizes",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("competition", TEXT, primary_key=True),
        sa.Column("entries", TEXT, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proj_night_templates",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("id", TEXT, primary_key=True),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("weekday", INTEGER),
        sa.Column("settings", TEXT, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
