"""Publications that no longer hold: outdated by the record, or withdrawn by a director."""

import pytest

from service.usecases.standings import figures
from tests.support import shif
from tests.support.pages import Reader
from tests.support.records import seat
from tests.support.seasons import enter, enter_nights, open_season


def outdated(api):
    """Oldest night first."""
    return [night["publication"]["outdated"] for night in reversed(api.items("/nights"))]


def replace(api, night, points):
    [results] = api.items("/results", night=night)
    rows = [{"player": player, "points": figure} for player, figure in points.items()]
    api.post(f"/results/{results['id']}/replacements", {"reason": "A slip", "rows": rows})


def withdraw(api, night, version, status=201):
    return api.post(f"/nights/{night}/publication-withdrawals", {"version": version, "note": "Being checked"}, status)


@pytest.fixture
def three(api):
    ann, bob = api.players("Ann", "Bob")
    season, nights = open_season(api), enter_nights(api, {ann: [420, 420, 420], bob: [0, 0, 0]})
    for night in nights:
        api.post(f"/nights/{night}/publications")
    return ann, bob, season, nights


def test_a_correction_outdates_its_night_and_the_later_ones_whose_season_it_moves(api, three):
    ann, bob, _, nights = three
    replace(api, nights[1], {ann: 430, bob: 0})
    assert outdated(api) == [False, True, False]

    replace(api, nights[1], {ann: 0, bob: 420})
    assert outdated(api) == [False, True, True]
    page = Reader(api)
    assert page.read("/nights").count("Published results outdated") == 2
    for tab in ("", "/door", "/close"):
        assert "The published results are outdated" in page.read(f"/nights/{nights[2]}{tab}")
    assert "Nothing is unfinished" not in page.read(f"/nights/{nights[2]}/close")

    replace(api, nights[1], {ann: 420, bob: 0})
    assert outdated(api) == [False] * 3


def test_a_merge_and_a_change_of_season_outdate(api, three):
    ann, _, season, nights = three
    api.post(f"/players/{ann}/merge", {"into": api.players("Anna")[0]})
    assert outdated(api) == [True] * 3
    api.post(f"/players/{ann}/unmerge")

    api.post(f"/seasons/{season}/changes", {"reason": "Agreed", "name": "2026", "rules": {"best": 2}})
    assert outdated(api) == [False, False, True]
    api.post(f"/nights/{nights[2]}/publications")
    assert outdated(api) == [False] * 3


def test_a_ruling_outdates(api):
    table = shif.played(api)
    api.post(f"/nights/{table.night}/publications")

    api.post(f"/tables/{table.id}/rulings", {"kind": "void", "step": 0, "whole_table": True, "reason": "A wrong pack"})

    assert api.get(f"/nights/{table.night}")["publication"] == {"version": 1, "withdrawn": False, "outdated": True}


def test_a_void_table_is_not_unfinished(api):
    night, players = api.night(), api.players("Ann", "Bob", "Cy", "Di")
    table = api.table(night, "bridge", players)
    api.act(table, seat(players))
    assert api.get(f"/nights/{night}/publication-draft")["unfinished"] == 1

    api.post(f"/tables/{table}/rulings", {"kind": "void", "step": 0, "whole_table": True, "reason": "Never began"})

    assert api.get(f"/nights/{night}/publication-draft")["unfinished"] == 0


def test_the_list_of_nights_ranks_no_season_that_has_not_changed(api, three, monkeypatch):
    outdated(api)
    enter(api, api.night("2026-04-01"), {three[0]: 1, three[1]: 0})
    monkeypatch.setattr(figures, "season_table", None)

    assert len(api.items("/nights")) == 4


def test_a_withdrawn_version_shows_its_note_and_its_figures_nowhere(api, three):
    ann, bob, _, (*_, night) = three
    replace(api, night, {ann: 777, bob: 0})
    api.post(f"/nights/{night}/publications", {"note": "Ann scored 777"})

    withdraw(api, night, 2)

    assert withdraw(api, night, 2, 422)["rule"] == "already_withdrawn"
    withdraw(api, night, 3, 404)
    gone = api.get(f"/published/{night}", version=2)
    assert gone["withdrawn"]["note"] == "Being checked"
    assert [gone[part] for part in ("standings", "tables", "season", "changes")] == [[]] * 4
    assert api.get(f"/published/{night}")["version"] == 1
    replace(api, night, {ann: 77, bob: 0})
    api.post(f"/nights/{night}/publications")
    assert api.get(f"/published/{night}")["changes_since"] == 1
    for version in (1, 2, 3):
        assert "777" not in Reader(api, None).read(f"/results/{night}", version=version)


def test_a_night_with_no_version_left_leaves_the_public_lists_until_it_is_published_again(api, three):
    _, _, season, (*_, night) = three
    public = Reader(api, None)

    withdraw(api, night, 1)

    assert "Being checked" in public.read(f"/results/{night}")
    assert "Ann" not in public.read(f"/results/{night}")
    assert night not in public.html("/results") + Reader(api).html("/wall").partition("Scan for the results")[2]
    assert "Ann 200" in public.read(f"/seasons/{season}")
    assert api.get(f"/nights/{night}")["publication"] == {"version": 1, "withdrawn": True, "outdated": False}
    assert api.post(f"/nights/{night}/publications")["version"] == 2
    assert "Ann 300" in public.read(f"/seasons/{season}")
