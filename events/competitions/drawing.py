"""The draw of a planned round: how large its tables are, who has a bye, and who sits where."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

from events.competitions.events import FINAL, KNOCKOUT, Stage
from events.competitions.plans import entrant_size
from events.competitions.progress import Progress, Step
from events.nights import drawing
from events.refusal import Refusal


class DrawnRound(NamedTuple):
    method: str
    tables: list[list[str]]  # of entrants
    byes: list[str]


def draw_round(
    progress: Progress, present: Sequence[str], legal: Collection[int], seed: str, method: str | None = None
) -> DrawnRound:
    """Seat the entrants who are present for the next round. `legal` is how many people a table can seat."""
    step, seats = progress.next_step, entrant_size(progress.plan)
    stage, sizes = progress.stage_of(step), [size // seats for size in legal if size % seats == 0 and size > seats]
    stage = stage | {"seating": method or stage["seating"]}
    wanted = _table_sizes(progress, step, len(present), sizes)
    if not wanted:
        raise Refusal(
            "too_few_people", "Too few are here and free for those tables: {people}.", people=len(present) * seats
        )
    places = {standing.line.entrant: standing.place for standing in progress.standings} if progress.rounds else {}
    if stage["kind"] == KNOCKOUT:  # its own table says only who is still in
        earlier = progress.stages[step.stage - 1].lines if step.stage else []
        places = {line.entrant: line.place for line in earlier}
    drawn = drawing.by_lot(seed, present)
    byes = _byes(progress, stage, drawing.by_standing(drawn, places), drawn, len(present) - sum(wanted))
    playing = [entrant for entrant in drawn if entrant not in byes]
    if stage["kind"] == KNOCKOUT and stage["seating"] == drawing.STANDING:
        return DrawnRound(drawing.STANDING, drawing.seeded(drawing.by_standing(playing, places), wanted), byes)
    earlier_tables = [table.entrants for round_ in progress.rounds for table in round_.tables]
    met = drawing.meetings_in(earlier_tables)
    rounds_left = stage["rounds"] - sum(round_.stage == step.stage for round_ in progress.rounds)
    draw = drawing.Draw(
        stage["seating"], playing, wanted, met, places, stage["rematches"], max(rounds_left, 1), earlier_tables
    )
    return DrawnRound(draw.method, drawing.seats_for(draw), byes)


def going_on(progress: Progress, present: int, sizes: Sequence[int]) -> list[int]:
    """Tell how many go on from each table of a knockout's next round.

    A round that only evens out the field sends fewer home than a full one, and spreads them over its tables.
    """
    step = progress.next_step
    stay, least = list(sizes), progress.stage_of(step)["go_on"]
    for _ in range(_to_go_out(progress, step, present)):
        fullest = max(range(len(stay)), key=stay.__getitem__)
        if stay[fullest] > min(least, sizes[fullest] - 1):
            stay[fullest] -= 1
    return stay


def _to_go_out(progress: Progress, step: Step, present: int) -> int:
    """Count who must go out now, so that every later round of a knockout has full tables."""
    stage, left = progress.stage_of(step), progress.left_by_knockout(step.stage)
    size = stage["table_size"] // entrant_size(progress.plan)
    while (before := ceil(left / stage["go_on"]) * (size - stage["go_on"]) + left) < present:
        left = before
    return max(present - left, 0)


def _table_sizes(progress: Progress, step: Step, present: int, legal: Sequence[int]) -> list[int]:
    stage = progress.stage_of(step)
    size = stage["table_size"] // entrant_size(progress.plan)
    if stage["kind"] == FINAL:
        return [present] if present in legal else []
    if stage["kind"] == KNOCKOUT:
        tables = ceil(_to_go_out(progress, step, present) / (size - stage["go_on"]))
        present = min(present, max(tables, 1) * size)
    return _even_tables(present, size, legal)


def _even_tables(entrants: int, size: int, legal: Sequence[int]) -> list[int]:
    """Seat everyone at tables of at most `size` if the game allows that, or else fill tables and leave the rest out."""
    if not entrants:
        return []
    tables = ceil(entrants / size)
    even = [entrants // tables + (table < entrants % tables) for table in range(tables)]
    if set(even) <= set(legal):
        return even
    return [size] * (entrants // size) if size in legal else []


def _byes(progress: Progress, stage: Stage, ranked: Sequence[str], drawn: Sequence[str], count: int) -> list[str]:
    """Give the byes to those who have had fewest.

    Among them, a knockout favours its best seeds, a round by standing rests its lowest, and any other goes by lot.
    """
    had = progress.byes_so_far()
    order = drawn if stage["seating"] != drawing.STANDING else ranked if stage["kind"] == KNOCKOUT else ranked[::-1]
    return sorted(order, key=lambda entrant: had[entrant])[:count]
