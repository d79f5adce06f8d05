from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.ranking import places_by
from events.standings.projections import Entered
from events.standings.season_table import TIE_BREAKS, NightResults, explanation, in_decimals, season_table
from events.standings.seasons import DEFAULT_RULES, pinned_rules


def night_results(*nights):
    """Each night is one table, given as points by player."""
    for number, points in enumerate(nights):
        lines = [[player, place, points[player], 0] for player, place in places_by(points).items()]
        results = Entered(f"t{number}", f"n{number}", "bridge", lines).results()
        yield NightResults(f"n{number}", f"2026-03-{number + 1:02}", results, frozenset())


def ranked(nights, formula="points", **chosen):
    rules = pinned_rules(DEFAULT_RULES, {"formula": {"name": formula}, **chosen})
    return rules, season_table(rules, list(night_results(*nights)))


# Both count 10 from their best two nights.
LEVEL = [{"Ann": 8, "Bob": 0}, {"Ann": 2, "Bob": 5}, {"Ann": 1, "Bob": 5}, {"Ann": 0}, {"Ann": 0}]


@pytest.mark.parametrize(
    ("tie_break", "first"),
    [
        ("best_night", "Ann"),
        ("best_dropped", "Ann"),
        ("last_night", "Bob"),
        ("nights", "Ann"),
        ("wins", "Ann"),
        ("head_to_head", "Bob"),
        ("points", "Ann"),
    ],
)
def test_each_tie_break_parts_two_who_are_level(tie_break, first):
    _, table = ranked(LEVEL, best=2, tie_breaks=[tie_break])

    assert table[0].player == first
    assert [(one.score, one.place, one.tie_break) for one in table] == [(10, 1, tie_break), (10, 2, tie_break)]


def test_a_later_tie_break_sees_only_those_still_level_and_the_rest_share():
    nights = [{"Ann": 6, "Bob": 3, "Cy": 3, "Di": 1}, {"Bob": 3, "Cy": 3}]

    rules, table = ranked(nights, tie_breaks=["best_night", "wins"])

    assert [(one.player, one.place) for one in table] == [("Ann", 1), ("Bob", 2), ("Cy", 2), ("Di", 4)]
    assert [list(explanation(rules, one))[-1].render() for one in table[:2]] == [
        "Level with Bob, Cy. The tie was broken by the best night, then the next best.",
        "Level with Ann, Cy. The tie-breaks leave this place shared.",
    ]


def test_three_thirds_tie_with_a_whole():
    third = {"Ann": 1, "x": 3, "y": 2, "z": 0}

    _, table = ranked([third, third, third, {"Bob": 1, "z": 0}], "share", tie_breaks=[])

    assert {one.player: (one.score, one.place) for one in table if one.player in ("Ann", "Bob")} == {
        "Ann": (100, 3),
        "Bob": (100, 3),
    }


def test_scores_are_shown_to_two_decimals():
    scores = [Fraction(200, 3), Fraction(100), Fraction(-1, 8), Fraction(-1, 1000), Fraction(0)]

    assert list(map(in_decimals, scores)) == ["66.67", "100", "-0.13", "0", "0"]


@given(
    st.lists(st.dictionaries(st.sampled_from("abcde"), st.integers(0, 2), min_size=1), min_size=1, max_size=5),
    st.lists(st.sampled_from(sorted(TIE_BREAKS)), max_size=3),
)
def test_shares_average_fifty_and_no_tie_break_lifts_a_lower_score(nights, tie_breaks):
    _, table = ranked(nights, "share", tie_breaks=tie_breaks)

    assert sum(one.score for one in table) == 50 * sum(map(len, nights))
    assert all(one.place < other.place for one in table for other in table if one.score > other.score)
    assert all(one.place == 1 + sum(other.place < one.place for other in table) for one in table)
