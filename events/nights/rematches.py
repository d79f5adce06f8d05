"""Seating by standing with no rematches. People are numbers, and the lowest leads."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from events.nights.mixing import Met, fewest_repeats
from events.nights.schedules import Tables

_MOST_TRIALS = 400_000
_MOST_PASSES = 6


def without_rematches(by_standing: Tables, met: Met) -> Tables:
    """Fill the tables from the top, each with the best placed who have not met and who leave a way to seat the rest.

    If no such seating is found, take one with as few rematches as can be, and bring it close to the standings.
    """
    sizes = [len(table) for table in by_standing]
    found = _TopDown(met).tables(list(range(len(met))), sizes)
    return found or _closer_to_standings(fewest_repeats([by_standing], met)[0], met)


class _TopDown:
    def __init__(self, met: Met) -> None:
        self.met, self.trials = met, 0

    def tables(self, waiting: list[int], sizes: Sequence[int]) -> Tables | None:
        if not sizes:
            return []
        for table in self._filled(waiting[:1], waiting[1:], sizes[0]):
            self.trials += len(waiting)
            rest = self.tables([one for one in waiting if one not in table], sizes[1:])
            if rest is not None:
                return [table, *rest]
        return None

    def _filled(self, table: list[int], others: list[int], size: int) -> Iterator[list[int]]:
        """Yield each way to fill a table, best first. `others` have met nobody at it, but perhaps the last to sit."""
        if len(table) == size:
            yield table
            return
        self.trials += len(others) + 1
        strangers = [one for one in others if not self.met[table[-1]][one]]
        for place in range(len(strangers) - (size - len(table)) + 1):
            if self.trials > _MOST_TRIALS:
                return
            yield from self._filled([*table, strangers[place]], strangers[place + 1 :], size)


def _closer_to_standings(tables: Tables, met: Met) -> Tables:
    """Order tables of one size by their leaders. Then move better placed people up, wherever that adds no rematch."""
    leading = sorted(tables, key=min)
    tables = [leading.pop(next(at for at, one in enumerate(leading) if len(one) == len(table))) for table in tables]
    for _ in range(_MOST_PASSES):
        if not sum(_move_up(upper, lower, met) for upper, lower in combinations(tables, 2)):
            break
    return [sorted(table) for table in tables]


def _move_up(upper: list[int], lower: list[int], met: Met) -> bool:
    """Make one swap that brings a better placed person to the upper table, and say whether there was one."""
    for better in sorted(lower):
        for worse in sorted((one for one in upper if one > better), reverse=True):
            added = sum(met[better][one] - met[worse][one] for one in upper if one != worse)
            if added + sum(met[worse][one] - met[better][one] for one in lower if one != better) <= 0:
                upper[upper.index(worse)], lower[lower.index(better)] = better, worse
                return True
    return False
