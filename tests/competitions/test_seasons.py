from types import SimpleNamespace

import pytest

from tests.support.pages import Reader
from tests.support.seasons import enter, table

TUESDAY, FRIDAY = 2, 5


def season(api, name, weekday=None):
    body = {"name": name, "starts": "2020-01-01", "ends": "2020-12-31", "weekday": weekday}
    return api.post("/seasons", body | {"rules": {"formula": {"name": "points"}}})


@pytest.fixture
def club(api):
    """Ann wins on a Tuesday and Bob on a Friday. Cy comes only on the Tuesday."""
    ann, bob, cy = api.players("Ann", "Bob", "Cy")
    tuesday, friday = api.night("2020-03-03"), api.night("2020-03-06")
    enter(api, tuesday, {ann: 30, bob: 10, cy: 5})
    enter(api, friday, {ann: 1, bob: 40})
    return SimpleNamespace(ann=ann, bob=bob, cy=cy, tuesday=tuesday, friday=friday)


def test_two_weekly_leagues_and_a_whole_year_run_side_by_side(api, club):
    opened = [season(api, "Tuesdays", TUESDAY), season(api, "Fridays", FRIDAY), season(api, "The year")]
    tuesdays, fridays, year = (one["id"] for one in opened)

    assert ["warnings" in one for one in opened] == [False, False, True]
    assert table(api, "score", season=tuesdays) == [(club.ann, 30), (club.bob, 10), (club.cy, 5)]
    assert table(api, "score", competition=fridays) == [(club.bob, 40), (club.ann, 1)]
    assert table(api, "score", season=year) == [(club.bob, 50), (club.ann, 31), (club.cy, 5)]
    assert [one["name"] for one in api.items("/competitions", night=club.friday)] == ["The year", "Fridays"]
    assert [night["id"] for night in api.get(f"/competitions/{fridays}")["nights"]] == [club.friday]
    own = {player: api.get(f"/players/{player}/season")["season"]["id"] for player in (club.ann, club.cy)}
    assert own == {club.ann: fridays, club.cy: tuesdays}
    draw = {"competition": fridays, "method": "standing"}
    assert api.post(f"/nights/{club.tuesday}/seatings", draw, 422)["rule"] == "not_in_competition"


def test_a_weekday_that_is_changed_moves_the_table_and_its_prizes(api, club):
    league = season(api, "The league", TUESDAY)["id"]
    api.post(f"/competitions/{league}/prizes", {"amounts": [500]})
    api.post(f"/seasons/{league}/changes", {"reason": "A better name", "name": "Our league"})
    assert api.balances("cash") == {club.ann: 500, "prizes": -500}

    api.post(f"/seasons/{league}/changes", {"reason": "The wrong day", "weekday": FRIDAY})

    assert api.balances("cash") == {club.bob: 500, "prizes": -500}


def test_a_night_is_published_with_its_league_and_a_new_league_outdates_nothing(api, club):
    year, visitor = season(api, "The year")["id"], Reader(api, None)
    api.post(f"/nights/{club.tuesday}/publications")
    tuesdays, fridays = season(api, "Tuesdays", TUESDAY)["id"], season(api, "Fridays", FRIDAY)["id"]
    api.post(f"/nights/{club.friday}/publications")

    assert not api.get(f"/nights/{club.tuesday}")["publication"]["outdated"]
    assert "Fridays" in visitor.read(f"/seasons/{fridays}")
    assert "The year" in visitor.read(f"/seasons/{year}")
    visitor.read(f"/seasons/{tuesdays}", 404)
    Reader(api).send(f"/competitions/{tuesdays}/publish", back=f"/seasons/{tuesdays}")
    assert "Ann 30" in visitor.read(f"/seasons/{tuesdays}")


def test_a_merges_preview_shows_every_season_once(api, club):
    season(api, "Tuesdays", TUESDAY)
    year = season(api, "The year")["id"]
    [cyril], later = api.players("Cyril"), api.night("2020-03-10")
    enter(api, later, {cyril: 50, club.bob: 0})
    api.post(f"/competitions/{year}/prizes", {"amounts": [500]})

    [night] = api.post(f"/players/{cyril}/merge", {"into": club.cy}, 200, preview="true")["nights"]

    assert [one["competition"] for one in night["competitions"]] == [year]
    assert {row["player"]: row["after"] for row in night["season_standings"]}[club.cy] == {"place": 1, "score": 55}
    assert {row["player"]: row["after"] for row in night["prizes"]}[club.cy] == {"cash": 500}
