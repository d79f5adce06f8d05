"""A duplicate night's movement, how far each line from a pad has been confirmed, and the tables' calls."""

from typing import Any, NamedTuple

from events.duplicate.events import BoardScored, DirectorCalled, LineMarked, MovementSet
from events.log.envelope import Event
from events.log.projection import Rows, projection

ENTERED, CONFIRMED, CHECKED = "entered", "confirmed", "checked"


@projection("proj_movements")
class NightMovement(NamedTuple):
    night: str
    kind: str
    boards_per_round: int
    copies: int
    rounds: list[list[list[int]]]  # a `Meeting` each
    last_round: int
    away: dict[str, list[int]]  # the rounds that each pair misses
    shows_scores: bool  # a table sees a board's earlier scores once it has confirmed its own


@projection("proj_line_marks", key_size=4)
class LineMark(NamedTuple):
    """How far a line has been confirmed. A line that a director wrote has no mark, and counts as done."""

    night: str
    board: int
    ns: str
    ew: str
    mark: str
    rival: list[Any] | None  # a different result that a pad sent, as a stored line


@projection("proj_table_calls", key_size=2)
class TableCall(NamedTuple):
    """A table of a movement that waits for the director."""

    night: str
    physical_number: int
    recorded: str


def note_call(rows: Rows, event: Event[DirectorCalled]) -> None:
    if event.data["waiting"]:
        rows.put(TableCall(event.stream, event.data["physical_number"], event.recorded))
    else:
        rows.delete(TableCall, event.stream, event.data["physical_number"])


def set_movement(rows: Rows, event: Event[MovementSet]) -> None:
    rows.put(NightMovement(event.stream, **event.data))


def mark_line(rows: Rows, event: Event[LineMarked]) -> None:
    rows.put(LineMark(event.stream, **event.data))


def drop_marks(rows: Rows, event: Event[BoardScored]) -> None:
    for ns, ew in event.data["struck"]:
        rows.delete(LineMark, event.stream, event.data["board"], ns, ew)
