"""Fitting a late pair into a movement whose tables are full. Each round it takes another pair's seat."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from events.duplicate.movements.movement import Meeting

MOST_TRIES = 20_000


class Seat(NamedTuple):
    round: int
    meeting: Meeting
    displaced: int

    @property
    def opponent(self) -> int:
        return self.meeting.ns + self.meeting.ew - self.displaced

    def clashes_with(self, other: "Seat") -> bool:
        return (
            self.meeting.set == other.meeting.set
            or self.displaced == other.displaced
            or self.opponent == other.opponent
        )


def rover_seats(open_meetings: Mapping[int, Sequence[Meeting]], spared: Collection[int], one_way: bool) -> list[Seat]:
    """Choose a seat in as many rounds as possible, with no boards or opponents met twice and nobody displaced twice.

    The `spared` pairs keep their seats. With `one_way` the rover always sits East-West.
    """
    choices = [
        [
            Seat(number, meeting, pair)
            for meeting in meetings
            for pair in ((meeting.ew,) if one_way else (meeting.ew, meeting.ns))
            if pair not in spared
        ]
        for number, meetings in sorted(open_meetings.items())
    ]
    for sit_outs in range(len(choices)):
        if seats := next(_routes(choices, [], sit_outs, iter(range(MOST_TRIES))), None):
            return seats
    return []


def _routes(choices: list[list[Seat]], taken: list[Seat], sit_outs: int, tries: Iterator[int]) -> Iterator[list[Seat]]:
    """Yield each way to add a seat in every remaining round but `sit_outs` of them, until the `tries` run out."""
    if not choices:
        yield taken
    elif next(tries, None) is not None:
        for seat in choices[0]:
            if not any(map(seat.clashes_with, taken)):
                yield from _routes(choices[1:], [*taken, seat], sit_outs, tries)
        if sit_outs:
            yield from _routes(choices[1:], taken, sit_outs - 1, tries)
