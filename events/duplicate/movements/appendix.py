"""The appendix movement, which does for an odd number of tables what the Web does for an even one."""

from events.duplicate.movements.movement import APPENDIX, Movement, movement_of, tables_for
from events.duplicate.movements.rings import Seats, by_lot, first_round, paired_offsets, rounds_from

_MOST_DRAWS, _MOST_STEPS = 1000, 300


def appendix(pairs: int, rounds: int, sets: int) -> Movement:
    """Make a movement for more tables than sets, with two copies of the boards. Each direction has its own ring."""
    for draw in range(_MOST_DRAWS):
        seats, boards = _seats(tables_for(pairs), sets, f"appendix {draw}"), by_lot(f"sets {draw}", [*range(sets)] * 2)
        if seats and (first := first_round(seats, sets, boards, _MOST_STEPS)):
            meetings = rounds_from(first, sets, rounds, stationary_first=True)
            return movement_of(APPENDIX, pairs, meetings, winners=2, copies=2)
    raise AssertionError("A test finds one for every size, long before the last draw.")


def _seats(tables: int, sets: int, seed: str) -> list[Seats] | None:
    paired = paired_offsets(sets, 2 * sets - tables, seed, across=True)
    if paired is None:
        return None
    alone = sorted(set(range(2 * sets)).difference(*paired))
    return [Seats(*two) for two in paired] + [Seats(at, None) if at < sets else Seats(None, at) for at in alone]
