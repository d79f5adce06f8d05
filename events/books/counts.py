"""What a physical count should find, and what is posted when it finds something else.

A holder is something that can be counted: a stack or a pot, named by its account, or one of the three below.
Counts go by the night: a stack is what its player was issued, won and lost tonight.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from events.books.entries import checked_amount, lines_moving
from events.books.events import CountTaken
from events.books.projections import (
    BANK,
    CASH,
    CASH_BOX,
    CHIPS,
    FINES,
    FLOAT,
    LOOSE,
    OVER_SHORT,
    PLAYER_PREFIX,
    POT_PREFIX,
)
from events.log.event_type import BookLine

IN_PLAY = "in-play"  # every stack and pot together
CHIP_CASE = "chip-case"  # the bank, and the chips taken in fines


class LedgerTransaction(NamedTuple):
    """One transaction of a night, from the till or from a table."""

    position: int
    kind: str
    lines: Sequence[BookLine]
    goes_with: int | None = None  # the entry that this cash was entered with
    reverses: int | None = None
    of_count: int | None = None  # the count whose difference it books
    replaces: int | None = None  # where it was first entered, if it has been made again
    table: str | None = None  # set only for play, corrections and rulings
    action: str | None = None

    @property
    def is_float(self) -> bool:
        return any(account == FLOAT for account, _, _ in self.lines)


class Count(NamedTuple):
    position: int
    counted: Mapping[str, int]
    expected: Mapping[str, int]
    settled_at: int | None = None  # the position of the entry that accepted its differences

    @property
    def differences(self) -> dict[str, int]:
        """Counted less expected, for every holder counted."""
        return {holder: found - self.expected[holder] for holder, found in self.counted.items()}

    def overlaps(self, other: "Count") -> bool:
        """Tell whether two counts took in any of the same things. All stacks and pots are one thing."""
        ours, theirs = ({IN_PLAY if is_on_table(holder) else holder for holder in one.counted} for one in (self, other))
        return not ours.isdisjoint(theirs)


def unit_of(holder: str) -> str:
    return CASH if holder == CASH_BOX else CHIPS


def is_on_table(holder: str) -> bool:
    return holder.startswith((PLAYER_PREFIX, POT_PREFIX))


def effects(lines: Iterable[BookLine]) -> dict[str, int]:
    """Sum what some postings add to each holder."""
    added = Counter[str]()
    for account, unit, amount in lines:
        if unit == CASH:
            added[CASH_BOX] -= amount if account == CASH_BOX else 0
        elif account in (BANK, FINES):
            added[CHIP_CASE] += amount
        elif account == LOOSE or is_on_table(account):
            added[account] += amount
            added[IN_PLAY] += amount
    return {holder: amount for holder, amount in added.items() if amount}


def not_reversed(transactions: Sequence[LedgerTransaction]) -> list[LedgerTransaction]:
    """Leave out the reversals and what they reversed."""
    undone = {found.reverses for found in transactions}
    return [found for found in transactions if found.reverses is None and found.position not in undone]


def holdings(opening: Mapping[str, int], transactions: Iterable[LedgerTransaction]) -> Counter[str]:
    """Work out what each holder should have, given the cash box and the chip case at the night's start."""
    held = Counter(opening)
    held.update(effects(line for transaction in transactions if not transaction.is_float for line in transaction.lines))
    return held


def given_figures(figures: Mapping[str, tuple[str, int | None]]) -> dict[str, int]:
    """Check the figures that were given. Each holder comes with the name of its field, for a refusal."""
    return {
        holder: checked_amount(amount, field, 0) for holder, (field, amount) in figures.items() if amount is not None
    }


def float_lines(stated: Mapping[str, int], left: Mapping[str, int]) -> list[BookLine]:
    """Build a float's postings: whatever differs from what was left was put in, or taken out, between the nights."""
    added = {holder: amount - left[holder] for holder, amount in stated.items()}
    cash = lines_moving(CASH_BOX, FLOAT, CASH, added.get(CASH_BOX, 0))
    return cash + lines_moving(FLOAT, BANK, CHIPS, added.get(CHIP_CASE, 0))


def count_data(night: str, counted: Mapping[str, int], held: Mapping[str, int]) -> CountTaken:
    """Pair each counted figure with the expected one. If every stack and pot was counted, add their total."""
    found = dict(counted)
    expected = {holder: held.get(holder, 0) for holder in counted}
    on_table = [holder for holder in counted if is_on_table(holder)]
    if on_table and not uncounted(counted, held):
        found[IN_PLAY], expected[IN_PLAY] = sum(counted[holder] for holder in on_table), held.get(IN_PLAY, 0)
    return CountTaken(night=night, counted=found, expected=expected)


def uncounted(counted: Mapping[str, int], held: Mapping[str, int]) -> list[str]:
    return [holder for holder, amount in held.items() if amount and is_on_table(holder) and holder not in counted]


def settlement_lines(count: Count) -> list[BookLine]:
    """Build the postings that make the books agree with a count.

    A pot belongs to its table's record, so a pot's difference is posted to `loose` instead.
    """
    differences = count.differences
    stacks = {holder: off for holder, off in differences.items() if holder.startswith(PLAYER_PREFIX)}
    on_table = sum(off for holder, off in differences.items() if is_on_table(holder))
    loose = differences.get(IN_PLAY, on_table) - sum(stacks.values())
    lines = lines_moving(CASH_BOX, OVER_SHORT, CASH, differences.get(CASH_BOX, 0))
    for account, off in {**stacks, LOOSE: loose, BANK: differences.get(CHIP_CASE, 0)}.items():
        lines += lines_moving(OVER_SHORT, account, CHIPS, off)
    return lines


def lines_lacking(due: Iterable[BookLine], booked: Iterable[BookLine]) -> list[BookLine]:
    """Build the postings that turn what is booked into what is due."""
    lacking = Counter[tuple[str, str]]()
    for sign, lines in ((1, due), (-1, booked)):
        for account, unit, amount in lines:
            lacking[account, unit] += sign * amount
    return [[account, unit, amount] for (account, unit), amount in sorted(lacking.items()) if amount]
