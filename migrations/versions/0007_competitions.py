"""Make room for competitions, their entrants and their rounds."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

TEXT: sa.types.TypeEngine[Any] = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INTEGER: sa.types.TypeEngine[Any] = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("proj_seatings", sa.Column("competition", TEXT))
    op.add_column("proj_seatings", sa.Column("round", INTEGER))
    competition = {"nights": TEXT, "rules": TEXT, "cancelled": INTEGER, "settled_ties": TEXT}
    entry = {"players": TEXT, "first_round": INTEGER, "withdrawn": INTEGER, "substitutions": TEXT}
    round_ = {"stage": INTEGER} | dict.fromkeys(("night", "field", "present", "withdrawn", "tables"), TEXT)
    _create("proj_competitions", {"id": TEXT}, competition, "name", "plan")
    _create("proj_competition_nights", {"night": TEXT, "competition": TEXT}, {})
    _create("proj_entrants", {"competition": TEXT, "id": TEXT}, entry)
    _create("proj_competition_rounds", {"competition": TEXT, "number": INTEGER}, round_)


def _create(name: str, key: dict[str, Any], required: dict[str, Any], *optional_texts: str) -> None:
    op.create_table(
        name,
        *(
            sa.Column(field, kind, primary_key=True, autoincrement=False)
            for field, kind in {"club": TEXT, **key}.items()
        ),
        *(sa.Column(field, kind, nullable=False) for field, kind in required.items()),
        *(sa.Column(field, TEXT) for field in optional_texts),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
