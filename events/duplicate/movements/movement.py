"""What a movement is. Tables, pairs and sets of boards count from 1."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

MITCHELL, SKIP, SHARE_AND_RELAY, WEB, HOWELL, THREE_QUARTER_HOWELL = KINDS = (
    "mitchell",
    "skip_mitchell",
    "share_and_relay",
    "web",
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


def stationary_pairs(movement: Movement) -> tuple[int, ...]:
    """List the pairs that never change table."""
    seats = {(pair, each.table) for meetings in movement.rounds for each in meetings for pair in (each.ns, each.ew)}
    return tuple(sorted(pair for pair, tables in Counter(pair for pair, _ in seats).items() if tables == 1))
