"""A movement compared with the travellers: what each table should play, and how far it has got.

A line belongs to its board and its pairs, never to a round. So no change of the movement can lose a score.
"""

from collections.abc import Iterable
from typing import NamedTuple

from events.duplicate.evening_projections import ENTERED, LineMark, NightMovement
from events.duplicate.lines import Line, is_known
from events.duplicate.movements.movement import Meeting

MISSING, UNCONFIRMED, CONTESTED, DONE, PLAYED_BEFORE = BOARD_STATES = (
    "missing",
    "unconfirmed",
    "contested",  # a pad sent another result than the one that stands
    "done",
    "played_before",  # one of the pairs has met this board against somebody else
)


class Slot(NamedTuple):
    """One board at one table."""

    board: int
    state: str
    line: Line | None = None
    mark: LineMark | None = None


class Sitting(NamedTuple):
    """A meeting with its boards."""

    round: int
    table: int
    ns: str
    ew: str
    slots: list[Slot]
    is_off: bool  # a pair is away, or the round was dropped

    @property
    def pairs(self) -> tuple[str, str]:
        return self.ns, self.ew

    @property
    def has_begun(self) -> bool:
        """Tell whether a board has been played. A director may award an average long before its round."""
        return any(slot.line and slot.line.outcomes(0) for slot in self.slots)

    @property
    def is_over(self) -> bool:
        return self.is_off or all(slot.state not in (MISSING, UNCONFIRMED) for slot in self.slots)


def table_key(night_id: str, table: int) -> str:
    """Give the id under which a table of a movement has its pass and its pad."""
    return f"{night_id}-table-{table}"


def boards_of(movement: NightMovement, board_set: int) -> range:
    return range((board_set - 1) * movement.boards_per_round + 1, board_set * movement.boards_per_round + 1)


def meetings_of(movement: NightMovement) -> list[list[Meeting]]:
    return [[Meeting(*meeting) for meeting in meetings] for meetings in movement.rounds]


def last_set(movement: NightMovement) -> int:
    return max(meeting.set for meetings in meetings_of(movement) for meeting in meetings)


def pairs_of(movement: NightMovement) -> list[str]:
    """List every number in the movement, even that of the absent pair at a half table."""
    numbers = {pair for meetings in meetings_of(movement) for one in meetings for pair in (one.ns, one.ew)}
    return [str(number) for number in sorted(numbers)]


class MarkedLines:
    """The lines of some travellers, with how far each has been confirmed."""

    def __init__(self, lines: Iterable[Line], marks: Iterable[LineMark]) -> None:
        self.lines = list(lines)
        self._line_of = {(line.board, pair): line for line in self.lines for pair in (line.ns, line.ew)}
        self._marks = {(mark.board, mark.ns, mark.ew): mark for mark in marks}

    def has_met(self, pair: str, board: int) -> bool:
        return (board, pair) in self._line_of

    def slot(self, board: int, pairs: set[str]) -> Slot:
        """Find the line that two pairs have on a board, and give the board's state for them."""
        found = [self._line_of[board, pair] for pair in sorted(pairs) if (board, pair) in self._line_of]
        line = next((line for line in found if set(filter(is_known, (line.ns, line.ew))) <= pairs), None)
        if line is None:
            return Slot(board, PLAYED_BEFORE if found else MISSING)
        mark = self._marks.get((board, line.ns, line.ew))
        if mark and mark.rival:
            return Slot(board, CONTESTED, line, mark)
        return Slot(board, UNCONFIRMED if mark and mark.mark == ENTERED else DONE, line, mark)


class Evening(MarkedLines):
    """Every meeting of a movement, with the state of each of its boards."""

    def __init__(self, movement: NightMovement, lines: Iterable[Line], marks: Iterable[LineMark]) -> None:
        super().__init__(lines, marks)
        self.movement = movement
        self.tables = len(movement.rounds[0])
        self.sittings = [
            self._sitting(number, meeting)
            for number, meetings in enumerate(meetings_of(movement), 1)
            for meeting in meetings
        ]

    def at_table(self, table: int) -> list[Sitting]:
        return [sitting for sitting in self.sittings if sitting.table == table]

    def of_pair(self, pair: str) -> list[Sitting]:
        return [sitting for sitting in self.sittings if pair in sitting.pairs]

    def absent_pairs(self) -> list[str]:
        """List the numbers that nobody plays under, as at a half table. A pair that has a score is not one."""
        scored, rounds = {pair for _, pair in self._line_of}, len(self.movement.rounds)
        return [pair for pair, missed in self.movement.away.items() if len(missed) == rounds and pair not in scored]

    def strays(self) -> list[Line]:
        """List the lines that the movement has no place for. They count all the same."""
        placed = {id(slot.line) for sitting in self.sittings for slot in sitting.slots}
        return [line for line in self.lines if id(line) not in placed]

    def _sitting(self, number: int, meeting: Meeting) -> Sitting:
        ns, ew, movement = str(meeting.ns), str(meeting.ew), self.movement
        is_off = number > movement.last_round or any(number in movement.away.get(pair, ()) for pair in (ns, ew))
        slots = [self.slot(board, {ns, ew}) for board in boards_of(movement, meeting.set)]
        return Sitting(number, meeting.table, ns, ew, slots, is_off)


def boards_to_play(sittings: Iterable[Sitting]) -> set[int]:
    return {slot.board for one in sittings if not one.is_off for slot in one.slots if slot.state == MISSING}


def round_in_play(evening: Evening) -> int | None:
    """Find the round of the slowest table, or None if all are over."""
    playing = (in_play(evening.at_table(table)) for table in range(1, evening.tables + 1))
    return min((sitting.round for sitting in playing if sitting), default=None)


def in_play(sittings: list[Sitting]) -> Sitting | None:
    """Find the round that a table or a pair is on. A board that was left behind does not hold it back."""
    begun = max((sitting.round for sitting in sittings if not sitting.is_off and sitting.has_begun), default=0)
    return next((sitting for sitting in sittings if sitting.round >= begun and not sitting.is_over), None)
