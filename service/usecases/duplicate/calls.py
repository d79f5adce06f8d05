"""Calling the director to a table of a movement."""

from events.duplicate.evening import table_key
from events.duplicate.evening_projections import TableCall
from events.duplicate.events import DIRECTOR_CALLED, DirectorCalled
from service.storage.append import Write
from service.usecases.callers import DIRECTOR, SCORER
from service.usecases.context import Context, command
from service.usecases.duplicate.evenings import open_evening, sittings_at
from service.usecases.replies import Appended


@command(DIRECTOR, SCORER)
def call_director(context: Context, log: Write, night_id: str, table: int, waiting: bool = True) -> Appended:
    """Call the director, or end the call. Calling again, while nobody has come, is the same call."""
    context.caller.must_reach_table(table_key(night_id, table))
    sittings_at(open_evening(log, night_id), table)
    if waiting != (log.get(TableCall, night_id, table) is not None):
        log.append(night_id, DIRECTOR_CALLED, DirectorCalled(physical_number=table, waiting=waiting), is_routine=True)
    return {"position": log.size - 1}
