"""The two sides of a reconciliation, and the groups into which their items fall."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# The kinds of group. All but the first stand between the bank's balance and ours.
MATCHED = "matched"
PROPOSED = "proposed"  # a likely match that nobody has accepted yet
MISSING = "missing"  # a line with no entry
DOUBLED = "doubled"  # an entry that repeats another, where the bank has only one line
MISTYPED = "mistyped"  # a line, and an entry for it with another amount
AS_CASH = "as_cash"  # a line whose entry was made in the cash box
OUTSTANDING = "outstanding"  # an entry with no line


class Item(NamedTuple):
    """A line of a statement, or an entry in the books. Money in is positive."""

    position: int
    date: str
    amount: int
    players: frozenset[str] = frozenset()  # whom it names
    clues: frozenset[str] = frozenset()  # what may tie it to the other side: players, a payee's words, numbers
    words: frozenset[str] = frozenset()  # of its text or its player's name, since a relative may have paid
    purpose: tuple[str | None, ...] = ()  # an entry's kind, category and player
    voucher: str | None = None

    @property
    def kind(self) -> str | None:
        return self.purpose[0] if self.purpose else None

    @property
    def day(self) -> int:
        return datetime.date.fromisoformat(self.date).toordinal()


class Group(NamedTuple):
    kind: str
    lines: Sequence[Item] = ()
    entries: Sequence[Item] = ()
    other: Item | None = None  # the entry that a doubled one repeats, or the one in the cash box
    match: int | None = None  # the position of an accepted match
    by_name: bool = False  # whether a name or a number agrees too, and not only the amount and date


def total(items: Iterable[Item]) -> int:
    return sum(item.amount for item in items)


def in_order(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (item.date, item.position))
