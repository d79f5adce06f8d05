"""Which lines of a new file the club already has."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from events.bank.naming import wording_of
from events.bank.projections import BankStatement
from events.texts import caseless


class Line(NamedTuple):
    date: str
    amount: int
    balance: int | None
    text: str


class HeldLine(NamedTuple):
    position: int
    line: Line
    statement: BankStatement


def known_lines(lines: Sequence[Line], closing: int | None, held: Sequence[HeldLine]) -> dict[int, int]:
    """Map the index of each line that is already held to the held line's position.

    A held line stands for one new line only, so two equal payments on one day stay two. Texts only tell lines of one
    date and amount apart, since a text may have been erased, or be worded otherwise in another download.
    """
    first, last = min(line.date for line in lines), max(line.date for line in lines)
    opening = None if closing is None else closing - sum(line.amount for line in lines)
    free = {one.position: one for one in held if first <= one.line.date <= last and not one.statement.is_paper}
    known: dict[int, int] = {}

    def pair(key: Callable[[Line], Hashable], is_same: Callable[[Line, HeldLine], bool]) -> None:
        waiting: defaultdict[Hashable, deque[HeldLine]] = defaultdict(deque)
        for one in free.values():
            waiting[key(one.line)].append(one)
        for index, line in enumerate(lines):
            if index not in known and (queue := waiting.get(key(line))) and is_same(line, queue[0]):
                known[index] = free.pop(queue.popleft().position).position

    def is_split_day(one: HeldLine) -> bool:
        """Tell whether one file ends on the day on which the other begins, so that each may have part of it."""
        return one.line.date in ({first} & {one.statement.last}) | ({last} & {one.statement.first})

    def overlaps(line: Line, one: HeldLine) -> bool:
        """Tell whether the files may share this line. They do not if the balances show one following the other."""
        follows = opening is not None and (opening, first) == (one.statement.closing, one.statement.last)
        precedes = last == one.statement.first and None not in (line.balance, one.line.balance)
        return not (follows or (precedes and closing == (one.line.balance or 0) - one.line.amount))

    def may_be_reworded(line: Line, one: HeldLine) -> bool:
        new, old = (set(wording_of(text).split()) for text in (line.text, one.line.text))
        return overlaps(line, one) and (not is_split_day(one) or new <= old or old <= new)

    # The surest likeness comes first. A line's fields are its date, amount, balance and text.
    pair(lambda line: (*line[:3], caseless(line.text)), lambda *_: True)
    pair(lambda line: (*line[:2], caseless(line.text)), overlaps)
    pair(lambda line: line[:3], lambda line, _: line.balance is not None)
    pair(lambda line: line[:2], may_be_reworded)
    return known | _ticked(lines, known, [one for one in held if one.statement.is_paper])


def _ticked(lines: Sequence[Line], known: dict[int, int], on_paper: Sequence[HeldLine]) -> dict[int, int]:
    """Find the lines that were ticked off on paper. A tick has its entry's date, so any day of its statement fits."""
    waiting: defaultdict[int, list[HeldLine]] = defaultdict(list)
    for one in on_paper:
        waiting[one.line.amount].append(one)
    found = {}
    for index, line in enumerate(lines):
        covering = [
            one for one in waiting.get(line.amount, ()) if one.statement.first <= line.date <= one.statement.last
        ]
        if covering and index not in known:
            # The latest that is not after the line, since the bank takes its time; failing that, the earliest.
            earlier = [one for one in covering if one.line.date <= line.date]
            chosen = max(earlier, key=_date) if earlier else min(covering, key=_date)
            waiting[line.amount].remove(chosen)
            found[index] = chosen.position
    return found


def _date(one: HeldLine) -> str:
    return one.line.date
