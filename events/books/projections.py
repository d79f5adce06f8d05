"""The double-entry books.

Chips move in two ways only: by the outcome of a table's event, and by any event whose data has `postings`.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from events.log.envelope import Event
from events.log.projection import Rows, folds, projection

CHIPS, CASH = "chips", "cash"
POT = "pot"
# The club's own accounts.
BANK, CASH_BOX, FEES, FINES, PRIZES, OVER_SHORT = "bank", "cash-box", "fees", "fines", "prizes", "over-short"
FLOAT = "float"  # what the club has put into its cash box and chip case, less what it has taken out
OPENING, WRITE_OFFS, CARRIED = "opening", "write-offs", "carried"
LOOSE = "loose"  # chips that a count found in play without saying whose they are
PLAYER_PREFIX, POT_PREFIX = "player:", "pot:"

ENTRY, COUNTED = "books.entry", "books.counted"


@projection("proj_ledger", key_size=2, indexes=[("account", "unit", "position"), ("night", "position")], journal=True)
class Posting(NamedTuple):
    position: int
    line: int
    account: str
    unit: str
    amount: int
    kind: str
    night: str | None
    table_id: str | None
    action: str | None
    balance: int  # of the account after this line, so that a past balance is one look-up


@projection("proj_balances", key_size=2)
class Balance(NamedTuple):
    account: str
    unit: str
    balance: int


@projection("proj_reversals")
class Reversal(NamedTuple):
    entry: int
    reversed_at: int


def books_stream(night: str | None) -> str:
    """Each night's entries and counts have a stream of their own, and those of no night share one."""
    return f"books:{night}" if night else "books"


def player_account(player: str) -> str:
    return PLAYER_PREFIX + player


def pot_account(table_id: str) -> str:
    return POT_PREFIX + table_id


def owner(account: str) -> str | None:
    """The player whose account this is, if it is a player's."""
    return account.removeprefix(PLAYER_PREFIX) if account.startswith(PLAYER_PREFIX) else None


def post(
    rows: Rows,
    position: int,
    postings: Iterable[Sequence[Any]],
    kind: str,
    night: str | None,
    table_id: str | None = None,
    action: str | None = None,
) -> None:
    """Book one transaction, given as (account, unit, amount) lines."""
    for line, (account, unit, amount) in enumerate(postings):
        before = rows.get(Balance, account, unit)
        balance = amount + (before.balance if before else 0)
        rows.put(Posting(position, line, account, unit, amount, kind, night, table_id, action, balance))
        if balance:
            rows.put(Balance(account, unit, balance))
        else:
            rows.delete(Balance, account, unit)


@folds(ENTRY)
def note_reversal(rows: Rows, event: Event) -> None:
    if "reverses" in event.data:
        rows.put(Reversal(event.data["reverses"], event.position))


def imbalance(data: dict[str, Any]) -> dict[str, int]:
    """By how much, in each unit, an event's data fails to sum to zero."""
    totals: dict[str, int] = {}
    if "postings" not in data and "outcome" not in data:
        return totals
    for _, unit, amount in data.get("postings", ()):
        totals[unit] = totals.get(unit, 0) + amount
    if chips := data.get("outcome", {}).get("chips"):
        totals[CHIPS] = totals.get(CHIPS, 0) + sum(chips.values())
    return {unit: total for unit, total in totals.items() if total} if totals else totals
