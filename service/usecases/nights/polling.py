"""Whether anything has happened since a page last looked. Phones ask each second, so it reads only counters."""

from typing import NamedTuple, TypedDict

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


class PadNews(NamedTuple):
    mark: str  # changes with what the pad shows
    is_timed: bool  # whether the round clock may be on show


@query(*STAFF, SCORER)
def poll_table(context: Context, log: Read, table_id: str, since: int | None = None) -> Poll:
    """Tell whether a table's version differs from `since`. Disputes leave it alone, so they have their own counter."""
    version, disputes, _ = _counters_of(context, log, table_id)
    return {"version": version, "changed": version != since, "disputes": disputes}


@query(*STAFF, SCORER)
def poll_pad(context: Context, log: Read, table_id: str) -> PadNews:
    version, disputes, clocks = _counters_of(context, log, table_id)
    return PadNews(f"{version}.{disputes}", bool(clocks))


def _counters_of(context: Context, log: Read, table_id: str) -> list[int]:
    context.caller.must_reach_table(table_id)
    counters = table_counters(log, table_id)
    if not counters:
        raise unknown_table(table_id)
    return counters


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
