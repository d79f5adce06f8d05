"""What a physical table's phone may no longer do to an earlier game there, now that other people hold it."""

from events.refusal import Refusal
from events.tables.table import Table
from service.storage.read import Read
from service.usecases.callers import Caller


def has_left_behind(caller: Caller, table: Table) -> bool:
    """Tell whether a game is over, and a later one has opened at the caller's physical table."""
    return table.id in caller.earlier_tables and table.play.finished


def must_not_undo_earlier_game(caller: Caller, log: Read, table: Table) -> None:
    """Refuse once the next game has an entry. Until then, a phone may be sending what waited in its queue."""
    if has_left_behind(caller, table) and (
        table.id != caller.earlier_tables[-1] or log.version(caller.table or "") > 1
    ):
        raise Refusal(
            "earlier_game", "The next game has begun at this table, so only the director can change this one."
        )
