"""What the site holds, and how a folder follows the club."""

import io
import shutil
import stat
from random import Random
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from events.games.registry import PACKAGES
from events.refusal import Refusal
from events.site.initials import initials_of
from service.cli.main import cardnight
from service.pages.site.building import draw_site
from service.simulation import simulator
from service.usecases.books.entering import buy_in
from service.usecases.proofs.backups import back_up
from service.usecases.site.updating import update_sites
from service.usecases.site.writing import export_site
from service.usecases.tables.recording import open_table, record_action
from tests.support.access import as_player, with_roles
from tests.support.corrections import result
from tests.support.databases import on_sqlite
from tests.support.marks import marks_in, plant_marks
from tests.support.pages import AWKWARD_NAME, Reader, words
from tests.support.pairs_night import PairsNight
from tests.support.records import act, seat
from tests.support.seasons import enter_order, open_season
from tests.support.sites import dead_links, files, mentioning, publish_night, write


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def kept(api, folder):
    """Sets the folder, and gives a function that does the server's background work and returns the site's files."""
    api.post("/site", {"folder": str(folder)})

    def updated():
        assert update_sites(api.installation, draw_site) == []
        return files(folder)

    return updated


def choose(api, table, status=201, published=True):
    return api.post(f"/tables/{table}/site-replay", {"published": published}, status)


def picket(api, night, players, **more):
    table = api.post("/tables", {"night": night, "game": "picket", "players": players, **more})["id"]
    api.act(table, act("result", chips={players[0]: 5, players[1]: -5}), act("end"))
    return table


@on_sqlite
def test_no_planted_card_amount_or_contact_detail_is_in_any_file(api, folder):
    planted = plant_marks(api)
    api.act(planted.played, act("end"))
    api.post(f"/nights/{planted.open}/publications")
    choose(api, planted.folded)
    choose(api, planted.played)
    assert choose(api, planted.staked, 422)["rule"] == "for_money"
    assert choose(api, planted.live, 422)["rule"] == "unfinished"

    write(api, folder)

    site = files(folder)
    assert [name for name in site if name.startswith("replays/")] == [f"replays/{planted.folded}.html"]
    assert {name: found for name, text in site.items() if (found := marks_in(text))} == {}
    api.post(f"/nights/{planted.open}/duplicate/releases", {"boards": [1]})
    write(api, folder)
    assert {"table's score", "board's play"} <= marks_in(files(folder)[f"replays/{planted.played}.html"])
    assert "traveller's score" in marks_in(files(folder)[f"nights/{planted.open}/board-1.html"])


def test_a_kept_folder_is_always_what_a_fresh_export_would_be(api, folder, kept, tmp_path):
    def follows():
        write(api, fresh := tmp_path / f"fresh-{api.size()}")
        assert kept() == files(fresh)
        assert dead_links(folder) == []

    ann, bob, cy, twice = api.players("Ann Lee", "Bob Ray", AWKWARD_NAME, "Annie")
    open_season(api)
    first = publish_night(api, "2025-12-04", ann, bob)
    second = publish_night(api, "2026-03-05", twice, bob, cy)
    follows()
    assert mentioning(folder, AWKWARD_NAME) == set()
    api.post(f"/players/{twice}/merge", {"into": ann})
    follows()
    assert not (folder / "players" / twice).exists()
    assert "5 March 2026 Place 1 of 3" in words(kept()[f"players/{ann}/index.html"])
    assert "4 December 2025 Place 1 of 2" in words(kept()[f"players/{ann}/2025.html"])
    api.post(f"/players/{bob}/rename", {"name": "Robert Ray"})
    follows()
    assert "<h1>Robert Ray</h1>" in kept()[f"players/{bob}/index.html"]
    api.post(f"/nights/{second}/publications", {"note": "Names mended"})
    api.post(f"/nights/{second}/publication-withdrawals", {"version": 1, "note": "Wrong names"})
    follows()
    assert "Bob Ray" not in kept()[f"nights/{second}/version-1.html"]
    api.post(f"/nights/{first}/publication-withdrawals", {"version": 1, "note": "Never played"})
    follows()
    assert mentioning(folder, first) == set()
    api.post(f"/players/{bob}/erasure")
    follows()
    assert mentioning(folder, "Ray") == set()
    assert not (folder / "players" / bob).exists()


