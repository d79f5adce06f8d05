"""Who owes the club, for what, and since when."""

import datetime
from typing import TypedDict

from events.books.debts import Item
from events.books.entries import entry_title
from events.books.projections import CASH, owner
from service.storage.read import Read
from service.usecases.books.debt_reading import DebtReader
from service.usecases.books.ledger import merged_balances
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.club.settings import club_today
from service.usecases.context import Context, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.roster.names import PlayerNames


class Debt(TypedDict):
    position: int
    kind: str
    title: str
    date: str
    days: int
    amount: int


class Debtor(TypedDict):
    player: str
    name: str
    amount: int
    debts: list[Debt]


@query(TREASURER, AUDITOR)
def list_debtors(context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[Debtor]:
    """List everyone who owes money, with each debt and its age. The longest in debt come first."""
    today, names, debts_of = club_today(context, log), PlayerNames(log), DebtReader(log).debts_of

    def described(item: Item) -> Debt:
        date = item.order[0]
        return Debt(
            position=item.entered_at,
            kind=item.kind,
            title=entry_title(item.kind).render(translate=context.translate),
            date=date,
            days=max((today - datetime.date.fromisoformat(date)).days, 0),
            amount=-item.amount,
        )

    debtors = [
        Debtor(player=player, name=names[player], amount=-balance, debts=[*map(described, debts_of(player))])
        for account, unit, balance in merged_balances(log)
        if unit == CASH and balance < 0 and (player := owner(account))
    ]
    debtors.sort(key=lambda debtor: (min(debt["date"] for debt in debtor["debts"]), debtor["name"]))
    return slice_of(debtors, after, limit)
