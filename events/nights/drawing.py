"""Who sits where. Chance arrives as a seed, so the same seed and company always give the same seats."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import accumulate, combinations, cycle, permutations
from typing import NamedTuple, TypeVar

from events.nights.mixing import Met, fewest_repeats
from events.nights.rematches import without_rematches
from events.nights.schedules import Tables, schedule_for

DRAW, MIX, STANDING = METHODS = ("draw", "mix", "standing")

Meetings = Counter[tuple[str, str]]
Person = TypeVar("Person", str, int)

# In a larger field repeats are so easy to avoid that planning ahead gains nothing.
_MOST_PLANNED_PEOPLE, _MOST_PLANNED_ROUNDS = 64, 10


class Draw(NamedTuple):
    """What seating a round goes by. A partnership is seated as one, under its entrant's id."""

    method: str
    drawn: Sequence[str]  # everyone who gets a seat, in the order of the lot
    sizes: Sequence[int]
    met: Meetings
    places: Mapping[str, int]
    rematches: bool = True  # whether seating by standing may bring the same people together again
    rounds_left: int = 1  # this one, and those that are planned after it
    earlier: Sequence[Collection[str]] = ()  # the tables so far, oldest first, with those who have gone since


def seats_for(draw: Draw) -> list[list[str]]:
    """Seat a round, by any method."""
    if draw.method == MIX and draw.met:
        return _from_schedule(draw) or mixed(dealt(draw.drawn, draw.sizes), draw.met, draw.rounds_left)
    if draw.method != STANDING:
        return dealt(draw.drawn, draw.sizes)
    ranked = by_standing(draw.drawn, draw.places)
    tables = dealt(range(len(ranked)), draw.sizes)
    return _named(ranked, tables if draw.rematches else without_rematches(tables, _counts(ranked, draw.met)))


def by_lot(seed: str, people: Iterable[str]) -> list[str]:
    """Shuffle people into an order that depends only on the seed."""
    return sorted(people, key=lambda person: sha256(f"{seed} {person}".encode()).digest())


def meetings_in(companies: Iterable[Collection[str]]) -> Meetings:
    """Count how often each two people have sat together. Each pair is counted in both orders."""
    return Counter(pair for company in companies for pair in permutations(company, 2))


def repeats(tables: Iterable[Sequence[str]], met: Meetings) -> int:
    """Count the earlier meetings between people who now share a table."""
    return sum(met[pair] for table in tables for pair in combinations(table, 2))


def who_plays(drawn: Sequence[str], seats: int, tables_played: Mapping[str, int]) -> list[str]:
    """Choose who gets a seat. If seats are short, those who have played most sit out, then those drawn last."""
    playing = set(sorted(drawn, key=lambda person: tables_played.get(person, 0))[:seats])
    return [person for person in drawn if person in playing]


def by_standing(drawn: Sequence[str], places: Mapping[str, int]) -> list[str]:
    """Sort people by place, with those who have no result yet last. The draw breaks ties."""
    return sorted(drawn, key=lambda person: (person not in places, places.get(person, 0)))


def dealt(people: Sequence[Person], sizes: Sequence[int]) -> list[list[Person]]:
    """Cut a list of people into tables of the given sizes."""
    return [list(people[end - size : end]) for size, end in zip(sizes, accumulate(sizes), strict=True)]


def seeded(ranked: Sequence[str], sizes: Sequence[int]) -> list[list[str]]:
    """Spread the best over the tables, going there and back, so that the first seed meets the last."""
    tables: list[list[str]] = [[] for _ in sizes]
    there_and_back = cycle([*range(len(sizes)), *reversed(range(len(sizes)))])
    for person in ranked:
        tables[next(table for table in there_and_back if len(tables[table]) < sizes[table])].append(person)
    return tables


def mixed(tables: Sequence[Sequence[str]], met: Meetings, rounds_left: int = 1) -> list[list[str]]:
    """Reseat people at tables of the same sizes, with as few repeats as a bounded search finds.

    Of seatings that are as good now, prefer one from a plan for all the rounds that are left.
    """
    people, sizes = [person for table in tables for person in table], [len(table) for table in tables]
    counts, first = _counts(people, met), dealt(range(len(people)), sizes)
    choices = fewest_repeats([first], counts)
    if rounds_left > 1 and len(people) <= _MOST_PLANNED_PEOPLE:
        index = {person: number for number, person in enumerate(people)}
        lots = (by_lot(f"{people[0]} {later}", people) for later in range(1, min(rounds_left, _MOST_PLANNED_ROUNDS)))
        choices[:0] = fewest_repeats([*choices, *(dealt([index[one] for one in lot], sizes) for lot in lots)], counts)
    return min((_named(people, choice) for choice in choices), key=lambda seats: repeats(seats, met))


def _from_schedule(draw: Draw) -> list[list[str]] | None:
    """Find a round with no repeats in a known schedule that starts with the first round as it was played.

    The schedule is worked out from that round each time, so nothing has to be stored between rounds.
    """
    first = sorted(draw.earlier[: len(draw.sizes)], key=len, reverse=True)
    founders = sorted(person for table in first for person in table)
    if len(first) < len(draw.sizes) or len(set(founders)) < len(founders):
        return None
    schedule = schedule_for(len(first), len(first[0]))
    if not schedule:
        return None
    lot, seed = {person: place for place, person in enumerate(draw.drawn)}, " ".join(founders)
    holders = {
        place: person
        for places, table in zip(schedule[0], first, strict=True)
        for place, person in zip(places, by_lot(seed, table), strict=False)
        if person in lot
    }
    # A late entry takes the place of someone who has gone, or else an empty one.
    free = [place for places in schedule[0] for place in places if place not in holders]
    holders |= zip(free, sorted(lot.keys() - holders.values()), strict=False)
    rounds = ([[holders[place] for place in table if place in holders] for table in tables] for tables in schedule)
    fitting = [one for one in rounds if sorted(map(len, one)) == sorted(draw.sizes) and not repeats(one, draw.met)]
    if not fitting:
        return None
    # The lot still chooses the round, and who gets which table and seat.
    chosen = min(sorted(sorted(lot[person] for person in table) for table in tables) for tables in fitting)
    in_order = [chosen.pop(next(at for at, one in enumerate(chosen) if len(one) == size)) for size in draw.sizes]
    return _named(draw.drawn, in_order)


def _counts(people: Sequence[str], met: Meetings) -> Met:
    return [[met.get((one, other), 0) for other in people] for one in people]


def _named(people: Sequence[str], tables: Tables) -> list[list[str]]:
    return [[people[number] for number in sorted(table)] for table in tables]
