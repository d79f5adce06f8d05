"""Which version of each projection a club's rows were filled at."""

from collections import defaultdict

import sqlalchemy as sa

from events.catalogue import LAYOUTS
from service.storage import statements
from service.storage.database import Database, Transaction
from service.storage.migrating import newer_database
from service.storage.schema import ROW_TABLES, clubs
from service.storage.side_tables import ProjectionVersion
from service.storage.statements import Statement

CURRENT = {layout.table: layout.version for layout in LAYOUTS.values()}

_ROWS = ROW_TABLES[ProjectionVersion]
_OF_EVERY_CLUB = Statement(
    sa.select(clubs.c.name, clubs.c.id, *_ROWS.fields).outerjoin_from(
        clubs, _ROWS.table, _ROWS.table.c.club == clubs.c.id
    )
)


def record_current_versions(transaction: Transaction, club: str) -> None:
    """Note that a club's projections are up to date. Call it in the transaction that makes them so."""
    rows = [(club, projection, version) for projection, version in CURRENT.items()]
    transaction.run_many(statements.upsert(_ROWS, transaction.dialect.name), rows)


def outdated_clubs(database: Database) -> dict[str, str]:
    """Return the ids, by name, of the clubs that have a projection which is older than this release's, or unfilled.

    Refuses a database in which any projection is newer.
    """
    with database.reading() as transaction:
        found = transaction.rows(_OF_EVERY_CLUB)
    filled: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for name, club, projection, version in found:
        if projection in CURRENT and version > CURRENT[projection]:
            raise newer_database()
        filled[name, club][projection] = version
    return {name: club for (name, club), versions in sorted(filled.items()) if not CURRENT.items() <= versions.items()}
