"""Make room for the count of cards that a table's phones were refused."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "proj_card_refusals",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("night", TEXT, primary_key=True),
        sa.Column("table_id", TEXT, primary_key=True),
        sa.Column("round", INTEGER, primary_key=True, autoincrement=False),
        sa.Column("tried", TEXT, nullable=False),
        sa.Column("cleared", INTEGER, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
