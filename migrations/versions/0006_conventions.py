"""Make room for the convention that a duplicate night pins. It is filled when the database is opened."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    for name in ("convention", "rounding", "ties"):
        op.add_column("proj_duplicate_nights", sa.Column(name, TEXT, nullable=False, server_default=""))
