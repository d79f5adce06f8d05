"""What a movement is. Tables, pairs and sets of boards count from 1."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

FEWEST_PAIRS, MOST_PAIRS = 4, 40  # with three pairs, no board is played twice
FEWEST_ROUNDS = 3

MITCHELL, SKIP, SHARE_AND_RELAY, DOUBLE_WEAVE, WEB, APPENDIX, HOWELL, THREE_QUARTER_HOWELL = KINDS = (
    "mitchell",
    "skip_mitchell",
    "share_and_relay",
    "double_weave",
    "web",
    "appendix",
    "howell",
    "three_quarter_howell",
)


class Meeting(NamedTuple):
    """Two pairs at a table for one round. A pair keeps its number whichever way it sits."""

    table: int
    ns: int
    ew: int
    set: int

    def switched(self) -> "Meeting":
        return self._replace(ns=self.ew, ew=self.ns)


Rounds = tuple[tuple[Meeting, ...], ...]


class Movement(NamedTuple):
    """A whole evening's meetings. A pair that sits out has no meeting in that round."""

    kind: str
    pairs: int
    rounds: Rounds
    winners: int  # 2 where North-South and East-West are ranked apart
    copies: int  # how many of each board the club needs
    absent: int | None  # with an odd number of pairs, the number that nobody has
    with_absent: Rounds  # the same rounds with that pair present, for a late pair to take its place

    @property
    def tables(self) -> int:
        return len(self.with_absent[0])

    @property
    def sets(self) -> int:
        """How many sets of boards are in play."""
        return max(meeting.set for meetings in self.with_absent for meeting in meetings)


def movement_of(kind: str, pairs: int, rounds: Iterable[Iterable[Meeting]], winners: int, copies: int = 1) -> Movement:
    """Make a movement from rounds for full tables. With an odd number of pairs, the highest number is absent."""
    full = tuple(tuple(sorted(meetings)) for meetings in rounds)
    absent = pairs + 1 if pairs % 2 else None
    played = tuple(tuple(each for each in meetings if absent not in (each.ns, each.ew)) for meetings in full)
    return Movement(kind, pairs, played, winners, copies, absent, full)


def tables_for(pairs: int) -> int:
    """Count the tables, with a half table as a whole one."""
    return (pairs + 1) // 2


def with_switches(movement: Movement, switched: Collection[Meeting]) -> Movement:
    """Let the pairs of some meetings swap sides, which makes one field of them all."""
    rounds = [[each.switched() if each in switched else each for each in meetings] for meetings in movement.with_absent]
    return movement_of(movement.kind, movement.pairs, rounds, 1, movement.copies)


def renumbered(rounds: Iterable[Iterable[Meeting]], numbers: Mapping[int, int]) -> list[list[Meeting]]:
    return [[each._replace(ns=numbers[each.ns], ew=numbers[each.ew]) for each in meetings] for meetings in rounds]


def stationary_pairs(movement: Movement) -> tuple[int, ...]:
    """List the pairs that never change table."""
    seats = {(pair, each.table) for turn in movement.with_absent for each in turn for pair in (each.ns, each.ew)}
    tables = Counter(pair for pair, _ in seats)
    return tuple(pair for pair in range(1, movement.pairs + 1) if tables[pair] == 1)


def sharing_tables(movement: Movement) -> list[list[int]]:
    """List, for each round, the tables that must pass boards to each other because there are too few copies."""
    sharing = []
    for meetings in movement.rounds:
        wanted = Counter(each.set for each in meetings)
        sharing.append([each.table for each in meetings if wanted[each.set] > movement.copies])
    return sharing


def resting_places(movement: Movement) -> list[int]:
    """List the tables at which boards arrive after a rest, where boards go down a table after each round."""
    first = movement.with_absent[0]
    following = (*first[1:], first[0])
    return [one.table for one, above in zip(first, following, strict=True) if (above.set - one.set) % movement.sets > 1]
