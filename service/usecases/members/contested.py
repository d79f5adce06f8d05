"""A member's tables with a recent dispute or ruling. They are listed apart, since a void table has no result."""

import datetime
from collections.abc import Iterator
from heapq import merge

from events.disputes.events import DISPUTE_RAISED
from events.history.projections import place_of
from events.log.envelope import AnyEvent
from events.roster.players import merged_ids
from events.tables.events import TABLE_RULED
from service.storage.history import mentions_before
from service.storage.read import Read
from service.usecases.callers import PLAYER
from service.usecases.context import Context, query
from service.usecases.tables.replies import TableHeading
from service.usecases.tables.stepping import heading_of

RECENT = datetime.timedelta(days=30)


@query(PLAYER)
def contested_tables(context: Context, log: Read) -> list[TableHeading]:
    """List the caller's finished tables that have lately had a dispute or a ruling, the latest first."""
    own = set(merged_ids(log, context.caller.player or ""))
    tables = (place_of(log, event).table for event in _contests_since(log, context.installation.clock() - RECENT))
    found = (table.id for table in tables if table and not table.is_in_play and not own.isdisjoint(table.players))
    return [heading_of(log, table) for table in dict.fromkeys(found)]


def _contests_since(log: Read, since: datetime.datetime) -> Iterator[AnyEvent]:
    listed = (mentions_before(log, kind.name, log.size) for kind in (DISPUTE_RAISED, TABLE_RULED))
    for event in filter(None, map(log.event, merge(*listed, reverse=True))):
        if datetime.datetime.fromisoformat(event.recorded) < since:
            return
        if not event.data.get("call"):
            yield event
