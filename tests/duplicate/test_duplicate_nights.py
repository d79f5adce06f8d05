import pytest

from service.usecases.context import operator_of
from service.usecases.duplicate.file_ranking import rank_file
from tests.support.access import with_roles
from tests.support.bridge_files import DEAL, HAND_RECORD, LIN, PBN, RANKS, TOMORROW, score_table
from tests.support.corrections import audit_errors
from tests.support.pbn import exported

TOTALS = '[TotalScoreTable "PairId;Names"]\n1 "Ann - Bob"\n2 "Cy;Di"\n3 "Ed & Flo"\n4 "Gus - Hal"\n'
SESSION = score_table(1, "1 2 4S N 10 420 -", "3 4 2S N 10 170 -", more=f'[Deal "{DEAL}"]\n{TOTALS}')


def upload(api, text, status=201, **query):
    return api.send(
        "POST", "/imports", status, data=text.encode() if isinstance(text, str) else text, query_string=query
    )


def only_night(api):
    [night] = api.items("/nights")
    return night["id"]


def places(api, night):
    names = {player["id"]: player["name"] for player in api.items("/players")}
    return {names[row["player"]]: row["place"] for row in api.items("/standings", night=night)}


@pytest.fixture
def evening(api):
    """A night with board 1 prepared, and two tables."""
    upload(api, HAND_RECORD, date=TOMORROW)
    night, players = only_night(api), api.players("Ann", "Cy", "Bob", "Di", "Ed", "Gus", "Flo", "Hal")
    return night, players, [api.table(night, "bridge", players[at : at + 4], scoring="duplicate") for at in (0, 4)]


def result(declarer, contract):
    return {"type": "result", "board": 1, "contract": contract, "declarer": declarer, "tricks": 10}


def test_a_dry_run_shows_its_plan_and_a_resaved_copy_adds_nothing(api):
    planned = upload(api, PBN, 200, preview=True)
    assert (planned["plan"]["players"], planned["plan"]["nights"], api.size()) == (
        ["Ann", "Bob", "Cy", "Di"],
        ["2026-03-14"],
        1,
    )
    assert upload(api, PBN + "\n" + SESSION)["results"] == 2
    resaved = ("% again\n" + PBN + "\n" + SESSION).replace("\n", "\r\n").encode("utf-16")
    assert upload(api, resaved) == {"tables": [], "events": 0, "skipped": 1}


def test_an_upload_may_be_a_spreadsheet_and_a_bad_one_stores_nothing(api):
    assert upload(api, PBN + '\n[Deal "N:', 422)["rule"] == "broken_tag"
    upload(api, b" " * (32 * 1024 * 1024 + 1), 413)
    assert api.size() == 1
    assert upload(api, "Name;Status\nAnn;member\n")["players"] == ["Ann"]
    assert len(upload(api, LIN + "nt|" + "chat " * 60_000 + "|")["tables"]) == 1


def test_a_score_table_ranks_its_night_and_a_corrected_copy_replaces_its_scores(api):
    upload(api, SESSION)
    night = only_night(api)
    assert {name for name, place in places(api, night).items() if place == 1} == {"Ann", "Bob", "Gus", "Hal"}

    assert upload(api, SESSION.replace("2S N 10 170", "4S N 11 450"))["results"] == 1

    assert {name for name, place in places(api, only_night(api)).items() if place == 1} == {"Cy", "Di", "Ed", "Flo"}
    again = rank_file(exported(operator_of(api.installation, api.club)), "matchpoints")
    assert [(pair["names"], pair["total"]) for pair in again["pairs"][:2]] == [("Cy;Di", 2), ("Ed;Flo", 2)]
    assert audit_errors(api) == []


def test_a_posted_ranking_does_not_show_the_boards_that_are_still_to_come(api):
    upload(api, SESSION.replace('[Date "2026.03.14"]', ""), date=TOMORROW)
    upload(api, HAND_RECORD.replace('"1"', '"2"'), date=TOMORROW)
    boards = api.get(f"/nights/{only_night(api)}/duplicate")["boards"]
    assert [board["released"] for board in boards] == [True, False]


