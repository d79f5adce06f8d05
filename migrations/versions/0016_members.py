"""Make room for the club's terms for members and for careers, and find a player's results night by night."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _create("proj_member_terms", ["id"], dispute_days=INTEGER, ratings=INTEGER, rated_after=INTEGER)
    _create("career_marks", ["id"], version=INTEGER, size=INTEGER)
    lists = dict.fromkeys(("counts", "partners", "places", "people"), TEXT)
    _create("career_tables", ["night", "table_id"], game=TEXT, date=TEXT, version=INTEGER, **lists)
    _create("career_totals", ["player", "game"], tables=INTEGER, wins=INTEGER, counts=TEXT)
    met = dict.fromkeys(("together", "won_together", "against", "ahead", "behind"), INTEGER)
    _create("career_meetings", ["player", "game", "other"], **met)
    rated = dict.fromkeys(("tables", "mu", "sigma", "opponents", "margin"), INTEGER)
    _create("career_dates", ["player", "game", "date"], **rated)
    for table in ("career_tables", "career_dates"):
        op.create_index(f"{table}_game_date", table, ["club", "game", "date"])
    op.drop_index("proj_results_player", "proj_results")
    op.create_index("proj_results_player_night", "proj_results", ["club", "player", "night"])


def _create(table: str, key: list[str], **others: sa.types.TypeEngine[Any]) -> None:
    op.create_table(
        table,
        *(sa.Column(name, TEXT, primary_key=True) for name in ("club", *key)),
        *(sa.Column(name, kind, nullable=False) for name, kind in others.items()),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
