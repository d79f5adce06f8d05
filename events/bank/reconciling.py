"""The differences between the bank's balance and ours. On any date they add up to the gap between the two."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from events.bank.balances import BankBalances, Gap
from events.bank.items import MATCHED, Group, Item, in_order, total
from events.bank.matching import explain
from events.bank.projections import BankLine, BankStatement

# Besides the kinds of group, a difference is one of these.
OPENING = "opening"  # the two did not start from the same balance
GAP = "gap"  # the statements' balances moved by more than their lines
TIMING = "timing"  # a match whose line and entry lie on either side of the date
STALE_DAYS = 30


class Sides(NamedTuple):
    """The statements and the current account, as they now stand."""

    statements: Sequence[BankStatement]
    rows: Sequence[BankLine]  # every line, matched or not
    matches: Sequence[Group]  # at least those that span the date asked for, or lie near an unmatched entry
    lines: Sequence[Item]  # those in no match
    entries: Sequence[Item]  # likewise
    in_cash: Sequence[Item]  # entries of the cash box that may have been meant for the bank


class Difference(NamedTuple):
    group: Group
    amount: int  # what it adds to the bank's balance, over ours
    gap: Gap | None = None


class Reconciling:
    """Compares the two sides. There must be at least one statement."""

    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self.start = min(statement.first for statement in sides.statements)
        self.reach = max(statement.last for statement in sides.statements)
        stated = BankBalances(sides.statements, sides.rows).stated_opening
        # Entries from before the first statement are in its opening balance, unless they reached the bank later.
        earlier = in_order(filter(self._is_earlier, sides.entries))
        # The books' opening balance can match a line only if the bank says that the account began empty.
        self.earlier = _making_up(stated, earlier) or [entry for entry in earlier if _is_opening(entry) and stated != 0]
        gone = {entry.position for entry in self.earlier}
        matched = [entry for match in sides.matches for entry in match.entries]
        entries = [entry for entry in sides.entries if entry.position not in gone]
        self.groups = explain(sides.lines, entries, matched, sides.in_cash, self.reach)
        self._bring_forward(stated)
        self.balances = BankBalances(sides.statements, sides.rows, total(self.earlier))

    def differences(self, date: str) -> list[Difference]:
        """List what stands between the two balances at the end of a date."""
        earlier = _until(self.earlier, date)
        opening = Difference(Group(OPENING, (), earlier), self.balances.opening - total(earlier))
        gaps = [Difference(Group(GAP), gap.amount, gap) for gap in self.balances.gaps(date)]
        return [*([opening] if opening.amount else []), *gaps, *sorted(self._of_groups(date), key=_first_item)]

    def _of_groups(self, date: str) -> Iterator[Difference]:
        for group in (*self.sides.matches, *self.groups):
            lines, entries = _until(group.lines, date), _until(group.entries, date)
            amount = total(lines) - total(entries)
            if group.kind != MATCHED and (lines or entries):
                yield Difference(group, amount)
            elif amount:
                yield Difference(group._replace(kind=TIMING), amount)

    def _is_earlier(self, entry: Item) -> bool:
        return entry.date < self.start or _is_opening(entry)

    def _bring_forward(self, stated: int | None) -> None:
        """Count the earlier entries that found no line as part of the opening balance."""
        alone = (group.entries[0] for group in self.groups if not group.lines)
        earlier = in_order([*self.earlier, *filter(self._is_earlier, alone)])
        settled = _making_up(stated, earlier)
        self.earlier = earlier if settled is None else settled
        gone = {entry.position for entry in self.earlier}
        self.groups = [group for group in self.groups if group.lines or group.entries[0].position not in gone]


def _is_opening(entry: Item) -> bool:
    return entry.kind == "opening_funds"


def _making_up(opening: int | None, earlier: list[Item]) -> list[Item] | None:
    """Find the earlier entries that make up an opening balance: all, all but one, or else all up to some date."""
    if opening is None:
        return None
    if not (off := total(earlier) - opening):
        return earlier
    if late := [entry for entry in earlier if entry.amount == off and not _is_opening(entry)]:
        return [entry for entry in earlier if entry is not late[-1]]
    totals = accumulate(entry.amount for entry in earlier)
    counts = [count for count, reached in enumerate(totals, 1) if reached == opening]
    return earlier[: counts[-1]] if counts and not any(map(_is_opening, earlier[counts[-1] :])) else None


def _until(items: Sequence[Item], date: str) -> list[Item]:
    return [item for item in items if item.date <= date]


def _first_item(difference: Difference) -> tuple[str, int]:
    first = (difference.group.lines or difference.group.entries)[0]
    return first.date, first.position
