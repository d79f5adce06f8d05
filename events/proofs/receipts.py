"""What a receipt states.

The events behind a result hold cards and other players' money. So a receipt discloses an event of its own, which
repeats one player's figures and nothing else, and which the audit compares with the log.
"""

from events.books.projections import Reversal, player_account
from events.log.envelope import AnyEvent
from events.log.projection import Facts, Rows, existing
from events.nights.projections import Night
from events.standings.projections import Result
from events.wording import Json


def result_statement(facts: Facts | Rows, player: str, table: str) -> Json | None:
    result = facts.get(Result, table, player)
    if result is None:
        return None
    figures = {name: getattr(result, name) for name in ("game", "place", "table_size", "chips", "points")}
    return {"player": player, "table": table, "date": existing(facts, Night, result.night).date, **figures}


def entry_statement(facts: Facts | Rows, player: str, entry: AnyEvent | None) -> Json | None:
    """`amounts` are what the entry did to the player's own balances."""
    amounts: dict[str, int] = {}
    for account, unit, amount in entry.data.get("postings", ()) if entry else ():
        if account == player_account(player):
            amounts[unit] = amounts.get(unit, 0) + amount
    if not (entry and amounts):
        return None
    return {
        "player": player,
        "entry": entry.position,
        "kind": entry.data["kind"],
        "recorded": entry.recorded,
        "amounts": amounts,
        "reversed": facts.get(Reversal, entry.position) is not None,
    }
