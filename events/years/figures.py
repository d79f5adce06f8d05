"""Summing cash into the figures of a period."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from events.books.accounts import ASSET, EQUITY, EXPENSE, INCOME, LIABILITY, account_type, natural
from events.books.projections import BANK, CASH_BOX, CURRENT_ACCOUNT, owner

DEBTORS, CREDITORS = "debtors", "creditors"
HELD, OWED = (CASH_BOX, CURRENT_ACCOUNT, DEBTORS), (CREDITORS, BANK)


class CashLine(NamedTuple):
    """One line of a transaction, under the date on which it counts."""

    date: str
    position: int
    account: str  # a player's follows merges
    amount: int  # as stored
    kind: str
    night: str | None


def totals_of(lines: Iterable[CashLine]) -> dict[str, int]:
    """Sum the accounts of income, expense and equity."""
    summed = stored_sums(lines).items()
    return {
        account: natural(account, amount)
        for account, amount in summed
        if amount and account_type(account) in (INCOME, EXPENSE, EQUITY)
    }


def stored_sums(lines: Iterable[CashLine]) -> Counter[str]:
    sums = Counter[str]()
    for line in lines:
        sums[line.account] += line.amount
    return sums


def holdings_of(balances: Mapping[str, int]) -> dict[str, int]:
    """Sum stored balances into what is held and owed. One player's credit is never set against another's debt."""
    holdings = Counter[str]()
    for account, balance in balances.items():
        if owner(account):
            holdings[CREDITORS if balance > 0 else DEBTORS] += abs(balance)
        elif account_type(account) in (ASSET, LIABILITY):
            holdings[account] += natural(account, balance)
    return {account: amount for account, amount in holdings.items() if amount}


def months_of(lines: Iterable[CashLine]) -> dict[str, list[int]]:
    months: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
    for line in lines:
        if (kind := account_type(line.account)) in (INCOME, EXPENSE):
            months[line.date[:7]][kind == EXPENSE] += natural(line.account, line.amount)
    return {month: sides for month, sides in months.items() if any(sides)}


def funds_in(holdings: Mapping[str, int]) -> int:
    """Give what is held less what is owed."""
    return sum(amount if account in HELD else -amount for account, amount in holdings.items())


def surplus_in(totals: Mapping[str, int]) -> int:
    return sum({INCOME: 1, EXPENSE: -1}.get(account_type(account), 0) * amount for account, amount in totals.items())
