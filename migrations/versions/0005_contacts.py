"""Make room for contact details, and for finding namesakes. All of it is filled when the database is opened."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for name, key, columns in (
        ("proj_contacts", "player", [sa.Column(field, TEXT) for field in ("number", "email", "phone")]),
        ("proj_last_serials", "id", [sa.Column("serial", INTEGER, nullable=False)]),
    ):
        keys = [sa.Column(field, TEXT, primary_key=True) for field in ("club", key)]
        op.create_table(name, *keys, *columns, sqlite_strict=True, sqlite_with_rowid=name == "proj_contacts")
    op.add_column("proj_players", sa.Column("serial", INTEGER, nullable=False, server_default="0"))
    op.add_column("texts", sa.Column("search_code", INTEGER))
    for table, column in (("proj_contacts", "number"), ("proj_players", "name"), ("texts", "search_code")):
        op.create_index(f"{table}_{column}", table, ["club", column])
