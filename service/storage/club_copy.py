"""A throwaway SQLite copy of one club, made without holding up its writers."""

from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from service.storage.database import Database
from service.storage.migrating import migrate
from service.storage.read import BATCH
from service.storage.schema import clubs, metadata
from service.storage.snapshots import copy_out, give_up_durability
from service.storage.statements import Statement


def copy_club(database: Database, club: str, target: Path) -> None:
    """Make a database that holds a club as it now stands. From SQLite it is quickest to take the other clubs too."""
    with database.reading() as source:
        if database.dialect == "sqlite":
            copy_out(source, target)
            return
        with closing(Database(target)) as copy:
            migrate(copy)
            give_up_durability(copy)
            with copy.writing() as filling:
                for table in metadata.sorted_tables:
                    owner = table.c.id if table is clubs else table.c.club
                    query = sa.select(table).where(owner == club).order_by(*table.primary_key)
                    insert = Statement(sa.insert(table))
                    for rows in source.core.execute(query.execution_options(yield_per=BATCH)).partitions():
                        filling.run_many(insert, rows)