@on_sqlite
def test_an_erased_name_leaves_the_title_of_a_withdrawn_version(api, folder):
    ann, cy, bob = api.players("Ann", "Cy", "Bob Ray")
    night = api.night(name="In memory of Bob Ray")
    enter_order(api, night, ann, cy)
    api.post(f"/nights/{night}/publications")
    api.post(f"/nights/{night}/changes", {"name": "Spring night"})
    api.post(f"/nights/{night}/publications", {"note": "Renamed"})
    api.post(f"/nights/{night}/publication-withdrawals", {"version": 1, "note": "Wrong title"})
    write(api, folder)
    assert mentioning(folder, "Bob Ray") == {f"nights/{night}/version-1.html"}

    api.post(f"/players/{bob}/erasure")
    write(api, folder)

    assert mentioning(folder, "Bob Ray") == set()


@on_sqlite
def test_the_spare_copy_is_never_kept_inside_a_site(api, folder):
    write(api, folder)

    for inside in (folder, folder / "static"):
        assert api.post("/spare-copy", {"folder": str(inside)}, 422)["rule"] == "inside_site"


@on_sqlite
def test_a_spare_copy_never_goes_online_with_the_site_unnoticed(api, folder):
    def export():
        return CliRunner().invoke(cardnight, ["export", "site", "-o", str(folder), "--data", str(data)]).stderr

    data = api.installation.folder
    folder.mkdir()
    api.post("/spare-copy", {"folder": str(folder)})
    [spare] = folder.iterdir()

    assert "Do not put it online." in export()
    api.post("/spare-copy/stop")
    assert "Do not put it online." in export()
    assert api.post("/site", {"folder": str(folder)}, 422)["rule"] == "private_files"
    shutil.rmtree(spare)
    assert export() == ""


@on_sqlite
def test_commands_that_write_update_a_kept_folder_or_say_why_not(api, folder, kept, tmp_path):
    def run(*arguments):
        done = CliRunner().invoke(cardnight, [*map(str, arguments), "--data", str(api.installation.folder)])
        assert done.exit_code == 0, done.output
        return done.stderr

    ann, bob = api.players("Ann", "Bob")
    night = publish_night(api, "2026-03-05", ann, bob)
    back_up(api.installation, tmp_path / "backup")
    later = publish_night(api, "2026-03-12", ann, bob)
    (roster := tmp_path / "roster.csv").write_text("Name\nCy\n")

    run("import", roster, "--dry-run")
    assert files(folder) == {}
    run("import", roster)
    assert {path.name for path in (folder / "nights").iterdir()} == {night, later}
    run("restore", tmp_path / "backup")
    assert {path.name for path in (folder / "nights").iterdir()} == {night}
    folder.rename(tmp_path / "unplugged")
    for player in (ann, bob):
        assert "The results site could not be updated: No such file" in run("erase", player)


@on_sqlite
def test_a_new_night_leaves_other_nights_and_absent_players_untouched(api, folder):
    ann, bob, cy = api.players("Ann", "Bob", "Cy")
    publish_night(api, "2026-03-05", ann, bob, cy)
    write(api, folder)
    before = {path: path.stat().st_ino for path in folder.rglob("*.html")}

    night = publish_night(api, "2026-03-12", bob, ann)
    write(api, folder)

    written = {path for path in folder.rglob("*.html") if before.get(path) != path.stat().st_ino}
    pages = ("", "record", f"nights/{night}", f"players/{ann}", f"players/{bob}")
    assert written == {folder / "years/2026.html", *(folder / page / "index.html" for page in pages)}
    assert write(api, folder)["written"] == 0
    assert stat.S_IMODE((folder / "index.html").stat().st_mode) == stat.S_IMODE(folder.stat().st_mode) & 0o666


