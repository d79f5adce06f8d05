"""The type of every account of cash, from which reports and exports take their signs."""

from typing import NamedTuple

from events.books.events import BookEntry
from events.books.projections import (
    BANK,
    CASH_BOX,
    CURRENT_ACCOUNT,
    FEES,
    FLOAT,
    OPENING,
    OVER_SHORT,
    PLAYER_PREFIX,
    PRIZES,
    SUBSCRIPTIONS,
    WRITE_OFFS,
)
from events.refusal import Refusal
from events.wording import Sentence, quoted, say

ASSET, LIABILITY, INCOME, EXPENSE, EQUITY = ACCOUNT_TYPES = ("asset", "liability", "income", "expense", "equity")
FUNDS = (CASH_BOX, CURRENT_ACCOUNT)  # where the club keeps money


class ClubAccount(NamedTuple):
    type: str
    title: Sentence


CLUB_ACCOUNTS = {
    CASH_BOX: ClubAccount(ASSET, say("Cash box")),
    CURRENT_ACCOUNT: ClubAccount(ASSET, say("Current account")),
    BANK: ClubAccount(LIABILITY, say("Chips bought and not yet cashed in")),
    FEES: ClubAccount(INCOME, say("Entry fees")),
    SUBSCRIPTIONS: ClubAccount(INCOME, say("Subscriptions")),
    PRIZES: ClubAccount(EXPENSE, say("Prizes")),
    WRITE_OFFS: ClubAccount(EXPENSE, say("Debts written off")),
    OVER_SHORT: ClubAccount(EXPENSE, say("Count differences")),
    FLOAT: ClubAccount(EQUITY, say("Floats put in or taken out")),
    OPENING: ClubAccount(EQUITY, say("Opening balances")),
}


def account_type(account: str) -> str:
    """Give an account's type. A player's is a liability, which a debt makes negative."""
    if account in CLUB_ACCOUNTS:
        return CLUB_ACCOUNTS[account].type
    return LIABILITY if account.startswith(PLAYER_PREFIX) else account.partition(":")[0]


def natural(account: str, stored: int) -> int:
    """Turn a stored amount into the figure that a person expects: what is held, owed, earned or spent is positive."""
    return -stored if account_type(account) in (ASSET, EXPENSE) else stored


def funds_of(entry: BookEntry) -> str | None:
    """Tell where an entry's money was paid in or out. One that touches neither account, or both, has no answer."""
    touched = [account for account, _, _ in entry["postings"] if account in FUNDS]
    return touched[0] if len(touched) == 1 else None


def checked_funds(account: str | None) -> str:
    """Check where money was paid in or out, which is the cash box unless stated."""
    if account not in (None, *FUNDS):
        raise Refusal(
            "unknown_account", "{account} is not one of the accounts: {known}.", account=quoted(account), known=FUNDS
        ).adding(field="account")
    return account or CASH_BOX
