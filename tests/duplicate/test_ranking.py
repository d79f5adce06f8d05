import json

import pytest

from events.duplicate.methods import datum, imps
from service.usecases.duplicate.file_ranking import rank_file
from tests.support.bridge_files import DEAL, PBN, score_table
from tests.support.needs import shared
from tests.support.processes import cardnight

FULL = score_table(1, "1 2 4S N 10 420 - 5", "3 4 4S N 10 420 - 5", "5 6 2S N 10 170 - 2", "7 8 4S N 9 - 50 0")


def ranked(text, method="matchpoints", **options):
    return rank_file(text.encode(), method, **options)


def awards(ranking, side="ns"):
    return [result[f"award_{side}"] for result in ranking["results"]]


def test_matchpoints_are_two_for_a_win_and_one_for_a_tie_and_ties_share_a_place():
    ranking = ranked(FULL)
    assert (awards(ranking), awards(ranking, "ew"), ranking["differences"]) == ([5, 5, 2, 0], [1, 1, 4, 6], [])
    assert [(pair["pair"], pair["place"]) for pair in ranking["pairs"][:4]] == [("8", 1), ("1", 2), ("3", 2), ("6", 4)]


def test_neuberg_scales_a_short_board_and_averages_are_shares_of_the_top():
    short = score_table(2, "1 4 - - - 100 -", "3 2 - - - 50 -", '5 8 - - - "A+" "A-"', '7 6 - - - "Bye" -')
    ranking = ranked(FULL + short)
    # (2 + 1) × 4 ÷ 2 − 1, (0 + 1) × 4 ÷ 2 − 1, and 60% and 40% of 6.
    assert (awards(ranking)[4:], awards(ranking, "ew")[4:]) == ([5, 1, 3.6], [1, 5, 2.4])


def test_butler_scores_against_the_datum_and_cross_imps_against_every_other_table():
    # The datum is 295, which rounds to 300. Cross-IMPs of 420 are (0 + 6 + 10) ÷ 3.
    assert awards(ranked(FULL, "butler")) == [3, 3, -4, -8]
    assert awards(ranked(FULL, "cross-imps")) == pytest.approx([16 / 3, 16 / 3, -2, -26 / 3], abs=1e-4)
    assert (datum({-420: 2, -170: 1, 50: 1}), imps(10), imps(-20), imps(3990), imps(7600)) == (-300, 0, -1, 23, 24)


def test_the_awards_in_a_file_are_compared_and_never_used():
    ranking = ranked(FULL.replace("170 - 2", "170 - 6"))
    assert ranking["differences"] == [{"board": 1, "ns": "5", "ew": "6", "stated_ns": 6, "award_ns": 2}]
    halved = FULL.replace("- 5\n", "- 2.5\n").replace("170 - 2", "170 - 1.0")
    assert ranked(halved)["differences"] == []


def test_a_score_that_cannot_be_read_is_left_out_with_a_warning():
    ranking = ranked(FULL.replace("2S N 10 170 - 2", "- - - ADJ - -"))
    assert (awards(ranking), "row 3" in ranking["warnings"][0]) == ([3, 3, 0], True)


def test_numbers_that_serve_both_directions_make_two_fields():
    ranking = ranked(score_table(1, "1 1 - - - 420 -", "2 2 - - - 170 -"))
    assert [(pair["pair"], pair["place"]) for pair in ranking["pairs"]] == [
        ("1 NS", 1),
        ("2 NS", 2),
        ("2 EW", 1),
        ("1 EW", 2),
    ]


def test_a_team_match_gets_imps():
    teams = '[HomeTeam "Us"][VisitTeam "Them"]'
    text = f'{teams}[Room "Closed"]{PBN}\n{teams}[Room "Open"]' + PBN.replace('"13"', '"10"')
    [match] = ranked(text, "team-imps")["matches"]
    assert (match["home"], match["home_imps"], match["visitors_imps"]) == ("Us", 0, 12)  # 790 against 1390


def test_the_command_prints_a_ranking_for_people(tmp_path):
    (tmp_path / "night.pbn").write_text(FULL.replace("170 - 2", "170 - 6"))
    printed = cardnight("rank", tmp_path / "night.pbn", "--method", "matchpoints").stdout
    assert "100.00%" in printed
    assert "Board 1, 5 v 6: the file gives N-S 6, the scores 2" in printed


def test_real_sessions_get_the_awards_of_their_own_programs():
    sessions = list(map(json.loads, shared("bridge/rankings.jsonl").read_bytes().splitlines()))

    assert sessions
    for session in sessions:
        ranking = rank_file(shared(f"bridge/{session['file']}").read_bytes(), session["method"])
        found = [result["award_ns"] for result in ranking["results"] if result["score_ns"] is not None]
        assert found == pytest.approx([result[4] for result in session["results"] if result[3] is not None], abs=0.06)
        assert ranking["differences"] == []


def test_names_with_spaces_and_no_quotes_are_told_apart_by_their_columns():
    columns = "PairId_NS;PairId_EW;Names_NS\\14;Names_EW;Score_NS"
    rows = "1 2 De Wit-Ng      Lee-Van Dam 420", "3 4 St John-Mc Cabe La Rue-Ho 170", "5 6 Ash-Oak Elm-Yew 50"
    ranking = ranked(score_table(1, *rows, columns=columns))
    names = {pair["pair"]: pair["names"] for pair in ranking["pairs"]}
    assert [names[pair] for pair in "1234"] == ["De Wit-Ng", "Lee-Van Dam", "St John-Mc Cabe", "La Rue-Ho"]
    assert awards(ranking) == [4, 2, 0]


def test_a_match_is_one_however_its_file_numbers_the_boards_and_names_the_teams():
    def game(board, first_hand, score, teams=""):
        deal = DEAL.replace("N:", f"{first_hand}:")
        return f'{teams}[Board "{board}"][Deal "{deal}"][Score "NS {score}"]\n\n'

    owls, larks = '[HomeTeam "Owls"][VisitTeam "Larks"]', '[HomeTeam "Larks"][VisitTeam "Owls"]'
    text = game(1, "N", 420, owls) + game(2, "E", 100) + game(3, "N", 170) + game(4, "E", 50)
    [match] = ranked(text + game(5, "S", 620, larks) + game(5, "S", 600, owls), "team-imps")["matches"]
    assert [(board["board"], board["imps"]) for board in match["boards"]] == [(1, 6), (2, 2), (5, -1)]
    assert (match["home"], match["home_imps"], match["visitors_imps"]) == ("Owls", 8, 1)
