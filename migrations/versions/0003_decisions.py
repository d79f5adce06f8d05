"""Make room for the projections that decisions rest on. They are filled when the database is opened."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _create_openings()
    _make_room_for_rankings()
    op.add_column("proj_nights", sa.Column("cancelled_at", INTEGER))
    op.add_column("proj_publications", sa.Column("withdrawn_at", INTEGER))


def _make_room_for_rankings() -> None:
    """Let results say what their points measure, and note which duplicate rankings count."""
    op.add_column("proj_results", sa.Column("scale", TEXT, nullable=False, server_default="points"))
    op.add_column("proj_entered", sa.Column("scale", TEXT, nullable=False, server_default="points"))
    op.add_column("proj_entered", sa.Column("replaced", TEXT))
    op.add_column("proj_entered", sa.Column("in_pairs", INTEGER, nullable=False, server_default="0"))
    op.drop_table("proj_standings")
    op.drop_table("proj_duplicate_nights")
    _create_rows("proj_standings", ("game", "player", "scale"), (), ("tables", "wins", "margin", "chips", "points"))
    _create_rows("proj_duplicate_nights", ("night",), ("method",), ("version", "fields", "is_posted"))
    _create_rows("proj_counted_rankings", ("night",), ("results",), ("counts",))
    _create_rows("proj_duplicate_tables", ("night", "table_id"), (), ("is_from_file",))


def _create_rows(name: str, key: tuple[str, ...], texts: tuple[str, ...], integers: tuple[str, ...]) -> None:
    op.create_table(
        name,
        *(sa.Column(field, TEXT, primary_key=True) for field in ("club", *key)),
        *(sa.Column(field, TEXT, nullable=False) for field in texts),
        *(sa.Column(field, INTEGER, nullable=False) for field in integers),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )


def _create_openings() -> None:
    """Make the tables from which a night's opening cash and chips are read."""
    moves = {"position": INTEGER, "is_night": INTEGER, "date": TEXT, "cash": INTEGER, "chips": INTEGER}
    periods = {"within": TEXT, "period": TEXT, "cash": INTEGER, "chips": INTEGER}
    decisions = {"night": TEXT, "subject": TEXT, "date": TEXT, "opened_at": INTEGER, "position": INTEGER}
    for name, key_size, types, index in (
        ("proj_till_moves", 1, moves, ("is_night", "date", "position")),
        ("proj_till_periods", 2, periods, ()),
        ("proj_till_decisions", 2, decisions | {"stated": INTEGER}, ("subject", "date", "opened_at")),
    ):
        columns: list[sa.Column[Any]] = [
            sa.Column(column, column_type, primary_key=place <= key_size, nullable=False, autoincrement=False)
            for place, (column, column_type) in enumerate({"club": TEXT, **types}.items())
        ]
        op.create_table(name, *columns, sqlite_strict=True, sqlite_with_rowid=bool(index))
        if index:
            op.create_index("_".join((name, *index)), name, ["club", *index])
