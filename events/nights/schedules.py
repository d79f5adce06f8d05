"""Known schedules in which nobody meets twice. A search rarely finds them, since they leave almost no pair unused.

People are numbers. In a schedule's first round, those who can best be left out sit last at the last tables.
"""

from collections.abc import Iterator

Tables = list[list[int]]

# For a field of 2**k or 3**k elements: the prime, and the digits of x**k in lower powers, lowest first.
_PRIME_POWERS = {4: (2, (1, 1)), 8: (2, (1, 1, 0)), 9: (3, (2, 0)), 16: (2, (1, 1, 0, 0))}
_PRIMES = (3, 5, 7, 11, 13, 17, 19)  # with more tables than these, a search has room enough
# By tables and seats: how many people turn in rings of seven, and a round whose seven turnings repeat no pair.
_TURNING = {
    (5, 3): (14, [[6, 10, 12], [2, 7, 11], [1, 8, 9], [0, 4, 5], [3, 13, 14]]),
    (6, 3): (14, [[8, 10, 11], [0, 1, 3], [6, 7, 14], [5, 9, 15], [2, 12, 16], [4, 13, 17]]),
    (6, 4): (21, [[9, 15, 16, 18], [1, 5, 6, 14], [4, 10, 11, 13], [3, 7, 17, 21], [0, 8, 19, 22], [2, 12, 20, 23]]),
}


def schedule_for(tables: int, seats: int) -> list[Tables]:
    """List the rounds of the longest schedule that is known here for so many tables. It is empty if none is."""
    if seats == 2:
        return list(_round_robin(tables))
    if (tables, seats) in _TURNING:
        return list(_turned(*_TURNING[tables, seats]))
    if seats <= tables and (tables in _PRIMES or tables in _PRIME_POWERS):
        return list(_lines(tables, seats))
    return []


def _round_robin(tables: int) -> Iterator[Tables]:
    """Pair everyone with everyone: one stays, and the others move round a circle."""
    circle = 2 * tables - 1
    for turn in range(circle):
        yield [*([(turn + step) % circle, (turn - step) % circle] for step in range(1, tables)), [turn, circle]]


def _turned(turning: int, first: Tables) -> Iterator[Tables]:
    for turn in range(7):
        yield [[one - one % 7 + (one + turn) % 7 if one < turning else one for one in table] for table in first]


def _lines(tables: int, seats: int) -> Iterator[Tables]:
    """Seat the lines of one slope in each round, over a finite field. Two people lie on only one line."""
    for slope in range(tables):
        yield [
            [seat * tables + _on_line(tables, slope, seat, table) for seat in range(seats)] for table in range(tables)
        ]


def _on_line(size: int, slope: int, x: int, start: int) -> int:
    """Work out `slope * x + start` in the field of this size. An element's digits are those of a polynomial."""
    prime, overflow = _PRIME_POWERS.get(size, (size, (0,)))
    powers = [prime**place for place in range(len(overflow))]
    total, term = ([number // power % prime for power in powers] for number in (start, x))
    for power in powers:
        total = [(digit + slope // power % prime * added) % prime for digit, added in zip(total, term, strict=True)]
        term = [(lower + term[-1] * carried) % prime for lower, carried in zip([0, *term[:-1]], overflow, strict=True)]
    return sum(digit * power for digit, power in zip(total, powers, strict=True))