def test_other_cards_on_the_same_date_make_another_night(api):
    upload(api, HAND_RECORD, date=TOMORROW)
    assert upload(api, HAND_RECORD.replace("N:", "E:"), date=TOMORROW)["boards"] == 1
    assert len(api.items("/nights")) == 2


def test_results_at_tables_are_ranked_by_the_pinned_method_and_the_director_can_overrule_one(api, evening):
    night, players, tables = evening
    route = f"/nights/{night}/duplicate"
    api.post(route, {"method": "cross-imps"})
    api.act(tables[0], result(players[0], "4S"))
    api.act(tables[1], result(players[4], "2S"))
    assert [line["award_ns"] for line in api.get(route)["boards"][0]["results"]] == [6, -6]

    api.post(f"{route}/postings")
    assert (places(api, night)["Ann"], api.get(route)["posted"]) == (1, "current")
    api.post(f"{route}/pairs", {"pair": "1", "players": players[0:3:2]})
    line = {"board": 1, "ns": "1", "ew": "2", "contract": "4S", "declarer": "N", "tricks": 9}
    assert api.post(f"{route}/results", line)["score_ns"] == -50

    assert (places(api, night)["Ed"], len(api.get(route)["boards"][0]["results"])) == (1, 2)
    assert api.post(f"{route}/results", line, 422)["rule"] == "already_scored"
    assert api.post(f"{route}/results", line | {"ns": "Ann"}, 422)["rule"] == "bad_pair"
    assert audit_errors(api) == []


def test_a_posted_ranking_counts_once_in_all_time_standings_whenever_its_tables_end(api, evening):
    night, players, tables = evening
    api.act(tables[0], result(players[0], "4S"), {"type": "end"})
    api.act(tables[1], result(players[4], "2S"))
    api.post(f"/nights/{night}/duplicate/postings")
    api.act(tables[1], {"type": "end"})
    later = api.table(night, "bridge", players[:4], scoring="duplicate")
    api.act(later, result(players[0], "3S") | {"board": 2}, {"type": "end"})
    api.post(f"/tables/{tables[0]}/rulings", {"kind": "void", "whole_table": True, "step": 0, "reason": "Fouled"})

    assert [row["tables"] for row in api.items("/standings")] == [1] * 8
    assert api.items("/standings") == api.items("/standings", night=night)
    assert len(api.items("/standings", table=later)) == 4
    assert audit_errors(api) == []


def test_a_ruling_that_adjusts_a_hand_changes_its_line(api, evening):
    night, players, tables = evening
    api.act(tables[0], result(players[0], "4S"))
    dispute = api.post(f"/tables/{tables[0]}/disputes", {"step": 0, "text": "A revoke"})["id"]
    points = dict(zip(players, (-470, 470, -470, 470), strict=False))
    api.post(f"/disputes/{dispute}/rulings", {"kind": "adjusted", "reason": "One trick", "points": points})
    assert api.get(f"/nights/{night}/duplicate")["boards"][0]["results"][0]["score_ns"] == -50


def test_prepared_cards_show_only_once_the_board_is_released(api, evening):
    night, players, tables = evening
    director = with_roles(api, "director")
    api.act(tables[0], result(players[0], "4S"))
    api.act(
        tables[1],
        {"type": "deal", "board": 1, "hands": {players[4]: [rank + "S" for rank in RANKS]}},
        result(players[4], "2S"),
    )
    views = [f"/nights/{night}/duplicate", *(f"/tables/{table}/replay" for table in tables)]
    assert ["'AS'" in str(director.get(view)) for view in views] == [False] * 3

    director.post(f"/nights/{night}/duplicate/releases", {"boards": [1]})

    assert ["'AS'" in str(director.get(view)) for view in views] == [True] * 3
