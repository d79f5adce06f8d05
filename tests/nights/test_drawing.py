from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.nights.drawing import Draw, by_lot, dealt, meetings_in, mixed, seats_for, who_plays
from events.nights.table_sizes import legal_sizes, propose_sizes

LIMITS = {"a": [4], "b": [4, 5, 6], "c": list(range(5, 17)), "d": [3, 4, 5], "e": [6]}


def crowd(size):
    return [f"p{number}" for number in range(size)]


def divisions(people, sizes):
    """Every way to fill tables of these sizes."""
    if not sizes:
        yield []
        return
    for table in combinations(people, sizes[0]):
        for rest in divisions([person for person in people if person not in table], sizes[1:]):
            yield [table, *rest]


def met_again(tables, earlier):
    """Counted apart from the code under test."""
    return sum({*pair} <= {*company} for table in tables for pair in combinations(table, 2) for company in earlier)


def test_options_narrow_a_games_sizes():
    assert legal_sizes({"game": "bridge", "options": {}, "chip_value": 1}) == [4, 5, 6]
    assert legal_sizes({"game": "bridge", "options": {"scoring": "duplicate"}, "chip_value": 1}) == [4]


def test_twenty_three_make_five_tables_of_bridge_or_four():
    proposals = propose_sizes(23, {"bridge": [4, 5, 6]})

    assert [[size.people for size in sizes] for sizes in proposals] == [[5, 5, 5, 4, 4], [6, 6, 6, 5]]


def test_every_game_gets_a_table_when_there_are_people_enough():
    assert {frozenset(size.game for size in sizes) for sizes in propose_sizes(23, LIMITS)} == {frozenset(LIMITS)}


@given(st.integers(0, 40), st.sets(st.sampled_from(sorted(LIMITS)), min_size=1))
def test_proposals_are_legal_and_seat_as_many_as_can_be_seated(people, games):
    seatable = {0}
    for count in range(people + 1):
        if any(count - size in seatable for game in games for size in LIMITS[game]):
            seatable.add(count)

    proposals = propose_sizes(people, {game: LIMITS[game] for game in sorted(games)})

    assert bool(proposals) == (max(seatable) > 0)
    for sizes in proposals:
        assert all(size.people in LIMITS[size.game] for size in sizes)
        assert sum(size.people for size in sizes) == max(seatable)


def test_the_lot_favours_nobody():
    firsts = Counter(by_lot(str(seed), crowd(4))[0] for seed in range(2000))

    assert all(abs(firsts[person] - 500) < 80 for person in crowd(4))  # four standard deviations


def test_those_who_have_played_most_sit_out():
    assert who_plays(["a", "b", "c", "d"], 2, {"a": 2, "b": 1, "c": 1}) == ["b", "d"]


def test_mixing_finds_the_fewest_repeats_that_trying_every_seating_finds():
    for seed in range(25):
        random = Random(seed)
        sizes = random.choice([[3, 3, 3], [5, 4], [4, 3, 2], [4, 4]])
        people = crowd(sum(sizes))
        rounds = [dealt(random.sample(people, len(people)), sizes) for _ in range(random.randint(1, 4))]
        earlier = [table for tables in rounds for table in tables]

        tables = mixed(rounds[0], meetings_in(earlier))

        assert [len(table) for table in tables] == sizes
        assert sorted(person for table in tables for person in table) == people
        assert met_again(tables, earlier) == min(met_again(way, earlier) for way in divisions(people, sizes)), seed


def test_six_tables_of_four_play_four_rounds_without_a_repeat():
    for seed in range(5):
        played = []
        for number in range(4):
            met = meetings_in(played)
            played += mixed(dealt(by_lot(f"{seed} {number}", crowd(24)), [4] * 6), met)
        pairs = {frozenset(pair) for table in played for pair in combinations(table, 2)}
        assert len(pairs) == 4 * 6 * 6, seed  # a table of four makes six pairs


def mixed_rounds(sizes, rounds, seed, *, is_planned=False, knows_order=True, people=lambda everyone, _round: everyone):
    """Draw one round after another, and count the pairs that sat together again."""
    played = []
    for number in range(rounds):
        drawn = by_lot(f"{seed} {number}", people(crowd(sum(sizes)), number))
        draw = Draw("mix", drawn, sizes, meetings_in(played), {}, rounds_left=rounds - number if is_planned else 1)
        tables = seats_for(draw._replace(earlier=played) if knows_order else draw)
        assert [len(table) for table in tables] == sizes
        assert sorted(person for table in tables for person in table) == sorted(drawn)
        played = played + tables
    pairs = [frozenset(pair) for table in played for pair in combinations(table, 2)]
    return len(pairs) - len(set(pairs))


@pytest.mark.parametrize(
    ("sizes", "rounds"),
    [
        ([2] * 5, 9),
        ([3] * 3, 4),
        ([3] * 5, 7),
        ([3] * 6, 7),
        ([4] * 4, 5),
        ([4] * 5, 5),
        ([4, 4, 4, 4, 3, 3], 7),
        ([4] * 6, 7),
        ([5] * 5, 6),
        ([4] * 8, 9),
        ([4] * 9, 9),
    ],
)
def test_tight_fields_repeat_no_opponents_with_no_plan(sizes, rounds):
    assert [mixed_rounds(sizes, rounds, seed) for seed in range(3)] == [0, 0, 0]


def test_thirty_two_repeat_no_opponents_when_the_field_changes():
    def changing(everyone, number):
        return [f"late{person}" if place < 2 * number else person for place, person in enumerate(everyone)]

    assert {mixed_rounds([4] * 8, 5, seed, people=changing) for seed in range(10)} == {0}
    assert {mixed_rounds([4] * 8, 5, seed, knows_order=False) for seed in range(10)} == {0}


def test_planning_the_rounds_together_avoids_the_dead_end_of_one_at_a_time():
    assert mixed_rounds([4] * 4, 5, 0, knows_order=False) > 0
    assert mixed_rounds([4] * 4, 5, 0, knows_order=False, is_planned=True) == 0


def by_standing(people, sizes, earlier, rematches=False):
    places = {person: place for place, person in enumerate(people, start=1)}
    return seats_for(Draw("standing", people[::-1], sizes, meetings_in(earlier), places, rematches))


def test_the_leader_meets_the_best_stranger_who_leaves_a_way_to_seat_the_rest():
    # In the end b has met all but c, so a cannot have c. With d, a would leave e and f, who have met.
    earlier = ["ab", "ef", "be", "bf", "bd"]

    assert by_standing("abcdef", [2] * 3, earlier, rematches=True) == [["a", "b"], ["c", "d"], ["e", "f"]]
    assert by_standing("abcdef", [2] * 3, earlier[:2]) == [["a", "c"], ["b", "e"], ["d", "f"]]
    assert by_standing("abcdef", [2] * 3, earlier) == [["a", "e"], ["b", "c"], ["d", "f"]]


def test_rematches_that_cannot_be_avoided_are_as_few_as_can_be():
    # Two tables of four can only split two and two, and the best of each old table then sit at the top.
    assert by_standing("abcdefgh", [4, 4], ["abcd", "efgh"]) == [[*"abef"], [*"cdgh"]]