@on_sqlite
def test_every_version_of_a_duplicate_night_has_its_own_travellers_and_scorecards(api, folder):
    night = PairsNight(api)
    night.play(1, 420, 450, -50)
    night.post("releases", boards=[1])
    night.publish()
    night.play(2, 100, 110, 120)
    night.publish()
    write(api, folder)
    assert not (folder / f"nights/{night.id}/board-2.html").exists()
    api.post(f"/nights/{night.id}/close")

    write(api, folder, "fr")

    site = files(folder)
    assert dead_links(folder) == []
    assert "+110" in site[f"nights/{night.id}/pair-3.html"]
    assert "+110" not in site[f"nights/{night.id}/version-1-pair-3.html"]
    assert "La feuille de route de la paire 3" in site[f"players/{night.pairs['3'][0]}/index.html"]


@on_sqlite
def test_only_its_own_files_are_replaced_or_removed(api, club, folder):
    night = publish_night(api, "2026-03-05", *api.players("Ann", "Bob"))
    folder.mkdir()
    (folder / "index.html").write_text("Our club")
    assert api.post("/site", {"folder": str(folder)}, 422)["rule"] == "not_our_file"
    (folder / "index.html").rename(folder / "about.html")

    def pull_the_plug(done, _total):
        if (folder / "nights").exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export_site(club, folder, draw_site, progress=pull_the_plug)
    (folder / "nights" / night / "photo.jpg").write_text("Smiles")
    api.post(f"/nights/{night}/publication-withdrawals", {"version": 1, "note": "Never played"})
    write(api, folder)

    site = files(folder)
    assert [name for name in site if name.startswith("nights/")] == [f"nights/{night}/photo.jpg"]
    assert site["about.html"] == "Our club"
    (folder / "index.html").unlink()
    assert write(api, folder)["written"] == 1
    listed = folder / ".cardnight-site.json"
    listed.write_text(listed.read_text().replace('"index.html"', '"../index.html"'))
    with pytest.raises(Refusal, match="is damaged"):
        write(api, folder)


@on_sqlite
def test_a_folder_that_has_gone_fails_no_publication_and_catches_up(api, folder, kept, tmp_path):
    kept()
    folder.rename(tmp_path / "unplugged")

    night = publish_night(api, "2026-03-05", *api.players("Ann", "Bob"))

    assert api.get("/site")["state"] == "updating"
    assert update_sites(api.installation, draw_site) == ["No such file or directory."]
    assert "The folder of the results site could not be updated." in Reader(api).read(f"/nights/{night}/close")
    (tmp_path / "unplugged").rename(folder)
    assert f"nights/{night}/index.html" in kept()
    api.players("Cy")
    assert api.get("/site")["state"] == "kept"


@on_sqlite
def test_a_folder_is_chosen_only_at_the_machine_and_never_around_the_data(api, folder, tmp_path):
    elsewhere = {"json": {"folder": str(folder)}, "headers": {"X-Forwarded-For": "192.168.1.2"}}

    assert api.send("POST", "/site", 422, **elsewhere)["rule"] == "not_at_the_machine"
    assert api.post("/site", {"folder": str(tmp_path)}, 422)["rule"] == "private_files"
    assert api.post("/site", {"folder": "site"}, 422)["rule"] == "bad_path"
    assert api.get("/site")["state"] == "off"
    assert "index.html" in ZipFile(io.BytesIO(api.get("/site/files"))).namelist()


