"""Movements in which the moving pairs form a ring, each following the pair numbered below it.

A ring has as many pairs as there are sets. Each round is the one before with 1 added to every moving pair and every
set, so all is fixed by how far each seat's pair is from its table's set: the seat's offset. Here all count from 0, and
the offsets of a second ring follow those of the first.
"""

from collections.abc import Iterable, Sequence
from hashlib import shake_128
from typing import NamedTuple

from events.duplicate.movements.covering import one_from_each
from events.duplicate.movements.movement import Meeting

_MOST_STEPS = 400


class Seats(NamedTuple):
    """The offsets at one table. A stationary pair has none."""

    ns: int | None
    ew: int | None


def paired_offsets(size: int, tables: int, seed: str, *, across: bool = False) -> list[tuple[int, int]] | None:
    """Draw the offsets of tables at which two moving pairs meet, of one ring or `across` two.

    No two tables have the same difference, so no two pairs meet twice.
    """
    differences = by_lot(seed, range(size) if across else range(1, (size + 1) // 2))[:tables]
    starts = by_lot(f"{seed} starts", range(size))
    choices = [[(start, (start + step) % size + size * across) for start in starts] for step in differences]
    by_mask = {1 << one | 1 << other: (one, other) for group in choices for one, other in group}
    found = one_from_each([[1 << one | 1 << other for one, other in group] for group in choices], _MOST_STEPS)
    return None if found is None else [by_mask[mask] for mask in found]


def first_round(
    seats: Sequence[Seats], size: int, boards: Sequence[int], most_steps: int
) -> list[tuple[int, Seats]] | None:
    """Give each table one of the sets in `boards` to start with, so that every moving pair has one seat.

    The tables come back in the order of their sets, so boards only ever go down the room.
    """
    groups = [
        [
            sum(1 << _pair_at(offset, played, size) for offset in table if offset is not None) | 1 << 2 * size + place
            for place, played in enumerate(boards)
        ]
        for table in seats
    ]
    found = one_from_each(groups, most_steps)
    if found is None:
        return None
    sets = [boards[group.index(mask)] for group, mask in zip(groups, found, strict=True)]
    return sorted(zip(sets, seats, strict=True), key=lambda table: table[0])


def rounds_from(
    first: Sequence[tuple[int, Seats]], size: int, rounds: int, *, stationary_first: bool
) -> list[list[Meeting]]:
    """Play out a first round. The stationary pairs take the lowest numbers, or else the highest."""
    staying = [table for table, (_, seats) in enumerate(first) if None in seats]
    moving = 2 * len(first) - len(staying)
    numbers = {table: number for number, table in enumerate(staying, start=1 if stationary_first else moving + 1)}
    lowest, start = len(staying) + 1 if stationary_first else 1, first[0][0]

    def meeting(table: int, played: int, seats: Seats) -> Meeting:
        ns, ew = (numbers[table] if at is None else lowest + _pair_at(at, played, size) for at in seats)
        return Meeting(table + 1, ns, ew, played % size + 1)

    return [
        [meeting(table, played - start + turn, seats) for table, (played, seats) in enumerate(first)]
        for turn in range(rounds)
    ]


def _pair_at(offset: int, played: int, size: int) -> int:
    return offset // size * size + (offset + played) % size


def by_lot(seed: str, numbers: Iterable[int]) -> list[int]:
    """Shuffle numbers into an order that depends only on the seed."""
    numbers = list(numbers)
    lots = shake_128(seed.encode()).digest(len(numbers))
    return [number for _, number in sorted(zip(lots, numbers, strict=True))]
