"""Ranking a USEBIO file. Expected figures are worked out by hand."""

import pytest

from events.refusal import Refusal
from service.formats.usebio.document import DEEPEST_NESTING, LARGEST_MB
from service.formats.usebio.reading import MOST_SCORES
from service.usecases.duplicate.file_ranking import rank_file
from tests.support.needs import shared
from tests.support.processes import cardnight
from tests.support.usebio_files import board, line, numbered, pair, participants, usebio

FULL = board(1, line(1, 2, 420), line(3, 4, 170), line(5, 6, -50))
SHORT = board(2, line(1, 4, 100), line(3, 2, 50))
TWO_TABLES = board(1, line(1, 1, 420), line(2, 2, 170))


def by_pair(ranking, figure):
    return {one["pair"]: one[figure] for one in ranking["pairs"]}


def refusal_of(content):
    with pytest.raises(Refusal) as refused:
        rank_file(content)
    return refused.value


@pytest.mark.parametrize(
    ("convention", "printed"),
    [
        # Pair 1 has 4 of 4 on the full board. Its top on the short one is 3.5 of 4, 2 of 2, or 4 of 4.
        ("neuberg", ("93.75", "43.75", "31.25", "31.25", "0.00", "100.00")),
        ("added-point", ("87.50", "37.50", "37.50", "37.50", "0.00", "100.00")),
        ("lower-top", ("100.00", "33.33", "33.33", "33.33", "0.00", "100.00")),
        ("scaled", ("100.00", "50.00", "25.00", "25.00", "0.00", "100.00")),
    ],
)
def test_the_convention_that_gives_the_printed_figures_is_found_and_said(convention, printed):
    ranking = rank_file(usebio(numbered(6, printed), FULL, SHORT))

    assert (ranking["convention"], ranking["pair_differences"]) == (convention, [])
    assert ranking["explanation"][0] == "This convention gives the file’s own figures from its scores."
    assert by_pair(ranking, "percentage")["1"] == float(printed[0])
    assert by_pair(ranking, "players")["1"] == ["Ann", "Bob"]


def test_a_printed_figure_that_no_convention_gives_is_listed_and_never_used(tmp_path):
    path = tmp_path / "night.xml"
    path.write_bytes(usebio(numbered(6, ("93.75", "43.75", "31.25", "31.25", "99.00", "100.00")), FULL, SHORT))

    printed = cardnight("rank", path).stdout

    assert "No convention gives all of the file’s figures." in printed
    assert "Pair 5: the file gives 99 and place –; the scores give 0 and place 6." in printed


@pytest.mark.parametrize(
    ("event", "method", "totals"),
    [
        ({"kind": "BUTLER_PAIRS"}, "butler", [6, 0, -6]),  # the datum is 170
        ({"BOARD_SCORING_METHOD": "CROSS_IMPS"}, "cross-imps", [8, 0, -8]),  # (6 + 10) ÷ 2
        ({"kind": "MP_PAIRS"}, "matchpoints", [4, 2, 0]),
    ],
)
def test_the_file_states_the_method(event, method, totals):
    ranking = rank_file(usebio(numbered(6), FULL, **event))

    assert (ranking["method"], [by_pair(ranking, "total")[number] for number in "135"]) == (method, totals)


def test_two_winners_keep_apart_the_pairs_that_share_a_number():
    names = {(1, "NS"): "Ann Bob", (2, "NS"): "Cy Di", (1, "EW"): "Ed Flo", (2, "EW"): "Gus Hal"}
    listed = participants(*(pair(number, two, DIRECTION=side) for (number, side), two in names.items()))

    ranking = rank_file(usebio(listed, TWO_TABLES, WINNER_TYPE=2))

    winners = [(one["pair"], one["players"]) for one in ranking["pairs"] if one["place"] == 1]
    assert winners == [("1 NS", ["Ann", "Bob"]), ("2 EW", ["Gus", "Hal"])]


def test_sections_are_scored_together():
    def section(letter, first, second, score):
        listed = participants(pair(1, first), pair(2, second))
        return f'<SECTION SECTION_ID="{letter}">{listed}{board(1, line(1, 2, score))}</SECTION>'

    both = section("A", "Ann Bob", "Cy Di", 420) + section("B", "Ed Flo", "Gus Hal", 170)

    ranking = rank_file(usebio(f"<SESSION>{both}</SESSION>"))

    assert by_pair(ranking, "percentage") == {"A1": 100, "B2": 100, "A2": 0, "B1": 0}


