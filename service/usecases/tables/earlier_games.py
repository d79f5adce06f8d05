"""What a physical table's phone may no longer do to an earlier game there, now that other people hold it."""

from events.refusal import Refusal
from events.tables.table import Table
from events.wording import say
from service.storage.read import Read
from service.usecases.callers import Caller
from service.usecases.context import Context
from service.usecases.doubts import Doubt, Warned, heed


def has_left_behind(caller: Caller, table: Table) -> bool:
    """Tell whether a game is over, and a later one has opened at the caller's physical table."""
    return table.id in caller.earlier_tables and table.play.finished


def heed_earlier_game(context: Context, log: Read, table: Table) -> Warned:
    """Stop a page from undoing a game once the next has an entry, and warn a program, whose token was its own.

    Until that entry, a phone may be sending what waited in its queue.
    """
    caller = context.caller
    if not has_left_behind(caller, table) or (
        table.id == caller.earlier_tables[-1] and log.version(caller.table or "") < 2
    ):
        return Warned()
    if context.confirmed is not None:
        raise Refusal(
            "earlier_game", "The next game has begun at this table, so only the director can change this one."
        )
    return heed(context, [Doubt("earlier_game", say("The next game has begun at this table."))])
