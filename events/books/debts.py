"""Which of a player's charges are still unpaid. The door, the subscriptions and the list of debtors all ask here.

Money goes first to what it was entered for, then to the debts of its own night, and then to the oldest debt.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from events.books.events import BookEntry

_TURN = {"fee": 1, "buy_in": 2}  # among the debts of one night; any other kind comes first


@dataclass
class Item:
    """An entry on a player's account, with whatever was entered for it or to restate it."""

    entered_at: int
    entry: BookEntry
    order: tuple[str, int]  # its date, and its night's place on that date
    amount: int  # negative while it is owed

    @property
    def position(self) -> int:
        """Tell where it was first entered, so that a mended entry keeps its turn."""
        return self.entry.get("replaces", self.entered_at)

    @property
    def kind(self) -> str:
        return self.entry["kind"]


def open_debts(items: Iterable[Item]) -> list[Item]:
    """Set a player's credits against their charges, and give what is left owing, oldest first.

    It takes one item for each entry that stands, and alters them. Dates decide, so a night that was entered late
    leaves the same debts as one that was entered on the day.
    """
    grouped = sorted(_grouped(list(items)), key=lambda item: (item.kind != "opening", item.order, item.position))
    _take_back_payouts(grouped)
    _match_subscriptions(grouped)
    by_night = defaultdict[str | None, list[Item]](list)
    for item in grouped:
        by_night[item.entry["night"]].append(item)
    for night, own in by_night.items():
        if night:
            _settle_night(own)
    debts = [item for item in grouped if item.amount < 0]
    debts.sort(key=lambda debt: (debt.kind != "opening", debt.order, _TURN.get(debt.kind, 0)))
    _set_against(debts, grouped)
    return [debt for debt in debts if debt.amount]


def _match_subscriptions(items: list[Item]) -> None:
    """Give a payment to a subscription on which exactly that much is owed. A bank transfer often names nothing."""
    unpaid = defaultdict[int, deque[Item]](deque)
    for item in items:
        if item.kind == "subscription" and item.amount < 0:
            unpaid[-item.amount].append(item)
        elif item.kind == "payment" and unpaid[item.amount]:
            _set_against([unpaid[item.amount].popleft()], [item])


def _settle_night(items: list[Item]) -> None:
    """Set a night's credits against its debts. A payment that came before them all was for something older."""
    debts = sorted((item for item in items if item.amount < 0), key=lambda debt: _TURN.get(debt.kind, 0))
    first = min((debt.position for debt in debts), default=0)
    payments = [item for item in items if item.kind == "payment" and item.position > first]
    _set_against([debt for debt in debts if debt.kind == "fee"], payments)
    _set_against(debts, [*payments, *(item for item in items if item.kind != "payment")])


def _set_against(debts: Iterable[Item], items: Iterable[Item]) -> None:
    """Pay debts in turn from the credits among some items."""
    credits = deque(item for item in items if item.amount > 0)
    for debt in debts:
        while debt.amount and credits:
            credits[0].amount = _pay(debt, credits[0].amount)
            if not credits[0].amount:
                credits.popleft()


def _pay(debt: Item, money: int) -> int:
    """Pay as much of a debt as the money allows, and return the rest of the money."""
    paid = min(money, -debt.amount)
    debt.amount += paid
    return money - paid


def _grouped(items: list[Item]) -> list[Item]:
    """Merge each charge or award with its later changes, and with the cash that was entered for it."""
    groups: dict[Hashable, Item] = {}
    by_position: dict[int, Item] = {}
    for item in sorted(items, key=lambda item: item.kind in ("payment", "payout")):
        # Prize money that is handed over later in the night names no award.
        prize = (
            groups.get(("prize", item.entry["night"], None)) if item.kind == "payout" and item.entry["night"] else None
        )
        group = by_position.get(item.entry.get("with", -1)) or prize or groups.setdefault(_subject(item), item)
        if group is not item:
            group.amount += item.amount
        by_position[item.position] = group
    return list(groups.values())


def _subject(item: Item) -> Hashable:
    """Give the key that an entry shares with others about the same prizes, stakes or subscription."""
    if item.kind in ("prize", "stake"):
        return item.kind, item.entry["night"], item.entry.get("table")
    return item.entry.get("subscription", item.entered_at)


def _take_back_payouts(items: list[Item]) -> None:
    """Set each payout against the latest credits, so that a bill which was repaid in full has paid off no debt."""
    credits: list[Item] = []
    for item in items:
        if item.amount > 0 and item.kind != "payment":
            credits.append(item)
        while item.kind == "payout" and item.amount and credits:
            credits[-1].amount = _pay(item, credits[-1].amount)
            if not credits[-1].amount:
                credits.pop()