def test_average_plus_and_minus_follow_the_pairs_own_average():
    ranking = rank_file(usebio(numbered(6), FULL, board(2, line(1, 2, "A6040"), line(3, 4, 50), line(5, 6, 50))))

    # In version 1 they would have 80% and 20%.
    assert [by_pair(ranking, "percentage")[number] for number in "12"] == [100, 0]


def test_places_go_by_factored_imps_and_the_total_stays_the_plain_sum():
    boards = board(1, line(1, 2, 420), line(3, 4, 170)), board(2, line(5, 2, 200), line(6, 4, 0))

    ranking = rank_file(usebio(numbered(6), *boards, kind="CROSS_IMP"))

    # Pair 1 has 6 IMPs from one board, and pair 4 has 6 + 5 from two.
    assert [(one["pair"], one["total"], one["factored"]) for one in ranking["pairs"][:2]] == [
        ("1", 6, 12),
        ("4", 11, 11),
    ]


def test_whatever_is_unclear_gets_a_warning_with_its_line():
    doubtful = board(1, line(1, 2, 420, CONTRACT="3N", PLAYED_BY="N", TRICKS=9), line(3, 9, 170), line(5, 6, "later"))

    ranking = rank_file(usebio(numbered(6), doubtful, DATE="31/02/2026"))

    assert [result["score_ns"] for result in ranking["results"]] == [420, 170]
    assert [warning.split(":")[0] for warning in ranking["warnings"]] == ["Line 14", "Line 16", "Line 15", "Line 4"]


@pytest.mark.parametrize(
    ("content", "rule", "words"),
    [
        (usebio(FULL, kind="SWISS_TEAMS"), "not_pairs", "a team event"),
        (usebio(FULL, kind="INDIVIDUAL"), "not_pairs", "an individual event"),
        (usebio(FULL, BOARD_SCORING_METHOD="AGGREGATE"), "not_pairs", "AGGREGATE"),
        (usebio(numbered(6)), "no_scores", "no travellers"),
        (usebio(f"<SESSION>{FULL}</SESSION>" * 2), "several_sessions", "a file of its own"),
        (usebio(FULL)[:-30], "broken_xml", "cut short"),
        (usebio(board("one", line(1, 2, 50))), "bad_board", "Line 5"),
        (usebio(participants(pair(1, "Ann Bob", DIRECTION="NS") * 2), FULL), "same_pair", "Two pairs"),
        (usebio(FULL, doctype='<!DOCTYPE USEBIO [<!ENTITY club "Riverside">]>'), "xml_entity", "never expanded"),
        (usebio(FULL, "<P>&club;</P>"), "xml_entity", "never expanded"),
        (usebio("<P>" * DEEPEST_NESTING), "too_much_xml", "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_ranked_is_refused_with_the_cause(content, rule, words):
    refusal = refusal_of(content)

    assert (refusal.rule, words in str(refusal)) == (rule, True)


def test_a_file_past_a_limit_is_refused():
    assert refusal_of(usebio(FULL) + b" " * (LARGEST_MB << 20)).rule == "file_too_large"
    assert refusal_of(usebio(board(1, "<TRAVELLER_LINE/>" * (MOST_SCORES + 1)))).rule == "too_many_scores"


def test_a_dtd_is_never_read(tmp_path):
    dtd = tmp_path / "own.dtd"
    dtd.write_text('<!ATTLIST EVENT EVENT_TYPE CDATA "TEAMS">')
    content = usebio(FULL, doctype=f'<!DOCTYPE USEBIO SYSTEM "{dtd}">').replace(b' EVENT_TYPE="PAIRS"', b"")

    assert len(rank_file(content)["pairs"]) == 6


def test_real_sessions_get_the_figures_that_their_own_programs_printed():
    names = shared("duplicate/sessions.txt").read_text().split()

    rankings = [rank_file(shared(f"duplicate/{name}").read_bytes()) for name in names]

    assert rankings
    assert [(one["pair_differences"], one["differences"]) for one in rankings] == [([], [])] * len(names)
