"""The double-entry books.

Money moves in two ways only, and an event type declares each: as `table_chips`, or as `postings`.
"""

from typing import NamedTuple

from events.books.events import BookEntry, CategoryAdded
from events.log.envelope import Event
from events.log.event_type import Data, EventType, NoData, Postings
from events.log.projection import Rows, existing, projection

CHIPS, CASH = "chips", "cash"
POT = "pot"
# The club's own accounts.
BANK, CASH_BOX, FEES, FINES, PRIZES, OVER_SHORT = "bank", "cash-box", "fees", "fines", "prizes", "over-short"
CURRENT_ACCOUNT, SUBSCRIPTIONS = "current-account", "subscriptions"
FLOAT = "float"  # what the club has put into its cash box and chip case, less what it has taken out
OPENING, WRITE_OFFS, CARRIED = "opening", "write-offs", "carried"
LOOSE = "loose"  # chips that a count found in play without saying whose they are
PLAYER_PREFIX, POT_PREFIX = "player:", "pot:"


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


@projection("proj_competition_prizes")
class PrizeEntries(NamedTuple):
    competition: str  # or a season
    entries: list[int]  # positions; the last states the prizes


@projection("proj_categories")
class Category(NamedTuple):
    id: str
    kind: str
    name: str

    @property
    def account(self) -> str:
        return f"{self.kind}:{self.id}"


def player_account(player: str) -> str:
    return PLAYER_PREFIX + player


def pot_account(table_id: str) -> str:
    return POT_PREFIX + table_id


def owner(account: str) -> str | None:
    """Return the player whose account this is, or None if it is no player's."""
    return account.removeprefix(PLAYER_PREFIX) if account.startswith(PLAYER_PREFIX) else None


def post(rows: Rows, position: int, postings: Postings) -> None:
    """Book one transaction."""
    lines, kind, night, table_id, action = postings
    for line, (account, unit, amount) in enumerate(lines):
        before = rows.get(Balance, account, unit)
        balance = amount + (before.balance if before else 0)
        rows.put(Posting(position, line, account, unit, amount, kind, night, table_id, action, balance))
        if balance:
            rows.put(Balance(account, unit, balance))
        else:
            rows.delete(Balance, account, unit)


def note_reversal(rows: Rows, event: Event[BookEntry]) -> None:
    if "reverses" in event.data:
        rows.put(Reversal(event.data["reverses"], event.position))


def note_prizes(rows: Rows, event: Event[BookEntry]) -> None:
    if competition := event.data.get("competition"):
        before = rows.get(PrizeEntries, competition)
        rows.put(PrizeEntries(competition, [*(before.entries if before else ()), event.position]))


def add_category(rows: Rows, event: Event[CategoryAdded]) -> None:
    rows.put(Category(event.stream, event.data["kind"], event.texts["name"]))


def rename_category(rows: Rows, event: Event[NoData]) -> None:
    rows.put(existing(rows, Category, event.stream)._replace(name=event.texts["name"]))


def imbalance(event_type: EventType[Data], data: Data) -> dict[str, int]:
    """Return what an event's money sums to, for each unit in which that is not zero."""
    totals: dict[str, int] = {}
    if event_type.table_chips and (chips := event_type.table_chips(data)):
        totals[CHIPS] = sum(chips.values())
    if event_type.postings and (postings := event_type.postings(data)):
        for _, unit, amount in postings.lines:
            totals[unit] = totals.get(unit, 0) + amount
    return {unit: total for unit, total in totals.items() if total} if totals else totals
