"""Let the bank's pages be drawn without reading every line, entry and match."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "proj_bank_links",
        sa.Column("club", TEXT, primary_key=True),
        *(sa.Column(field, INTEGER, primary_key=True, autoincrement=False) for field in ("position", "other")),
        sqlite_strict=True,
    )
    op.create_table(
        "proj_bank_unsettled",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("position", INTEGER, primary_key=True, autoincrement=False),
        sqlite_strict=True,
    )
    for field in ("statement", "date"):
        op.create_index(f"proj_bank_lines_{field}", "proj_bank_lines", ["club", field])
