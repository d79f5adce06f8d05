"""What the accounts answer. Cash is in minor units, and what is earned, spent, held or owed is positive."""

import datetime
from typing import NamedTuple, TypedDict


class Column(TypedDict):
    """The dates behind a column of figures."""

    first: str
    last: str
    year: int | None  # the closing as of which they are read


class AccountsLine(TypedDict):
    title: str
    figure: str  # what opens it down to its entries
    amount: int
    before: int


class Section(TypedDict):
    lines: list[AccountsLine]
    amount: int
    before: int


class MonthTotals(TypedDict):
    first: str
    last: str
    income: int
    expenditure: int


class ShownReopening(TypedDict):
    time: str
    by: str
    reason: str | None


class YearSummary(TypedDict):
    position: int
    first: str
    last: str
    surplus: int
    time: str
    by: str
    checkpoint: str | None
    reopening: ShownReopening | None


class Accounts(TypedDict):
    club: str
    currency: str | None
    minor_digits: int
    period: Column
    year_before: Column  # for `before` in income and expenditure
    day_before: Column  # for `before` in what is held and owed
    signed: YearSummary | None
    income: Section
    expenditure: Section
    surplus: int
    surplus_before: int
    holds: Section
    owes: Section
    funds_before: int
    earlier_adjustments: int  # to the signed year from which `funds_before` comes
    put_in: list[AccountsLine]  # opening balances and floats
    funds: int
    months: list[MonthTotals]


class Change(TypedDict):
    title: str
    amount: int


class Adjustment(TypedDict):
    date: str
    former_date: str | None  # if it was in the books already, under another date
    position: int | None  # None for a whole night
    night: str | None
    title: str
    surplus: int
    changes: list[Change]


class SignedAccounts(Accounts):
    adjustments: list[Adjustment]
    adjusted_surplus: int


class FigureLine(TypedDict):
    date: str
    position: int | None  # None for the sum of a night's entries
    night: str | None
    title: str
    name: str | None  # of the player, or else the payee
    category: str | None
    voucher: str | None
    reason: str | None
    is_reversed: bool
    amount: int


class Holder(TypedDict):
    name: str
    figure: str
    amount: int


class OpenedFigure(TypedDict):
    title: str
    period: Column
    currency: str | None
    minor_digits: int
    brought_forward: int | None  # None unless the figure is a balance
    amount: int
    holders: list[Holder]  # of debtors and creditors, which have no lines of their own
    items: list[FigureLine]
    next: str | None


class Wanted(NamedTuple):
    """Some dates, a closing, or dates as of a closing. With nothing, it is the year in progress."""

    first: datetime.date | None = None
    last: datetime.date | None = None
    year: int | None = None
