"""Finding the positions of the events about something, latest first."""

from collections.abc import Iterator

import sqlalchemy as sa

from events.history.projections import Mention
from service.storage.read import Read
from service.storage.schema import ROW_TABLES, events
from service.storage.statements import Statement, given

MENTIONS_A_STATEMENT = 64

_MENTIONS = ROW_TABLES[Mention].table.c
_LATEST_MENTIONS = Statement(
    sa.select(_MENTIONS.position)
    .where(given(_MENTIONS.club), given(_MENTIONS.subject), _MENTIONS.position < sa.bindparam("before"))
    .order_by(_MENTIONS.position.desc())
    .limit(sa.literal_column(str(MENTIONS_A_STATEMENT)))
    .offset(sa.literal_column("0"))
)
# A condition or an order on the position would make SQLite walk the whole log instead of the stream.
_OF_STREAM = Statement(sa.select(events.c.position).where(given(events.c.club), given(events.c.stream)))


def mentions_before(log: Read, subject: str, before: int) -> Iterator[int]:
    """Yield the positions that are listed under an event type, a night or a player."""
    while True:
        found = [position for (position,) in log.transaction.rows(_LATEST_MENTIONS, log.club, subject, before)]
        yield from found
        if len(found) < MENTIONS_A_STATEMENT:
            return
        before = found[-1]


def stream_before(log: Read, stream: str, before: int) -> list[int]:
    found = log.transaction.rows(_OF_STREAM, log.club, stream)
    return sorted((position for (position,) in found if position < before), reverse=True)
