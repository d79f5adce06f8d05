"""Make room for a duplicate night's fouled boards, penalties and minimum share of boards."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "proj_duplicate_adjustments",
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", "night")),
        *(sa.Column(field, TEXT, nullable=False) for field in ("fouled", "penalties")),
        sa.Column("minimum_share", INTEGER, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
