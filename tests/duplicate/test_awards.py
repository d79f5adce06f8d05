"""Awards on a weighted or a fouled board, worked out by hand."""

from fractions import Fraction

import pytest

from events.duplicate.formula import usual_formula
from events.duplicate.lines import Line
from events.duplicate.ranking import rank


def awards(*groups, method="matchpoints"):
    """Score one board, whose groups each list their North-South scores."""
    scores = [(group, score) for group, own in enumerate(groups) for score in own]
    lines = [Line(1, f"{at} NS", f"{at} EW", score, group=group) for at, (group, score) in enumerate(scores)]
    return rank(lines, usual_formula(method)).awards


def test_a_weighted_score_at_imps_weights_the_imps():
    lines = [Line(1, "1", "2", None, weighted=[(30, 650), (70, -100)]), Line(1, "3", "4", 620)]

    # 30% of 1 IMP, and 70% of −12.
    assert rank(lines, usual_formula("cross-imps")).awards[0][0] == Fraction("-8.1")


def test_a_fouled_board_is_scored_in_groups_by_neuberg():
    # (award + 1) × 5 ÷ 3 − 1, and (award + 1) × 5 ÷ 2 − 1: two of five is more than a third.
    expected = [Fraction(22, 3), 4, Fraction(2, 3), Fraction(13, 2), Fraction(3, 2)]

    assert [ns for ns, _ in awards((420, 170, -50), (100, 50))] == expected


@pytest.mark.parametrize(
    ("group", "percentages"),
    [
        ((100,), [(60, 60)]),
        ((100, 50), [(65, 55), (55, 65)]),
        ((100, 100), [(60, 60), (60, 60)]),
        ((100, 50, -50), [(70, 50), (60, 60), (50, 70)]),
    ],
)
def test_a_small_group_of_a_fouled_board_gets_fixed_percentages(group, percentages):
    scored = awards([420] * (9 - len(group)), group)

    assert [(100 * ns / 16, 100 * ew / 16) for ns, ew in scored[-len(group) :]] == percentages
