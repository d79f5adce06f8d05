"""Arrow switches, by which pairs swap sides so that a movement has one winner."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from events.duplicate.movements.annealing import Annealing
from events.duplicate.movements.fairness import fairness
from events.duplicate.movements.movement import (
    HOWELL,
    Meeting,
    Movement,
    resting_places,
    sharing_tables,
    stationary_pairs,
    with_switches,
)

_ONE_IN = 3  # how many searches go on to the next stage


class Switched(NamedTuple):
    movement: Movement
    fairness: float
    switches: list[list[int]]  # the tables that switch in each round
    is_regular: bool  # whole rounds switch, or only the tables of a Howell's stationary pairs


def unswitched(layout: Movement) -> Switched:
    return _switched(layout, layout, is_regular=True)


def regular(layouts: Sequence[Movement], trials: int) -> Switched:
    """Find the fairest movement with one winner whose switches follow a rule that people can remember."""
    found = [each for layout in layouts if layout.winners == 2 for each in _last_rounds_switched(layout)]
    found += [unswitched(layout) for layout in layouts if layout.kind == HOWELL]
    return max(found, key=_merit) if found else _search(layouts, _at_stationary_tables, trials, is_regular=True)


def irregular(layouts: Sequence[Movement], trials: int) -> Switched:
    """Find the fairest movement with one winner, switching any table in any round."""
    return _search(layouts, _meetings, trials, is_regular=False)


def _last_rounds_switched(layout: Movement) -> Iterable[Switched]:
    # About one round in eight is best, so a few counts are enough to try.
    for count in range(1, len(layout.rounds) // 6 + 2):
        switched = {each for meetings in layout.with_absent[-count:] for each in meetings}
        yield _switched(layout, with_switches(layout, switched), is_regular=True)


def _search(
    layouts: Sequence[Movement], free: Callable[[Movement], list[Meeting]], trials: int, *, is_regular: bool
) -> Switched:
    """Search every layout briefly, and the more promising ones for longer."""
    searches = [Annealing(layout, free(layout)) for layout in layouts]
    counts = [len(searches)]
    while counts[-1] > _ONE_IN:
        counts.append(-(-counts[-1] // _ONE_IN))

    def outcome(search: Annealing) -> Switched:
        return _switched(search.movement, search.best(), is_regular=is_regular)

    for count in counts:
        del searches[count:]
        for search in searches:
            search.run(trials // (len(counts) * count))
        searches.sort(key=lambda search: _merit(outcome(search)), reverse=True)
    return outcome(searches[0])


def _merit(switched: Switched) -> tuple[float, int, int, int]:
    """Rank by fairness, then by less sharing, fewer copies, and fewer places where boards rest."""
    movement = switched.movement
    shared = sum(map(len, sharing_tables(movement)))
    return switched.fairness, -shared, -movement.copies, -len(resting_places(movement))


def _meetings(layout: Movement) -> list[Meeting]:
    return [each for meetings in layout.rounds for each in meetings]


def _at_stationary_tables(layout: Movement) -> list[Meeting]:
    staying = set(stationary_pairs(layout))
    return [each for each in _meetings(layout) if staying & {each.ns, each.ew}]


def _switched(layout: Movement, movement: Movement, *, is_regular: bool) -> Switched:
    switches = [
        [now.table for now, before in zip(*rounds, strict=True) if now != before]
        for rounds in zip(movement.rounds, layout.rounds, strict=True)
    ]
    return Switched(movement, fairness(movement), switches, is_regular)
