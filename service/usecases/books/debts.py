"""Who owes the club, for what, and since when."""

import datetime
from hashlib import sha256
from operator import attrgetter
from typing import TypedDict

import orjson

from events.books.dating import DatedEntry
from events.books.debts import Item, open_debts
from events.books.entries import balance_of, entry_title
from events.books.projections import CASH, owner, player_account
from events.nights.projections import Night
from events.roster.players import current_id, merged_ids
from service.storage.cash_lines import entries_at, standing_cash_lines
from service.storage.read import Read
from service.usecases.books.dating import date_of_entry
from service.usecases.books.ledger import merged_balances
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.club.settings import club_today
from service.usecases.context import Context, query
from service.usecases.memo import Memo
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.roster.names import PlayerNames

_open_debts = Memo[list[Item]](2000)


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


def cash_balance(log: Read, player: str) -> int:
    return balance_of(log, map(player_account, merged_ids(log, current_id(log, player))), CASH)


def debts_of(log: Read, player: str) -> list[Item]:
    """List what a player still owes, oldest first. The amounts are negative, and add up to their balance.

    A payment can go to a charge of any age, so this rests on the whole account. It is worked out again only when that
    account or one of its dates has changed.
    """
    if cash_balance(log, player) >= 0:
        return []
    lines = standing_cash_lines(log, merged_ids(log, current_id(log, player)))
    nights = log.get_many(Night, {line.night for line in lines if line.night})
    dated = log.get_many(DatedEntry, (line.position for line in lines if not line.night))
    moves = [
        (at, (nights[night].date, nights[night].opened_at) if night else (date_of_entry(log, dated[at]), at), amount)
        for at, night, amount in map(attrgetter("position", "night", "amount"), lines)
    ]

    def work_out() -> list[Item]:
        entries = entries_at(log, [line.position for line in lines])
        return open_debts(Item(at, entries[at], order, amount) for at, order, amount in moves)

    # The log's root stands for the entries themselves.
    root = log.root(lines[-1].position + 1) if lines else b""
    return _open_debts.get(sha256(root + orjson.dumps(moves)).digest(), work_out)


@query(TREASURER, AUDITOR)
def list_debtors(context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[Debtor]:
    """List everyone who owes money, with each debt and its age. The longest in debt come first."""
    today, names = club_today(context, log), PlayerNames(log)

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
        Debtor(player=player, name=names[player], amount=-balance, debts=[*map(described, debts_of(log, player))])
        for account, unit, balance in merged_balances(log)
        if unit == CASH and balance < 0 and (player := owner(account))
    ]
    debtors.sort(key=lambda debtor: (min(debt["date"] for debt in debtor["debts"]), debtor["name"]))
    return slice_of(debtors, after, limit)
