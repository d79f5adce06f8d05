"""Make room for the index from which the history of a night or a player is read."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "proj_mentions",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("position", INTEGER, primary_key=True),
        sa.Column("subject", TEXT, primary_key=True),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_index("proj_mentions_subject_position", "proj_mentions", ["club", "subject", "position"])
