"""A bounded tabu search for seats with few repeats, over one round or several at once. People are numbers."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from events.nights.schedules import Tables

Met = Sequence[Sequence[int]]  # how often each two people have sat together

_MOST_TRIALS = 700_000  # keeps any search to a fraction of a second
_TRIALS_A_TURN = 1500
_TURNS_A_SEAT = 40


class _Swap(NamedTuple):
    change: int  # in repeats
    round: int
    one: int
    other: int


def fewest_repeats(rounds: Sequence[Tables], met: Met) -> list[Tables]:
    """Reseat these rounds at tables of the same sizes. Meetings in one of them count as repeats in the others."""
    search = _Search(rounds, met)
    fewest, best = search.repeats, search.seats()
    for turn in range(_TURNS_A_SEAT * len(met) * len(rounds)):
        if not fewest or search.trials > _MOST_TRIALS:
            break
        if swap := search.best_swap(turn, fewest - search.repeats):
            search.make(swap, turn)
        if search.repeats < fewest:
            fewest, best = search.repeats, search.seats()
    return best


class _Search:
    """`met` includes the planned rounds. `strain[r][p][t]` is how often p meets those at table t of round r."""

    def __init__(self, rounds: Sequence[Tables], met: Met) -> None:
        self.met = [list(row) for row in met]
        self.tables = [[list(table) for table in tables] for tables in rounds]
        self.table_of = [[0] * len(met) for _ in rounds]
        self.repeats = self.trials = 0
        for tables, table_of in zip(rounds, self.table_of, strict=True):
            for number, table in enumerate(tables):
                for person in table:
                    table_of[person] = number
                for one, other in combinations(table, 2):
                    self.repeats += self.met[one][other]
                    self.met[one][other] = self.met[other][one] = self.met[one][other] + 1
        self.strain = [
            [[sum(row[one] for one in table) for table in tables] for row in self.met] for tables in self.tables
        ]
        self.barred_until = [[[0] * len(tables) for _ in met] for tables in rounds]

    def seats(self) -> list[Tables]:
        return [[list(table) for table in tables] for tables in self.tables]

    def best_swap(self, turn: int, record: int) -> _Swap | None:
        """Find the swap that lowers repeats most. A return to a table just left must beat `record`."""
        # A person's own table counts this very round, which is no repeat.
        own = [
            [strain[person][at] - len(tables[at]) + 1 for person, at in enumerate(table_of)]
            for strain, tables, table_of in zip(self.strain, self.tables, self.table_of, strict=True)
        ]
        troubled = [(round_, one) for round_, repeats in enumerate(own) for one, count in enumerate(repeats) if count]
        most = max(_TRIALS_A_TURN // len(self.met), 1)
        start = turn * most % len(troubled)
        tried = (troubled[start:] + troubled[:start])[:most]
        self.trials += (len(tried) + len(own)) * len(self.met)
        equals: list[_Swap] = []
        for round_, one in tried:
            strain, barred, repeats = self.strain[round_], self.barred_until[round_], own[round_]
            here, met = self.table_of[round_][one], self.met[one]
            for other, there in enumerate(self.table_of[round_]):
                change = strain[one][there] + strain[other][here] - repeats[one] - repeats[other] - 2 * met[other]
                if here == there or (equals and change > equals[0].change):
                    continue
                if change < record or (barred[one][there] <= turn and barred[other][here] <= turn):
                    if equals and change < equals[0].change:
                        equals.clear()
                    equals.append(_Swap(change, round_, one, other))
        return equals[turn % len(equals)] if equals else None

    def make(self, swap: _Swap, turn: int) -> None:
        change, round_, one, other = swap
        table_of, tables, barred = self.table_of[round_], self.tables[round_], self.barred_until[round_]
        here, there = table_of[one], table_of[other]
        for leaving, coming, at in ((one, other, here), (other, one, there)):
            tables[at].remove(leaving)
            for staying in tables[at]:
                self._count(leaving, staying, -1)
                self._count(coming, staying, 1)
            tables[at].append(coming)
            barred[leaving][at] = turn + 2 + turn % 5
        table_of[one], table_of[other] = there, here
        for row, strain in zip(self.met, self.strain[round_], strict=True):
            strain[here] += row[other] - row[one]
            strain[there] += row[one] - row[other]
        self.repeats += change

    def _count(self, one: int, other: int, meetings: int) -> None:
        self.met[one][other] += meetings
        self.met[other][one] += meetings
        for strain, table_of in zip(self.strain, self.table_of, strict=True):
            strain[one][table_of[other]] += meetings
            strain[other][table_of[one]] += meetings
