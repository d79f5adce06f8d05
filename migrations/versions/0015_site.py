"""Make room for members who appear by initials, and for the replays of the results site."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for table, key in (("proj_initials", "player"), ("proj_chosen_replays", "table_id")):
        op.create_table(
            table,
            sa.Column("club", TEXT, primary_key=True),
            sa.Column(key, TEXT, primary_key=True),
            sa.Column("position", INTEGER, nullable=False),
            sqlite_strict=True,
            sqlite_with_rowid=False,
        )
