"""Income and expenditure between two dates."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import TypedDict

from events.books.accounts import EXPENSE, INCOME, account_type
from service.storage.read import Read
from service.usecases.books.categories import account_titles
from service.usecases.books.dating import period_of, totals_in
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, query


class CategoryTotal(TypedDict):
    category: str
    amount: int
    accounts: list[str]


class IncomeAndExpenditure(TypedDict):
    income: list[CategoryTotal]
    expenditure: list[CategoryTotal]
    surplus: int


@query(TREASURER, AUDITOR)
def period_report(context: Context, log: Read, first: datetime.date, last: datetime.date) -> IncomeAndExpenditure:
    return income_and_expenditure(totals_in(log, period_of(first, last)), account_titles(log, context.translate))


def income_and_expenditure(totals: Mapping[str, int], titles: Mapping[str, str]) -> IncomeAndExpenditure:
    """Group stored totals by title, the largest first. Every amount is positive, so a net refund changes sides."""
    net, accounts = Counter[tuple[str, str]](), defaultdict(list)
    for account, amount in totals.items():
        if (kind := account_type(account)) in (INCOME, EXPENSE):
            net[titles[account], kind] += amount
            accounts[titles[account], kind].append(account)

    def side(sign: int) -> list[CategoryTotal]:
        found = sorted((-sign * amount, key) for key, amount in net.items() if sign * amount > 0)
        return [CategoryTotal(category=key[0], amount=-amount, accounts=sorted(accounts[key])) for amount, key in found]

    return IncomeAndExpenditure(income=side(1), expenditure=side(-1), surplus=net.total())
