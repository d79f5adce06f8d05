"""Figures that the first release left stale stay as stored, until a person settles them from a preview."""

import gzip
import json
from pathlib import Path

import pytest

from service.usecases.proofs.archives import import_archive
from tests.promises.stale_club import END, figures, play
from tests.support.api import Api
from tests.support.corrections import signed_in
from tests.support.databases import on_sqlite
from tests.support.pages import Reader

STORED = Path(__file__).with_name("format-1-stale")
THEN = json.loads((STORED / "figures.json").read_bytes())


def imported(api, stored, tmp_path):
    (tmp_path / "archive").write_bytes(gzip.decompress((stored / "archive.gz").read_bytes()))
    return Api(api.installation, "old", import_archive(api.installation, tmp_path / "archive", "old")["token"], api.app)


@pytest.fixture
def old(api, tmp_path):
    return imported(api, STORED, tmp_path)


def nights(api):
    return {night["date"]: night["id"] for night in reversed(api.items("/nights"))}


def nights_left_due(api):
    report, dates = api.get("/audit"), {night: date for date, night in nights(api).items()}
    assert report["ok"]
    return sorted({dates[found["night"]] for found in report["findings"] if found["check"] == "left_due"})


def settle(api, night):
    basis = api.post(f"/nights/{night}/settlements", status=200, preview="true")["basis"]
    api.post(f"/nights/{night}/settlements", {"basis": basis})


def test_the_old_figures_stay_through_later_play_and_the_audit_warns_of_each(old):
    assert figures(old) == THEN

    players = old.players("Ida", "Jo")
    night = old.night("2026-04-20")
    old.act(old.table(night, "picket", players), END)
    old.post(f"/nights/{night}/close")

    assert figures(old) == THEN
    assert nights_left_due(old) == ["2026-03-02", *(f"2026-03-{day}" for day in range(10, 17))]


def test_once_settled_they_are_those_of_the_same_nights_entered_today(old, api):
    play(api)
    # An old night keeps its version of the scoring, so today's are given the same.
    for night in nights(api).values():
        if api.get(f"/nights/{night}/duplicate")["pairs"]:
            api.post(f"/nights/{night}/duplicate", {"method": "matchpoints", "version": 1})

    for night in nights(old).values():
        if old.items(f"/nights/{night}/due"):
            settle(old, night)

    assert figures(old) == figures(api) != THEN
    assert nights_left_due(old) == nights_left_due(api) == []


@on_sqlite
def test_a_stale_table_shows_its_stored_result_until_a_preview_is_accepted(old):
    night, name = nights(old)["2026-03-10"], {player["id"]: player["name"] for player in old.items("/players")}
    [table] = old.items("/tables", night=night)
    director = signed_in(old, "director")

    def points():
        return {name[player]: own for player, own in old.get(f"/tables/{table['id']}")["result"]["points"].items()}

    size, preview = old.size(), director.post(f"/nights/{night}/settlements", status=200, preview="true")
    assert (old.size(), points()) == (size, {"Ann": 1200, "Bob": -1200, "Cy": 400, "Di": -400})
    assert {name[row["player"]]: row["after"]["points"] for row in preview["night_standings"]}["Ann"] == -400
    assert (len(preview["prizes"]), preview["balances"]) == (3, [])
    assert director.post(f"/nights/{night}/settlements", {"basis": "another"}, 409)["rule"] == "stale_basis"

    director.post(f"/nights/{night}/settlements", {"basis": preview["basis"]})

    assert points() == {"Ann": -400, "Bob": 400, "Cy": 400, "Di": -400}
    assert director.post(f"/nights/{night}/settlements", status=422, preview="true")["rule"] == "no_change"


@on_sqlite
def test_a_director_neither_sees_nor_settles_the_cash_box(old):
    night, director = nights(old)["2026-03-16"], signed_in(old, "director")

    assert (director.items(f"/nights/{night}/due"), len(old.items(f"/nights/{night}/due"))) == ([], 1)
    director.post(f"/nights/{night}/settlements", status=422, preview="true")


@on_sqlite
def test_a_night_s_pages_lead_to_the_preview(old):
    night, reader = nights(old)["2026-03-10"], Reader(old)
    assert "See what would change" in reader.read(f"/nights/{night}")
    assert "Changes in the books" in reader.read(f"/nights/{night}/due")
    assert "no longer what was previewed" in reader.send(f"/nights/{night}/due", 409, f"/nights/{night}/due", basis="x")

    basis = old.post(f"/nights/{night}/settlements", status=200, preview="true")["basis"]
    reader.send(f"/nights/{night}/due", basis=basis)

    assert "See what would change" not in reader.read(f"/nights/{night}")


@on_sqlite
@pytest.mark.parametrize("date", ["2026-03-02", "2026-03-16"])
def test_settling_either_of_two_stale_floats_puts_the_cash_box_right(old, date):
    settle(old, nights(old)[date])

    assert old.balances("cash")["cash-box"] == -16_000


@on_sqlite
def test_the_report_and_finish_lead_to_a_preview_in_which_the_cash_box_rises(old):
    night, reader = nights(old)["2026-03-16"], Reader(old)

    assert "See what would change" in reader.read(f"/books/{night}/report")
    assert "Nothing is unfinished" not in reader.read(f"/nights/{night}/close")
    assert "Cash box +150.00" in reader.read(f"/nights/{nights(old)['2026-03-02']}/due")


@on_sqlite
@pytest.mark.parametrize("date", ["2026-01-13", "2026-01-27"])
def test_settling_one_of_two_floats_whose_errors_cancel_out_leaves_the_cash_box_right(api, tmp_path, date):
    old = imported(api, STORED.with_name("format-1-floats"), tmp_path)
    assert (old.balances("cash")["cash-box"], nights_left_due(old)) == (-5000, ["2026-01-13", "2026-01-27"])

    settle(old, nights(old)[date])

    assert (old.balances("cash")["cash-box"], nights_left_due(old)) == (-5000, [])


@on_sqlite
def test_a_fine_names_whoever_the_books_charged_until_it_is_settled(old):
    night, player = nights(old)["2026-03-10"], {player["name"]: player["id"] for player in old.items("/players")}
    [table] = old.items("/tables", night=night)
    assert old.get(f"/tables/{table['id']}")["rulings"][1]["fine"] == {player["Ann"]: 3}

    settle(old, night)

    assert old.get(f"/tables/{table['id']}")["rulings"][1]["fine"] == {player["Bob"]: 3}
