"""The bank's balance on any date, from the balances that its statements state and the lines between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from events.bank.projections import BankLine, BankStatement


class Anchor(NamedTuple):
    """A statement that states its closing balance."""

    statement: BankStatement
    opening: int  # what the account must have held before all the lines, if none is missing


class Gap(NamedTuple):
    """Money that moved before a statement closed, and that no line shows."""

    after: str  # the last date on which the lines added up
    statement: BankStatement
    amount: int


class BankBalances:
    """Works out the bank's balance on any date, and where lines must be missing."""

    def __init__(self, statements: Sequence[BankStatement], lines: Sequence[BankLine], in_books: int = 0) -> None:
        """`in_books` is what the books held before the first statement, which serves if the bank does not say."""
        self._lines = sorted(lines, key=lambda line: line.date)
        self._dates = [line.date for line in self._lines]
        self._totals = [0, *accumulate(line.amount for line in self._lines)]
        self._with_balances = {line.statement for line in lines if line.balance is not None}
        stating = sorted((one for one in statements if one.closing is not None), key=lambda one: (one.last, one.id))
        self.anchors = [Anchor(one, (one.closing or 0) - self._total_at_close(one)) for one in stating]
        # A paper statement has only the lines that were ticked so far, so it cannot tell how the account began.
        self.stated_opening = self.anchors[0].opening if stating and not stating[0].is_paper else None
        self.opening = in_books if self.stated_opening is None else self.stated_opening
        self._start = min(one.first for one in statements)

    def on(self, date: str) -> int:
        return self.opening + sum(gap.amount for gap in self.gaps(date)) + self._totals[bisect_right(self._dates, date)]

    def gaps(self, date: str) -> Iterator[Gap]:
        """Yield the gaps up to a date. Two gaps that cancel out, as a mistyped closing balance leaves, are skipped."""
        reached = [
            anchor
            for anchor in self.anchors
            if (anchor.statement.last if anchor.statement.is_paper else anchor.statement.first) <= date
        ]
        ends = [(self._start, self.opening), *((anchor.statement.last, anchor.opening) for anchor in reached)]
        latest = {opening: place for place, (_, opening) in enumerate(ends)}
        place = latest[self.opening]
        while place < len(reached):
            (after, before), (statement, opening) = ends[place], reached[place]
            yield Gap(after, statement, opening - before)
            place = latest[opening]

    def _total_at_close(self, statement: BankStatement) -> int:
        """Total the lines up to a statement's close. Of its last day, a file counts only the lines that it has."""
        start, stop = bisect_left(self._dates, statement.last), bisect_right(self._dates, statement.last)
        last_day, known = self._lines[start:stop], set(statement.known)
        if statement.first == statement.last:  # it may go on from an earlier file of the same day
            known.update(line.position for line in last_day if line.position < statement.position)
        own = [line for line in last_day if line.statement == statement.id or line.position in known]
        if statement.is_paper or not own:
            return self._totals[stop]
        return self._totals[start] + sum(line.amount for line in own) - self._booked_later(statement)

    def _booked_later(self, statement: BankStatement) -> int:
        """Total the lines that later files put between a file's first and last day, as when a pending row is booked.

        The file's running balance added up without them. With no running balance, the file may just have lacked them.
        """
        between = self._lines[bisect_right(self._dates, statement.first) : bisect_left(self._dates, statement.last)]
        later = (line for line in between if line.position > statement.position and line.statement != statement.id)
        return sum(line.amount for line in later) if statement.id in self._with_balances else 0
