"""What a receipt states.

The events behind a result hold cards and other players' money. So a receipt discloses an event of its own, which
repeats one player's figures and nothing else, and which the audit compares with the log.
"""

from events.books.projections import Reversal, player_account
from events.log.envelope import AnyEvent
from events.log.event_type import Postings
from events.log.projection import Facts, Rows, existing
from events.nights.projections import Night
from events.proofs.events import EntryStatement, ResultStatement
from events.standings.projections import Result


def result_statement(facts: Facts | Rows, player: str, table: str) -> ResultStatement | None:
    """State a player's result at a table, or return None if they have none there."""
    result = facts.get(Result, table, player)
    if result is None:
        return None
    return ResultStatement(
        player=player,
        table=table,
        date=existing(facts, Night, result.night).date,
        game=result.game,
        place=result.place,
        table_size=result.table_size,
        chips=result.chips,
        points=result.points,
    )


def entry_statement(
    facts: Facts | Rows, player: str, entry: AnyEvent | None, postings: Postings | None
) -> EntryStatement | None:
    """State what a book entry did to a player's own balances, or return None if it did not touch them.

    `postings` are the entry's, as `catalogue.postings_of` gives them.
    """
    if entry is None or postings is None:
        return None
    amounts: dict[str, int] = {}
    for account, unit, amount in postings.lines:
        if account == player_account(player):
            amounts[unit] = amounts.get(unit, 0) + amount
    if not amounts:
        return None
    return EntryStatement(
        player=player,
        entry=entry.position,
        kind=postings.kind,
        recorded=entry.recorded,
        amounts=amounts,
        reversed=facts.get(Reversal, entry.position) is not None,
    )
