"""Record the version at which each of a club's projections was filled."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# The clubs that exist already have these filled, at version 1.
FIRST_PROJECTIONS = (
    "proj_actors",
    "proj_attendance",
    "proj_balances",
    "proj_boards",
    "proj_club_settings",
    "proj_disputes",
    "proj_duplicate_nights",
    "proj_entered",
    "proj_imports",
    "proj_keys",
    "proj_ledger",
    "proj_night_progress",
    "proj_nights",
    "proj_pairs",
    "proj_pass_expiries",
    "proj_players",
    "proj_publications",
    "proj_ranked_tables",
    "proj_results",
    "proj_reversals",
    "proj_seasons",
    "proj_seatings",
    "proj_standings",
    "proj_table_places",
    "proj_tables",
)


def upgrade() -> None:
    op.create_table(
        "projection_versions",
        sa.Column("club", TEXT, primary_key=True),
        sa.Column("projection", TEXT, primary_key=True),
        sa.Column("version", INTEGER, nullable=False),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    for projection in FIRST_PROJECTIONS:
        op.execute(f"INSERT INTO projection_versions SELECT id, '{projection}', 1 FROM clubs")
