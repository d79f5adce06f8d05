"""Loading a table, as it stands or as it stood. To show one, pass it to `view_table`."""

from events.refusal import Forbidden, NotFound
from events.roster.players import current_id
from events.tables.projections import TableRow
from events.tables.table import Table, fold_table
from service.storage.read import Read
from service.usecases.callers import PLAYER
from service.usecases.context import Context


def load_table(context: Context, log: Read, table_id: str) -> Table:
    if context.caller.has(PLAYER):
        _must_have_played(context, log, table_id)
    else:
        context.caller.must_reach_table(table_id)
    return context.installation.tables.load(log, table_id)


def _must_have_played(context: Context, log: Read, table_id: str) -> None:
    """Let a personal link reach its owner's tables once they are over."""
    row, person = log.get(TableRow, table_id), current_id(log, context.caller.player or "")
    if row is None or row.is_in_play or all(current_id(log, player) != person for player in row.players):
        raise Forbidden("other_table", "This link opens only its owner's tables, once they are finished.")


def as_it_stood(log: Read, table: Table, position: int) -> Table:
    events = log.stream(table.id, position)
    if not events:
        raise NotFound("not_yet_open", "This table was not yet open when entry {position} was made.", position=position)
    return table if len(events) == table.version else fold_table(events)


def own_seat(context: Context, log: Read, table: Table) -> str | None:
    """Return the id under which the caller sits at this table. It may since have been merged into another."""
    if context.caller.player is None:
        return None
    person = current_id(log, context.caller.player)
    return next((player for player in table.play.tally.chips if current_id(log, player) == person), None)
