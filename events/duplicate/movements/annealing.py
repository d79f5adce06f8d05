"""A search by simulated annealing for the arrow switches that compare all pairs most evenly."""

from collections.abc import Iterable, Sequence
from hashlib import shake_128
from itertools import cycle
from math import log, sqrt

from events.duplicate.movements.fairness import plays_by_set, rivalries
from events.duplicate.movements.movement import Meeting, Movement, with_switches

_LANE_BITS = 15  # wide enough for any sum of rivalries at twenty tables
_HALF_LANE, _LANE_MASK = 1 << (_LANE_BITS - 1), (1 << _LANE_BITS) - 1
_HEATS = (0.32, 0.28, 0.25, 0.22, 0.19, 0.15)  # in units that grow with the movement
_LUCK = [-log((byte + 0.5) / 256) for byte in range(256)]


class Annealing:
    """Switches single meetings at random, and remembers when the sum of the rivalries' squares was least.

    Nearly all the time goes on scalar products. So each vector is packed into one integer, with a lane for each pair.
    Its product with a vector that is packed backwards has their scalar product in the middle lane.
    """

    def __init__(self, movement: Movement, free: Iterable[Meeting]) -> None:
        self.movement, self._free, self._steps = movement, list(free), 0
        self._plays = plays_by_set(movement.rounds)
        self._unit = [0, *(1 << _LANE_BITS * lane for lane in range(movement.pairs))]
        self._backward = [0, *reversed(self._unit[1:])]
        # For each set, 1 in the lanes of those who play it North-South and -1 in those of East-West.
        self._sides = {number: _sides(plays, self._unit) for number, plays in self._plays.items()}
        self._sides_backward = {number: _sides(plays, self._backward) for number, plays in self._plays.items()}
        rivalry, self._rivalry = rivalries(movement.rounds), [0] * (movement.pairs + 1)
        for (one, other), value in rivalry.items():
            self._rivalry[one] += value * self._unit[other]
            self._rivalry[other] += value * self._unit[one]
        self._squares = self._least = sum(value * value for value in rivalry.values())
        seated = {play: [play.ns, play.ew] for plays in self._plays.values() for play in plays}
        self._seated = [
            (seated[play], play.set, [seated[other] for other in self._plays[play.set] if other != play])
            for play in self._free
        ]
        self._best_ns = [play.ns for play in self._free]

    def run(self, trials: int) -> None:
        """Try so many switches, taking ever fewer that make things worse. The same calls give the same result."""
        scale = sqrt(sum(map(len, self.movement.rounds)))
        for heat in _HEATS:
            self._steps += 1
            noise = shake_128(f"step {self._steps}".encode()).digest(trials // len(_HEATS))
            self._try([int(heat * scale * luck) for luck in _LUCK], noise)

    def best(self) -> Movement:
        """Give the fairest movement so far, with as few meetings switched as that takes."""
        switched = {play for play, ns in zip(self._free, self._best_ns, strict=True) if ns != play.ns}
        free = set(self._free)
        for plays in self._plays.values():
            # Switching every play of a set changes no comparison.
            if free.issuperset(plays) and 2 * len(switched.intersection(plays)) > len(plays):
                switched.symmetric_difference_update(plays)
        return with_switches(self.movement, switched)

    def _try(self, allowances: Sequence[int], noise: bytes) -> None:
        rivalry, unit, backward = self._rivalry, self._unit, self._backward
        sides, sides_backward = self._sides, self._sides_backward
        shift = _LANE_BITS * (self.movement.pairs - 1)
        bias = (_HALF_LANE << shift) + (1 << shift - 1)  # keeps negative lanes from borrowing
        for (seated, number, others), byte in zip(cycle(self._seated), noise, strict=False):
            ns, ew = seated
            rest = sides_backward[number] - backward[ns] + backward[ew]
            product = ((rivalry[ns] - rivalry[ew]) * rest + bias >> shift & _LANE_MASK) - _HALF_LANE
            cost = 4 * len(others) - product  # a quarter of what the switch adds to the squares
            if cost > allowances[byte]:
                continue
            own = 2 * (unit[ns] - unit[ew])
            change = 2 * sides[number] - own
            rivalry[ns] -= change
            rivalry[ew] += change
            for other_ns, other_ew in others:
                rivalry[other_ns] -= own
                rivalry[other_ew] += own
            sides[number] -= own
            sides_backward[number] = rest - backward[ns] + backward[ew]
            seated.reverse()
            self._squares += 4 * cost
            if self._squares < self._least:
                self._least, self._best_ns = self._squares, [each[0][0] for each in self._seated]


def _sides(plays: Iterable[Meeting], unit: Sequence[int]) -> int:
    return sum(unit[play.ns] - unit[play.ew] for play in plays)
