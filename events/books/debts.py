"""Which of a player's charges are still unpaid. The door, the subscriptions and the list of debtors all ask here.

Money goes first to what it was entered for, then to the debts of its own night, and then to the oldest debt.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush

from events.books.events import BookEntry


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

    It takes one item for each entry that stands, in the order of the log, and uses them up.
    """
    grouped = _grouped(list(items))
    _take_back_payouts(grouped)
    credit, oldest = 0, list[tuple[bool, tuple[str, int], int, Item]]()
    by_night, subscriptions = defaultdict[str | None, deque[Item]](deque), list[Item]()
    for item in grouped:
        night = item.entry["night"]
        if item.amount < 0:
            credit = _pay(item, credit)
            heappush(oldest, (item.kind != "opening", item.order, item.entered_at, item))
            (by_night[night].appendleft if item.kind == "fee" else by_night[night].append)(item)
            if item.kind == "subscription":
                subscriptions.append(item)
            continue
        left = item.amount
        # A bank transfer says nothing of its purpose but its size.
        if item.kind == "payment" and (same := next((one for one in subscriptions if one.amount == -left), None)):
            left = _pay(same, left)
        while left and night and by_night[night]:
            if left := _pay(by_night[night][0], left):
                by_night[night].popleft()
        while left and oldest:
            if left := _pay(oldest[0][-1], left):
                heappop(oldest)
        credit += left
    return [item for *_, item in sorted(oldest) if item.amount]


def _pay(debt: Item, money: int) -> int:
    """Pay as much of a debt as the money allows, and return the rest of the money."""
    paid = min(money, -debt.amount)
    debt.amount += paid
    return money - paid


def _grouped(items: list[Item]) -> list[Item]:
    """Make one item of each charge or award, its restatements and the cash that was entered for it."""
    groups: dict[Hashable, Item] = {}
    by_position: dict[int, Item] = {}
    for item in sorted(items, key=lambda item: item.kind in ("payment", "payout")):
        group = by_position.get(item.entry.get("with", -1)) or groups.setdefault(_subject(item), item)
        if group is not item:
            group.amount += item.amount
        by_position[item.position] = group
    return sorted(groups.values(), key=lambda item: item.position)


def _subject(item: Item) -> Hashable:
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
