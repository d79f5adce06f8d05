"""Howell movements: more rounds than tables, and one winner. As many pairs move as there are rounds."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import gcd

from events.duplicate.movements.movement import (
    HOWELL,
    THREE_QUARTER_HOWELL,
    Meeting,
    Movement,
    movement_of,
    renumbered,
    tables_for,
)
from events.duplicate.movements.rings import Seats, first_round, paired_offsets, rounds_from

_DRAWS_FOR_EACH = 12
_MOST_TABLES_TURNED = 7
_STEPS_FOR_FEW_RESTS, _MOST_STEPS = 60, 3000


def howells(pairs: int, rounds: int, stationary: int, most: int) -> list[Movement]:
    """List up to `most` Howells that differ in who is compared with whom, the most promising first."""
    tables = tables_for(pairs)
    kind = HOWELL if rounds == 2 * tables - 1 else THREE_QUARTER_HOWELL
    # The absent pair has the highest number. It is a stationary one unless all those places are needed.
    stationary_first = pairs % 2 == 1 and stationary >= 2 * tables - rounds
    if (tables, rounds) == (3, 5):
        return [movement_of(kind, pairs, _three_tables(stationary_first=stationary_first), winners=1)]
    designs = _designs(tables, rounds, max(60, most * _DRAWS_FOR_EACH) * min(8, tables) // tables)
    firsts = list(islice(_unshared(designs, rounds), most)) or list(islice(_shared(designs, rounds), most))
    played = (rounds_from(_staying_last(first), rounds, rounds, stationary_first=stationary_first) for first in firsts)
    return [movement_of(kind, pairs, meetings, winners=1) for meetings in played]


def _designs(tables: int, size: int, draws: int) -> list[list[Seats]]:
    """Draw offsets for the tables, and sort them by how evenly they can compare the moving pairs."""
    drawn = filter(None, (paired_offsets(size, size - tables, f"howell {draw}") for draw in range(draws)))
    found = []
    for paired in {_plainest(paired, size) for paired in drawn}:
        unevenness, north_south = min(_unevenness(paired, size, tables))
        seats = [Seats(*two) if north_south >> two[0] & 1 else Seats(*two[::-1]) for two in paired]
        alone = sorted(set(range(size)).difference(*paired))
        found.append((unevenness, paired, seats + [Seats(None, at) for at in alone]))
    return [seats for _, _, seats in sorted(found)]


def _plainest(paired: Sequence[tuple[int, int]], size: int) -> tuple[tuple[int, int], ...]:
    """Put offsets into a standard form. Adding to them all, or multiplying them all, only renumbers the pairs."""
    ways = [way for two in paired for way in (two, two[::-1])]
    # The least form begins with 0 and the least difference that there can be, so only those starts are tried.
    starts = [((other - one) * factor % size, one, factor) for factor in _factors(size) for one, other in ways]
    least = min(starts)[0]
    forms = (
        [((one - start) * factor % size, (other - start) * factor % size) for one, other in ways]
        for apart, start, factor in starts
        if apart == least
    )
    return min(tuple(sorted(two for two in form if two[0] < two[1])) for form in forms)


def _factors(size: int) -> list[int]:
    return [factor for factor in range(1, size) if gcd(factor, size) == 1]


def _unevenness(paired: Sequence[tuple[int, int]], size: int, tables: int) -> Iterator[tuple[int, int]]:
    """For each way to seat the moving pairs, yield the sum of their squared rivalries and a mask of North-South."""
    met = {(one - other) % size for two in paired for one, other in (two, two[::-1])}
    # Two pairs so far apart have this rivalry, less 2 for each set on which they sit opposite ways.
    most = [(apart, size + tables * (apart in met)) for apart in range(1, size // 2 + 1)]
    masks, whole = [sum(1 << one for one, _ in paired)], (1 << size) - 1
    for one, other in paired[:_MOST_TABLES_TURNED]:
        masks += [mask ^ (1 << one | 1 << other) for mask in masks]
    for mask in masks:
        twice = mask << size | mask
        yield sum([(top - 2 * (twice >> apart & whole ^ mask).bit_count()) ** 2 for apart, top in most]), mask


def _unshared(designs: Sequence[Sequence[Seats]], size: int) -> Iterator[list[tuple[int, Seats]]]:
    """Find first rounds in which no tables share. The best have consecutive sets, so that boards rest in one place."""
    for seats in designs:
        # Multiplying the offsets only renumbers the pairs, but it gives other first rounds.
        alike = [_times(seats, factor, size) for factor in _factors(size) if 2 * factor < size]
        tries = [(each, len(seats) + spare, _STEPS_FOR_FEW_RESTS) for spare in (0, 1) for each in alike]
        for each, sets, steps in [*tries, (seats, size, _MOST_STEPS)]:
            if first := first_round(each, size, range(sets), steps):
                yield first
                break


def _shared(designs: Sequence[Sequence[Seats]], size: int) -> Iterator[list[tuple[int, Seats]]]:
    return filter(None, (first_round(seats, size, [0, *range(size)], _MOST_STEPS) for seats in designs))


def _times(seats: Sequence[Seats], factor: int, size: int) -> list[Seats]:
    return [Seats(*(None if at is None else at * factor % size for at in table)) for table in seats]


def _staying_last(first: list[tuple[int, Seats]]) -> list[tuple[int, Seats]]:
    """Number the tables so that the last has a stationary pair. If that pair is absent, the table is not set up."""
    last = max(table for table, (_, seats) in enumerate(first) if None in seats)
    return first[last + 1 :] + first[: last + 1]


def _three_tables(*, stationary_first: bool) -> list[list[Meeting]]:
    """Make the Howell for three tables, where sharing cannot be avoided but can be kept to the last round.

    Two pairs play the set of the round in which they would meet if pairs 5 and 6 changed places.
    """
    seats = [Seats(1, 4), Seats(2, 3), Seats(None, 0)]
    rounds = rounds_from([(0, each) for each in seats], 5, 5, stationary_first=False)
    changed = renumbered(rounds, {pair: pair for pair in range(1, 5)} | {5: 6, 6: 5})
    # The sets are numbered in the order in which the stationary pair plays them.
    sets = {
        frozenset((each.ns, each.ew)): next(min(one.ns, one.ew) for one in meetings if 6 in (one.ns, one.ew))
        for meetings in changed
        for each in meetings
    }
    played = [[each._replace(set=sets[frozenset((each.ns, each.ew))]) for each in meetings] for meetings in rounds]
    return renumbered(played, {pair: pair % 6 + 1 for pair in range(1, 7)}) if stationary_first else played
