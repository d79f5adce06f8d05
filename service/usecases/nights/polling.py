"""Whether anything has happened since a page last looked. Every phone asks each second, so no table is folded."""

from typing import TypedDict

from events.refusal import NotFound
from events.tables.table import unknown_table
from events.wording import quoted
from service.storage.polling import night_counters, table_counters
from service.storage.read import Read
from service.usecases.callers import SCORER, STAFF
from service.usecases.context import Context, query


class Poll(TypedDict):
    version: int
    changed: bool
    disputes: int


@query(*STAFF, SCORER)
def poll_table(context: Context, log: Read, table_id: str, since: int | None = None) -> Poll:
    """Tell whether a table's version differs from `since`. Disputes leave it alone, so they have their own counter."""
    context.caller.must_reach_table(table_id)
    counters = table_counters(log, table_id)
    if not counters:
        raise unknown_table(table_id)
    return {"version": counters[0], "changed": counters[0] != since, "disputes": counters[1]}


@query(*STAFF)
def poll_night(_context: Context, log: Read, night_id: str, since: int | None = None) -> Poll:
    counters = night_counters(log, night_id)
    if not counters:
        raise NotFound("unknown_night", "This club has no night {id}.", id=quoted(night_id))
    return {"version": sum(counters), "changed": sum(counters) != since, "disputes": counters[2]}


@query(*STAFF)
def poll_club(_context: Context, log: Read) -> int:
    """Return a number that rises with every event in the club."""
    return log.size
