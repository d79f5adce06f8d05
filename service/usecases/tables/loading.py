"""Loading a table, as it stands or as it stood. To show one, pass it to `view_table`."""

from events.refusal import NotFound
from events.roster.players import current_id
from events.tables.table import Table, fold_table
from service.storage.read import Read
from service.usecases.context import Context


def load_table(context: Context, log: Read, table_id: str) -> Table:
    context.caller.must_reach_table(table_id)
    return context.installation.tables.load(log, table_id)


def as_it_stood(log: Read, table: Table, position: int) -> Table:
    events = log.stream(table.id, position)
    if not events:
        raise NotFound("not_yet_open", "This table was not yet open at position {position}.", position=position)
    return table if len(events) == table.version else fold_table(events)


def own_seat(context: Context, log: Read, table: Table) -> str | None:
    """Return the id under which the caller sits at this table. It may since have been merged into another."""
    if context.caller.player is None:
        return None
    person = current_id(log, context.caller.player)
    return next((player for player in table.play.tally.chips if current_id(log, player) == person), None)
