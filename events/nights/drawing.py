"""Who sits where. Chance arrives as a seed, so the same seed and company always give the same seats."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import accumulate, combinations, cycle, permutations
from typing import NamedTuple

DRAW, MIX, STANDING = METHODS = ("draw", "mix", "standing")

Meetings = Counter[tuple[str, str]]

_MOST_SWAPS = 400
_MOST_TRIALS = 300_000  # keeps a large hall's draw to a fraction of a second


class Draw(NamedTuple):
    """What seating a round goes by. A partnership is seated as one, under its entrant's id."""

    method: str
    drawn: Sequence[str]  # everyone who gets a seat, in the order of the lot
    sizes: Sequence[int]
    met: Meetings
    places: Mapping[str, int]
    rematches: bool = True  # whether seating by standing may bring the same people together again
    rounds_left: int = 1  # this one, and those that are planned after it


def seats_for(draw: Draw) -> list[list[str]]:
    """Seat a round, by any method."""
    tables = dealt(by_standing(draw.drawn, draw.places) if draw.method == STANDING else draw.drawn, draw.sizes)
    return mixed(tables, draw.met) if draw.method == MIX else tables


def by_lot(seed: str, people: Iterable[str]) -> list[str]:
    """Shuffle people into an order that depends only on the seed."""
    return sorted(people, key=lambda person: sha256(f"{seed} {person}".encode()).digest())


def meetings_in(companies: Iterable[Collection[str]]) -> Meetings:
    """Count how often each two people have sat together. Each pair is counted in both orders."""
    return Counter(pair for company in companies for pair in permutations(company, 2))


def repeats(tables: Iterable[Sequence[str]], met: Meetings) -> int:
    """Count the earlier meetings between people who now share a table."""
    return sum(met[pair] for table in tables for pair in combinations(table, 2))


def who_plays(drawn: Sequence[str], seats: int, tables_played: Mapping[str, int]) -> list[str]:
    """Choose who gets a seat. If seats are short, those who have played most sit out, then those drawn last."""
    playing = set(sorted(drawn, key=lambda person: tables_played.get(person, 0))[:seats])
    return [person for person in drawn if person in playing]


def by_standing(drawn: Sequence[str], places: Mapping[str, int]) -> list[str]:
    """Sort people by place, with those who have no result yet last. The draw breaks ties."""
    return sorted(drawn, key=lambda person: (person not in places, places.get(person, 0)))


def dealt(people: Sequence[str], sizes: Sequence[int]) -> list[list[str]]:
    """Cut a list of people into tables of the given sizes."""
    return [list(people[end - size : end]) for size, end in zip(sizes, accumulate(sizes), strict=True)]


def seeded(ranked: Sequence[str], sizes: Sequence[int]) -> list[list[str]]:
    """Spread the best over the tables, going there and back, so that the first seed meets the last."""
    tables: list[list[str]] = [[] for _ in sizes]
    there_and_back = cycle([*range(len(sizes)), *reversed(range(len(sizes)))])
    for person in ranked:
        tables[next(table for table in there_and_back if len(tables[table]) < sizes[table])].append(person)
    return tables


def mixed(tables: Sequence[Sequence[str]], met: Meetings) -> list[list[str]]:
    """Reseat people at tables of the same sizes, with as few repeats as a bounded tabu search finds."""
    people = [person for table in tables for person in table]
    search = _Search([[met[one, other] for other in people] for one in people], [len(table) for table in tables])
    cost = fewest = repeats(tables, met)
    best = list(search.table_of)
    for turn in range(_MOST_SWAPS):
        swap = search.best_swap(turn, fewest - cost) if fewest and search.trials < _MOST_TRIALS else None
        if swap is None:
            break
        change, one, other = swap
        search.swap(turn, one, other)
        cost += change
        if cost < fewest:
            fewest, best = cost, list(search.table_of)
    return [[person for person, at in zip(people, best, strict=True) if at == table] for table in range(len(tables))]


class _Search:
    """The state of a tabu search. People are indexes, and `strain[p][t]` is how often p has met those at table t."""

    def __init__(self, met: list[list[int]], sizes: Sequence[int]) -> None:
        self.met, self.trials = met, 0
        self.table_of = [table for table, size in enumerate(sizes) for _ in range(size)]
        self.strain = [[0] * len(sizes) for _ in met]
        self.barred_until = [[0] * len(sizes) for _ in met]
        for person, row in enumerate(met):
            for other, times in enumerate(row):
                self.strain[person][self.table_of[other]] += times

    def best_swap(self, turn: int, record: int) -> tuple[int, int, int] | None:
        """Find the swap that lowers repeats most, and return the change and the two people.

        Going back to a table just left is barred, unless the change beats `record`.
        """
        strain, barred, swaps = self.strain, self.barred_until, []
        for one, here in enumerate(self.table_of):
            if not strain[one][here]:
                continue
            self.trials += len(self.table_of)
            for other, there in enumerate(self.table_of):
                if here != there:
                    change = strain[one][there] - strain[one][here] + strain[other][here] - strain[other][there]
                    change -= 2 * self.met[one][other]
                    if change < record or (barred[one][there] <= turn and barred[other][here] <= turn):
                        swaps.append((change, one, other))
        if not swaps:
            return None
        least = min(swaps)[0]
        equals = [swap for swap in swaps if swap[0] == least]
        return equals[turn % len(equals)]

    def swap(self, turn: int, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        self.table_of[one], self.table_of[other] = there, here
        self.barred_until[one][here] = self.barred_until[other][there] = turn + 2 + turn % 5
        for row, strain in zip(self.met, self.strain, strict=True):
            strain[here] += row[other] - row[one]
            strain[there] += row[one] - row[other]
