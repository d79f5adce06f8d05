"""Checking a statement's running balance, which also tells in which order its lines happened."""

import datetime
from collections.abc import Iterator, Sequence
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from events.refusal import Refusal
from service.formats.sheets.grid import Spot

MOST_NAMED = 5


class StatedLine(NamedTuple):
    spot: Spot
    date: datetime.date
    amount: int  # in minor units, money in positive
    balance: int | None
    text: str


class _Break(NamedTuple):
    line: StatedLine
    due: int


def oldest_first(lines: Sequence[StatedLine], minor_digits: int) -> tuple[list[StatedLine], int | None]:
    """Put lines in the order in which they happened, and give the closing balance. Refuse a balance that breaks."""
    orders = _orders(lines)
    breaks = [list(_breaks(order)) for order in orders]
    if not (sound := [order for order, found in zip(orders, breaks, strict=True) if not found]):
        raise _broken(min(breaks, key=len), minor_digits)
    is_undecided = lines[0].date == lines[-1].date and len({_closing(order) for order in sound}) > 1
    return sound[0], None if is_undecided else _closing(sound[0])


def is_explained(lines: Sequence[StatedLine]) -> bool:
    """Tell whether the lines explain their running balance in any order in which a bank lists them."""
    return any(not any(_breaks(order)) for order in _orders(lines))


def without_pending(lines: Sequence[StatedLine], pending: Sequence[StatedLine]) -> list[StatedLine] | None:
    """Take pending rows out of the booked lines' balances, if the bank counted them in.

    Give None if the file does not show whether it did, and the answer would change the balances.
    """
    listed, waiting = sorted([*lines, *pending], key=_line_number), {line.spot for line in pending}
    counted = next((order for order in _orders(listed) if not any(_breaks(order))), None)
    if not pending or counted is None:
        return list(lines)
    booked, held = [], 0
    for line in counted:
        if line.spot in waiting:
            held += line.amount
        else:
            booked.append(line if line.balance is None else line._replace(balance=line.balance - held))
    booked.sort(key=_line_number)
    if not is_explained([line._replace(amount=0) if line.spot in waiting else line for line in listed]):
        return booked
    # Both readings fit, as when the oldest row is pending. A bank that gives such a row no balance does not count it.
    return list(lines) if booked == list(lines) or all(line.balance is None for line in pending) else None


def _line_number(line: StatedLine) -> int:
    return line.spot.line


def _orders(lines: Sequence[StatedLine]) -> list[list[StatedLine]]:
    """List the orders in which the lines may have happened, the likeliest first."""
    forward, backward = list(lines), list(reversed(lines))
    orders = [forward, backward] if lines[0].date <= lines[-1].date else [backward, forward]
    # Some banks list the days one way round, and the lines of a day the other.
    return orders + [sorted(order, key=attrgetter("date")) for order in orders]


def _breaks(lines: Sequence[StatedLine]) -> Iterator[_Break]:
    """Yield each line whose balance is not the one before it plus the amounts since. Not every line need have one."""
    due = None
    for line in lines:
        due = None if due is None else due + line.amount
        if line.balance is not None:
            if due is not None and due != line.balance:
                yield _Break(line, due)
            due = line.balance


def _closing(lines: Sequence[StatedLine]) -> int | None:
    closing = None
    for line in lines:
        closing = line.balance if line.balance is not None else None if closing is None else closing + line.amount
    return closing


def _broken(breaks: Sequence[_Break], minor_digits: int) -> Refusal:
    (line, due), *others = sorted(breaks, key=lambda found: found.line.spot.line)
    refusal = Refusal(
        "broken_balance",
        "The running balance is {stated} here, but the lines give {due}. A line is missing or was changed, or a column "
        "is read wrongly.",
        stated=str(Decimal(line.balance or 0).scaleb(-minor_digits)),
        due=str(Decimal(due).scaleb(-minor_digits)),
    )
    if others:
        numbers = [other.line.spot.line for other in others[:MOST_NAMED]]
        refusal.within("{cause} Other lines at which it breaks: {lines}.", lines=numbers)
    refusal.sentence = line.spot.says(refusal.sentence)
    return refusal.adding(line=line.spot.line)
