"""What erasing a person needs of the database."""

from collections.abc import Collection, Iterator

import sqlalchemy as sa

from events.batches import in_batches
from events.catalogue import decode
from events.log.envelope import AnyEvent
from service.storage.append import Write
from service.storage.database import Database
from service.storage.read import Read
from service.storage.schema import ROW_TABLES, events
from service.storage.side_tables import Retry, Text

_TEXTS, _RETRIES = ROW_TABLES[Text].table, ROW_TABLES[Retry].table
_STRIDE = 500


def texts_with_events(log: Read) -> Iterator[tuple[str, str, AnyEvent]]:
    """Yield every digest and text, with the event that it belongs to."""
    record = sa.select(events.c.record).where(events.c.club == _TEXTS.c.club, events.c.position == _TEXTS.c.position)
    query = sa.select(_TEXTS.c.digest, _TEXTS.c.text, record.scalar_subquery()).where(_TEXTS.c.club == log.club)
    query, after = query.order_by(_TEXTS.c.digest).limit(_STRIDE), ""
    while batch := log.transaction.core.execute(query.where(_TEXTS.c.digest > after)).all():
        yield from ((digest, text, decode(stored)) for digest, text, stored in batch)
        after = batch[-1][0]


def forget_fingerprints(log: Write, commands: Collection[int]) -> None:
    """Clear the stored hashes of these commands' requests, since one could confirm a guess at an erased name."""
    clearing = sa.update(_RETRIES).values(fingerprint=None).where(_RETRIES.c.club == log.club)
    for batch in in_batches(sorted(commands), _STRIDE):
        log.transaction.core.execute(clearing.where(_RETRIES.c.command.in_(batch)))


def scrub(database: Database) -> bool:
    """Remove what deleted rows leave behind. False if a long read kept SQLite's write-ahead log from being emptied."""
    with database.maintaining() as connection:
        if database.dialect == "postgresql":
            # The planner's statistics quote values too.
            connection.cursor.execute("VACUUM (ANALYZE) texts, retries, accounts")
            return True
        # Secure delete zeroes a row, but not the copies that earlier page splits left in unused space.
        connection.cursor.execute("VACUUM")
        [(is_busy, _, _)] = connection.cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        return not is_busy
