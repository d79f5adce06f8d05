"""The kinds of book entry, and what each one posts.

Cash is signed as the club's creditors see it: a player's balance is positive when the club owes them, so the cash box,
which holds what is owed, runs negative.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from events.books.events import BookEntry
from events.books.projections import (
    BANK,
    CARRIED,
    CASH,
    CASH_BOX,
    CHIPS,
    FEES,
    FINES,
    SUBSCRIPTIONS,
    WRITE_OFFS,
    Balance,
    Posting,
    player_account,
)
from events.log.event_type import BookLine
from events.log.projection import Facts
from events.nights.projections import Night
from events.refusal import Refusal
from events.wording import Sentence, say

LARGEST_AMOUNT = 1_000_000_000


class Cash(str):
    """An amount of cash in a sentence, in minor units. It reads as a plain number unless the currency is known."""

    __slots__ = ()


def in_unit(amount: int, unit: str) -> int | Cash:
    return Cash(amount) if unit == CASH else amount


class EntryKind(NamedTuple):
    """An entry between one player and one of the club's accounts."""

    account: str
    unit: str
    sign: int  # of the player's line


ENTRY_KINDS = {
    "issue": EntryKind(BANK, CHIPS, 1),
    "return": EntryKind(BANK, CHIPS, -1),
    "buy_in": EntryKind(BANK, CHIPS, 1),
    "cash_out": EntryKind(BANK, CHIPS, -1),
    "carry": EntryKind(CARRIED, CHIPS, 1),
    "carried": EntryKind(CARRIED, CHIPS, -1),
    "fine": EntryKind(FINES, CHIPS, -1),
    "fee": EntryKind(FEES, CASH, -1),
    "subscription": EntryKind(SUBSCRIPTIONS, CASH, -1),
    "payment": EntryKind(CASH_BOX, CASH, 1),
    "payout": EntryKind(CASH_BOX, CASH, -1),
    "write_off": EntryKind(WRITE_OFFS, CASH, 1),
}
ISSUES, RETURNS = ("issue", "buy_in"), ("return", "cash_out")

_TITLES = {
    "issue": say("Chips issued"),
    "return": say("Chips returned"),
    "buy_in": say("Buy-in"),
    "cash_out": say("Cash-out"),
    "carry": say("Chips brought from an earlier night"),
    "carried": say("Chips taken to a later night"),
    "fine": say("Fine"),
    "fee": say("Entry fee"),
    "payment": say("Paid in"),
    "payout": say("Paid out"),
    "write_off": say("Debt written off"),
    "transfer": say("Transfer between players"),
    "prize": say("Prize"),
    "float": say("Float"),
    "opening": say("Opening balance"),
    "over_short": say("Count difference"),
    "over_short_restated": say("Count difference, brought up to date"),
    "float_restated": say("Float, brought up to date"),
    "subscription": say("Subscription"),
    "stake": say("Stakes"),
    "expense": say("Expense"),
    "income": say("Other income"),
    "deposit": say("Paid into the bank"),
    "withdrawal": say("Drawn from the bank"),
    "opening_funds": say("Opening balance"),
    "reversal": say("Reversal"),
    "play": say("Play"),
    "correction": say("Correction"),
    "ruling": say("Ruling"),
}


def entry_title(kind: str) -> Sentence:
    return _TITLES.get(kind) or say("Other entry")


class Prices(NamedTuple):
    """The usual buy-in of a night. A price of 0 is for chips of no cash value."""

    chips: int
    price: int

    def to_buy(self, chips: int) -> int:
        """Price some chips for a buyer.

        This rounds up and `to_sell` rounds down, so that buying and selling can never drain the cash box.
        """
        return -self.to_sell(-chips)

    def to_sell(self, chips: int) -> int:
        return chips * self.price // self.chips if self.chips else 0


def prices_of(night: Night) -> Prices:
    return Prices(night.settings["buy_in_chips"], night.settings["buy_in_price"])


def checked_amount(amount: object, field: str = "amount", least: int = 1) -> int:
    if type(amount) is not int or not least <= amount <= LARGEST_AMOUNT:
        raise (
            Refusal(
                "bad_amount",
                "`{field}` must be a whole number from {least} to {most}.",
                field=field,
                least=least,
                most=LARGEST_AMOUNT,
            )
            .on_a_page("Enter from {least} to {most}.")
            .adding(field=field)
        )
    return amount


def lines_moving(source: str, target: str, unit: str, amount: int) -> list[BookLine]:
    return [[target, unit, amount], [source, unit, -amount]] if amount else []


def entry_data(
    kind: str, night: str | None, player: str, amount: int, price: int = 0, funds: str = CASH_BOX
) -> BookEntry:
    """Build an entry between a player and the club.

    `price` is what the chips cost the player, or fetched for them. Handing over the cash is another entry, and
    `funds` is where that goes or comes from.
    """
    account, unit, sign = ENTRY_KINDS[kind]
    account = funds if account == CASH_BOX else account
    lines = lines_moving(account, player_account(player), unit, sign * checked_amount(amount))
    lines += lines_moving(player_account(player), BANK, CASH, sign * checked_amount(price, "price", 0))
    entry = BookEntry(kind=kind, night=night, player=player, amount=amount, postings=lines)
    if price:
        entry["price"] = price
    return entry


def transfer_data(night: str | None, player: str, to: str, unit: str, amount: int) -> BookEntry:
    if player == to:
        raise Refusal("same_player", "A transfer needs two different players.").adding(field="to")
    lines = lines_moving(player_account(player), player_account(to), unit, checked_amount(amount))
    return BookEntry(kind="transfer", night=night, player=player, to=to, amount=amount, postings=lines)


def reversal_data(position: int, entry: BookEntry) -> BookEntry:
    """Build the opposite of the entry at a position."""
    lines: list[BookLine] = [[account, unit, -amount] for account, unit, amount in entry["postings"]]
    reversal = BookEntry(kind="reversal", night=entry["night"], reverses=position, of=entry["kind"], postings=lines)
    for name in ("player", "amount", "table", "action", "date", "subscription"):
        if name in entry:
            reversal[name] = entry[name]
    return reversal


def made_with(position: int, entry: BookEntry) -> BookEntry:
    """Tie an entry to the one at a position, as a payment is tied to its buy-in."""
    return {**entry, "with": position}


def balance_of(facts: Facts, accounts: Iterable[str], unit: str) -> int:
    return sum(row.balance for account in accounts if (row := facts.get(Balance, account, unit)))


def net_of(postings: Iterable[Posting], accounts: Sequence[str], unit: str) -> int:
    return sum(line.amount for line in postings if line.unit == unit and line.account in accounts)
