"""Percentages, IMPs and the points of tables are never added together."""

import pytest

from events.duplicate.events import RANKING_POSTED, RankingPosted
from service.storage.append import Write
from tests.support.pages import Reader
from tests.support.seasons import enter, open_season, table


@pytest.fixture
def players(api):
    return api.players("Ann", "Bob", "Cy", "Di")


def duplicate(api, night, players, method="matchpoints"):
    """Ann and Bob get a top, or 6 IMPs, against Cy and Di. In version 1 the unnamed pairs take no places."""
    route = f"/nights/{night}/duplicate"
    api.post(route, {"method": method, "version": 1})
    api.post(f"{route}/pairs", {"pair": "1", "players": players[:2]})
    api.post(f"{route}/pairs", {"pair": "2", "players": players[2:]})
    api.post(f"{route}/results", {"board": 1, "ns": "1", "ew": "2", "score_ns": 420})
    api.post(f"{route}/results", {"board": 1, "ns": "3", "ew": "4", "score_ns": 170})
    return night


def left_due(api):
    return [found["message"] for found in api.get("/audit")["findings"] if found["check"] == "left_due"]


def test_a_percentage_is_not_added_to_rubber_points_and_margins_decide(api, players):
    ann, bob, cy, di = players
    season, night = open_season(api, formula={"name": "points"}, per_night="sum"), duplicate(api, api.night(), players)
    assert table(api, "points", "scale", "unlike", night=night)[0] == (ann, 100, "percentage", False)
    assert table(api, "score", season=season)[0] == (ann, 100)

    enter(api, night, {cy: 900, bob: 20, ann: 10})

    expected = [(bob, 1, 20, 2), (ann, 2, 10, 0), (cy, 2, 900, 0), (di, 4, 0, -2)]
    for scope in ({}, {"game": "bridge"}, {"night": night}):
        assert table(api, "place", "points", "margin", **scope) == expected
    assert sorted(table(api, "score", "points", season=season)) == [
        (ann, 0, 10),
        (bob, 2, 20),
        (cy, 0, 900),
        (di, -2, 0),
    ]
    own = api.get(f"/players/{ann}/season", season=season)["standing"]
    assert (own["points"], own["unlike"], "opponents beaten" in own["explanation"][0]) == (10, True, True)
    assert {row["scale"]: row["points"] for row in api.items(f"/players/{ann}/results")} == {
        "points": 10,
        "percentage": 100,
    }
    assert "1,Bob,2,1,2,20,0" in api.get("/exports/standings-csv").decode()


def test_imps_are_not_added_to_percentages_nor_do_they_break_a_tie(api, players):
    ann, bob, cy, di = players
    season = open_season(api, tie_breaks=["points"])
    duplicate(api, api.night(), players)
    duplicate(api, api.night("2026-03-21"), [cy, di, ann, bob], "cross-imps")

    assert table(api, "place", "points") == [(ann, 1, 100), (bob, 1, 100), (cy, 1, 0), (di, 1, 0)]
    assert [place for _, place in table(api, "place", season=season)] == [1] * 4


def test_the_points_of_several_games_are_not_shown_as_one_figure(api, players):
    ann, bob, *_ = players
    night = api.night()
    enter(api, night, {ann: 900, bob: 100})
    enter(api, night, {ann: 3, bob: 7}, game="members-only")

    assert table(api, "place", "scale") == [(ann, 1, None), (bob, 1, None)]
    assert "1,Ann,2,1,0,,0" in api.get("/exports/standings-csv").decode()
    assert "Place Player Net wins Chips" in Reader(api).read(f"/nights/{night}")
    body = {"name": "All", "starts": "2026-01-01", "ends": "2026-12-31", "rules": {"formula": {"name": "points"}}}
    assert [warning["rule"] for warning in api.post("/seasons", body)["warnings"]] == ["unlike_points"]


def test_a_spreadsheet_s_percentages_stay_apart(api, players):
    sheet = "Date,Game,Player,Percent\n2026-03-01,bridge,Ann,60\n2026-03-01,bridge,Bob,40\n"
    api.send("POST", "/imports", 201, data=sheet.encode())
    enter(api, api.night(), {players[0]: 500, players[1]: 100})

    assert table(api, "points", "unlike") == [(players[0], 500, True), (players[1], 100, True)]


def test_entered_results_are_mended_on_a_closed_night_and_prizes_follow(api, players):
    ann, bob, cy, _ = players
    night = api.night()
    path = f"/results/{enter(api, night, {ann: 9, bob: 1})}/replacements"
    api.post(f"/nights/{night}/prizes", {"amounts": [500]})
    api.post(f"/nights/{night}/close")

    api.post(path, {"reason": "It was Cy", "rows": [{"player": cy, "points": 9}, {"player": bob, "points": 1}]})
    assert (table(api, "points"), api.balances("cash").get(ann, 0), api.balances("cash")[cy]) == (
        [(cy, 9), (bob, 1)],
        0,
        500,
    )
    api.post(path, {"reason": "Never played", "rows": []})
    assert (table(api), api.balances("cash").get(cy, 0), left_due(api)) == ([], 0, [])


def test_a_ranking_of_the_first_release_is_stale_only_once_it_is_added_to_other_points(api, players, monkeypatch):
    ann, bob, cy, di = players
    with monkeypatch.context() as patch:
        patch.setattr("service.usecases.decisions.settling.settle", lambda *_: None)
        night = duplicate(api, api.night(), players)
        posted = RankingPosted(results={"all": enter(api, night, {ann: 100, bob: 100, cy: 0, di: 0})}, tables=[])
    with api.installation.database.writing() as transaction:
        log = Write(transaction, api.installation.club_id(api.club), "operator", api.installation.now())
        log.append(night, RANKING_POSTED, posted)
        log.flush()
    duplicate(api, api.night("2026-03-21"), players)
    assert (table(api, "points", "scale")[0], left_due(api)) == ((ann, 200, "percentage"), [])

    enter(api, api.night("2026-03-28"), {ann: 500, bob: 20})
    assert table(api, "points")[0] == (ann, 600)
    assert ["added to figures of another kind" in message for message in left_due(api)] == [True]
    path = f"/nights/{night}/settlements"
    api.post(path, {"basis": api.post(path, status=200, preview="true")["basis"]})
    assert (table(api, "points")[0], left_due(api)) == ((ann, 500), [])