@on_sqlite
def test_a_replay_goes_once_its_table_turns_out_to_be_for_money(api, club, folder, kept):
    night, players = api.night(), api.players("Ann", "Bob", "Cy", "Di")
    rubber = api.table(night, "bridge", players)
    api.act(rubber, seat(players), result("3NT", players[0], 9), act("end"))
    for_chips, for_counters = picket(api, night, players[:2]), picket(api, night, players[2:], chip_value=0)
    for table in (rubber, for_chips, for_counters):
        choose(api, table)

    def replays():
        return {name[len("replays/") : -len(".html")] for name in kept() if name.startswith("replays/")}

    assert replays() == set()
    api.post(f"/nights/{night}/publications")
    assert replays() == {rubber, for_chips, for_counters}
    stake = {"options": {"money_stake": {"cash": 10, "per_points": 100}}}
    api.post(f"/tables/{rubber}/corrections", {"reason": "It was for money", "changes": [stake]})
    assert replays() == {for_chips, for_counters}
    buy_in(club, api.night("2026-03-21"), players[0], 5, 50)
    assert replays() == {for_counters}
    choose(api, for_counters, published=False)
    assert replays() == set()
    assert dead_links(folder) == []


@on_sqlite
def test_every_game_has_a_replay_with_its_styles(api, club, folder):
    night, players = api.night(), api.players("Ann", "Bob", "Cy", "Di", "Ed")
    for game in PACKAGES:
        seated = players[: max(simulator(game).PARTICIPANTS[0], 4)]
        played = simulator(game).simulate(Random(1), seated, 1, results_only=game == "bridge")
        table = open_table(club, night, game, played["players"], played["options"], chip_value=0)["id"]
        for action in played["actions"]:
            record_action(club, table, action)
        choose(api, table)
    api.post(f"/nights/{night}/publications")

    write(api, folder)

    assert len(mentioning(folder, "The table is finished")) == len(PACKAGES)
    assert dead_links(folder) == []


@on_sqlite
def test_a_member_appears_by_initials_wherever_the_public_looks(api, folder, kept):
    ann, bob, twice = api.players("Ann Lovelace", "Bob", "Annie Lovelace")
    season, night = open_season(api), api.night()
    choose(api, picket(api, night, [ann, bob]))
    enter_order(api, night, twice, bob)
    api.post(f"/nights/{night}/publications")
    api.post(f"/competitions/{season}/publications")
    api.post(f"/players/{ann}/rename", {"name": "Anne Lovelace"})
    api.post(f"/players/{twice}/merge", {"into": ann})
    api.post(f"/nights/{night}/publications")
    kept()
    own, public = Reader(as_player(api, ann), "player"), Reader(api, None)

    own.send("/me/initials", back="/me", initials="yes")

    pages = ("/results", f"/results/{night}", f"/results/{night}?version=1", f"/results/competitions/{season}")
    for shown in (*map(public.read, pages), public.read(f"/seasons/{season}"), kept()[f"players/{ann}/index.html"]):
        assert "A. L." in shown
        assert "Lovelace" not in shown
    assert mentioning(folder, "Lovelace") == set()
    assert mentioning(folder, "is now called") == set()
    assert mentioning(folder, "2 players · Won by A. L.") == {"index.html", "years/2026.html", f"seasons/{season}.html"}
    choices = [one for one in with_roles(api, "results").items("/feed") if one["type"] == "player.initials_set"]
    assert [(one["stream"], one["data"]) for one in choices] == [(ann, {"initials": True})]
    assert [winner["name"] for winner in api.get("/published")["items"][0]["winners"]] == ["A. L."]
    assert "Anne Lovelace" in Reader(api).read(f"/seasons/{season}")
    Reader(api).send(f"/roster/{ann}/initials", back=f"/roster/{ann}")
    assert "Anne Lovelace" in kept()["index.html"]


def test_initials():
    names = ("Jean-Luc de Vries", "Нина  Прикупова", "“Bo” O'Neil", "***")
    assert list(map(initials_of, names)) == ["J.-L. d. V.", "Н. П.", "B. O.", "?"]
