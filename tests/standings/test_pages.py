"""Published results and seasons: what shows, and to whom."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME, Reader
from tests.support.seasons import enter, enter_nights, open_season

GAMES = ["bridge", "card-lotto", "members-only", "picket", "shif-shof-shum"]
SEASON = {"name": AWKWARD_NAME, "starts": "2026-01-01", "ends": "2026-12-31", "formula": "points", "games": GAMES}
SEASON |= {"per_night": "sum", "total": "sum", "form": "season"}


def publish(api, night, **body):
    api.post(f"/nights/{night}/publications", body)


@on_sqlite
def test_results_are_public_once_published_and_keep_their_versions(api):
    (ann, bob), night, anyone = api.players(AWKWARD_NAME, "Bob"), api.night(), Reader(api, kind=None)
    entered = enter(api, night, {ann: 220, bob: 110})
    anyone.read(f"/results/{night}", 404)
    publish(api, night)
    rows = [{"player": ann, "points": 920}, {"player": bob, "points": 110}]
    api.post(f"/results/{entered}/replacements", {"rows": rows, "reason": "It was game."})
    assert f"1 {AWKWARD_NAME} 220" in anyone.read(f"/results/{night}")
    publish(api, night, note="Hand 1 was wrong.")
    assert f"{AWKWARD_NAME} had place 1 with 220, and now has place 1 with 920" in anyone.read(f"/results/{night}")
    assert re.search("A later version.* 220 ", anyone.read(f"/results/{night}", version=1))
    anyone.read(f"/results/{night}", 404, version=3)


@on_sqlite
def test_results_lead_to_their_checkpoint_and_show_no_chips(api):
    (ann, bob), night = api.players("Ann", "Bob"), api.night()
    enter(api, night, {ann: 4321, bob: -4321}, "chips", "picket")
    publish(api, night)
    html = Reader(api).html(f"/results/{night}")
    address = urlsplit(unescape(re.search('href="(/riverside/check[^"]+)"', html)[1]))
    assert parse_qs(address.query)["note"] == [api.get(f"/published/{night}")["checkpoint"]]
    assert "4,321" not in html + Reader(api).html("/wall")


def test_only_published_nights_are_listed_latest_first(api, monkeypatch):
    monkeypatch.setattr("service.pages.standings.results.NIGHTS_A_PAGE", 2)
    ann, bob = api.players("Ann", "Bob")
    nights, anyone = enter_nights(api, {ann: [1, 2, 3, 4], bob: [0, 0, 0, 0]}), Reader(api, kind=None)
    for night in (nights[3], nights[0], nights[1]):
        publish(api, night)
    first, second, fourth = (f"{day} March 2026 2 players · Won by Ann" for day in (1, 2, 4))
    assert anyone.read("/results").startswith(f"Results Nights {fourth} {second} Earlier nights")
    assert anyone.read("/results", after=nights[1]).startswith(f"Results Nights {first} English")
    anyone.read("/results", 404, after=nights[2])


@on_sqlite
def test_a_visitor_sees_a_season_only_as_it_was_published(api):
    (ann, bob), anyone = api.players("Ann", "Bob"), Reader(api, kind=None)
    season, later = open_season(api, formula={"name": "points"}), open_season(api, 2027)
    first, _ = enter_nights(api, {ann: [62, 700], bob: [50, 0]})
    anyone.read(f"/seasons/{season}", 404)
    publish(api, first)
    assert "1 Ann 62 2 Bob 50" in anyone.read(f"/seasons/{season}")
    assert "762" in Reader(api).read(f"/seasons/{season}")
    anyone.read(f"/seasons/{later}", 404)
    assert "Table PIN" in anyone.read(f"/seasons/{season}/standings.csv")


@on_sqlite
def test_each_row_of_a_season_explains_itself(api):
    ann, bob, cy = api.players("Ann", "Bob", "Cy")
    enter_nights(api, {ann: [60, 40, 10], bob: [50, 50, 5], cy: [99]})
    page = Reader(api)
    shown = page.send("/seasons", **SEASON, best="2", minimum_nights="2", tie_break_1="best_night")
    assert "1 Ann 2 nights counted · 1 dropped · Tie broken 100 Level with Bob." in shown
    assert "3 Mar 2026 Dropped 10" in shown
    assert "– Cy 1 night counted · Too few to rank 99" in shown
    (season,) = api.items("/seasons")
    assert (season["name"], season["rules"]["games"]) == (AWKWARD_NAME, None)
    assert "no results here" in page.read(f"/seasons/{season['id']}", game="picket")
    assert "Nights dropped" in page.html(f"/seasons/{season['id']}/standings.csv")


@on_sqlite
def test_changing_a_season_reads_only_the_chosen_formulas_settings(api):
    season, typed = open_season(api), SEASON | {"formula": "ladder", "ladder": "5, 3 1", "top": "7", "games": "bridge"}
    assert "5, 3, 1" in Reader(api).send(f"/seasons/{season}/rules", **typed, reason="Voted.")
    assert api.get(f"/seasons/{season}")["rules"]["formula"] == {
        "name": "ladder",
        "version": 1,
        "ladder": [5, 3, 1],
        "base": 0,
    }


@on_sqlite
def test_a_wrong_rule_is_marked_at_its_field(api):
    for field, wrong in {
        "best": {"best": "0"},
        "minimum_nights": {"minimum_nights": "11", "of": "10"},
        "top": {"formula": "share", "top": "-1"},
        "ladder": {"formula": "ladder", "ladder": "ten"},
        "games": {"games": []},
        "total": {"total": "median"},
    }.items():
        pages = Reader(api)
        sent = {"csrf": pages.csrf, "back": "/riverside/seasons/new"} | SEASON | wrong
        reply = pages.client.post("/riverside/seasons", data=sent)
        assert (reply.status_code, f'id="season-{field}-fault"' in reply.text) == (422, True)
    Reader(api).send("/seasons", 422, **SEASON, tie_break_1="age")
    assert api.items("/seasons") == []
