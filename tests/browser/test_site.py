"""The results site in a browser: from a disk, and from a subfolder of a plain web server on plain http."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from service.usecases.site.checking import check_site
from tests.support.browser import HALL_ADDRESS, PHONE, SERIOUS_VIOLATIONS, Device
from tests.support.corrections import result
from tests.support.databases import on_sqlite
from tests.support.records import act, seat
from tests.support.sites import dead_links, publish_night, speaking_to, steal, write

PASSED = "Checked: the record has only been added to since your last visit."


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_arguments):
        pass


@contextmanager
def plain_server(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def visitor(browser, app, tmp_path):
    """A phone, and a server whose subfolder `club/results` is the site. Any request beyond that is a fault."""
    with plain_server(tmp_path / "www") as port:
        phone = Device(browser, port, app.url_map)
        phone.site = tmp_path / "www" / "club" / "results"
        phone.homes = (phone.site.as_uri(), f"http://{HALL_ADDRESS}:{port}/club/results")
        yield phone
        phone.context.close()
    assert [fault for fault in phone.faults if not fault.startswith(f"a request to {phone.homes[0]}/")] == []


def must_be_accessible(phone):
    phone.page.locator("#guard[data-outcome]").wait_for()
    phone._load_axe()
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], phone.page.url
    assert phone.page.evaluate(SERIOUS_VIOLATIONS, {}) == [], phone.page.url


def test_the_demos_site_works_from_a_disk_and_from_a_subfolder(demo, visitor):
    write(demo, visitor.site)
    assert dead_links(visitor.site) == []
    replays = sorted(visitor.site.glob("replays/*.html"))
    assert len(replays) == 2

    for home, replay in zip(visitor.homes, replays, strict=True):
        visitor.page.goto(f"{home}/index.html")
        visitor.tap("Sample season").shows("The leaders' race, night by night").shows(PASSED)
        visitor.page.goto(f"{home}/replays/{replay.name}")
        opened_at = int(visitor.page.input_value("#slider"))
        assert 0 < opened_at < int(visitor.page.get_attribute("#slider", "max"))
        visitor.shows(f"Step {opened_at} of").tap("To the start")
        start = visitor.shows("Before the first entry").page.inner_html("#felt")
        visitor.page.locator("#slider").fill("20")
        visitor.tap("Next").shows("Step 21 of")
        visitor.page.keyboard.press("ArrowLeft")
        assert visitor.shows("Step 20 of").page.inner_html("#felt") != start
        must_be_accessible(visitor)
        visitor.tap("Every step").page.locator("[data-step='3']").click()
        visitor.shows("Step 3 of").tap("To the end").shows("The table is finished")

    visitor.page.clock.install()
    visitor.page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    visitor.tap("Play it").shows("Before the first entry").page.clock.run_for(2500)
    visitor.shows("Step 2 of").tap("Pause").page.clock.run_for(5000)
    visitor.shows("Step 2 of").shows("Play it")
    visitor.page.clock.resume()

    kinds = ("index", "record/index", "seasons/*", "competitions/*/index", "players/index", "players/*/index")
    for kind in (*kinds, "nights/*/version-2", "nights/*/board-1", "nights/*/pair-*"):
        visitor.page.goto(min(visitor.site.glob(f"{kind}.html")).as_uri())
        must_be_accessible(visitor)


@on_sqlite
def test_an_honest_publication_passes_and_a_rewritten_log_raises_the_warning(api, visitor, tmp_path, monkeypatch):
    def visit(words):
        for home in visitor.homes:
            visitor.page.goto(f"{home}/index.html")
            visitor.shows(words, "#guard")

    monkeypatch.setattr("service.usecases.site.record.LINKS_A_FILE", 3)
    players = api.players("Ann", "Bob")
    publish_night(api, "2026-03-01", *players)
    stolen = steal(api, tmp_path / "stolen")
    write(api, visitor.site)
    visit("This browser will check the club’s record at each visit.")
    for day in range(2, 9):
        publish_night(api, f"2026-03-0{day}", *players)
    write(api, visitor.site)
    visit(PASSED)
    assert visitor.page.evaluate("crypto.subtle") is None

    with speaking_to(api, stolen) as forger:
        write(forger, visitor.site)
        visit("Warning: this site shows less of the club’s record")
        for day in range(2, 10):
            publish_night(forger, f"2026-03-0{day}", *players[::-1])
        write(forger, visitor.site)
    visit("Warning: the club’s record has been rewritten since your last visit.")

    expect(visitor.page.get_by_role("alert")).to_be_in_viewport()
    must_be_accessible(visitor)
    visitor.origin = "blob:http:/"  # the saved file is made in the page
    assert check_site(visitor.site, visitor.download("Save what this browser saw").encode())["rule"] == "rewritten"
    visitor.origin = visitor.homes[1]
    visitor.tap("What this means").shows("has been rewritten", "#guard")
    visitor.tap("It has been explained: accept the record as it is now").shows(PASSED)


def test_a_director_chooses_a_replay_and_the_server_keeps_the_folder(club, desk, tmp_path):
    night, players = club.night(), club.players("Ann", "Bob", "Cy", "Di")
    table = club.table(night, "bridge", players)
    club.act(table, seat(players), result("3NT", players[0], 9), act("end"))
    club.post("/site", {"folder": str(tmp_path / "site")})

    desk.open(f"/{club.club}/nights/{night}/close").tap("Publish the results")
    desk.tap("The results site, and this night’s replays").tap("Publish the replay").shows("On the site")
    desk.must_be_usable("site.overview")

    for _ in range(150):
        if "up to date. It was last updated" in desk.open(f"/{club.club}/club/site").page.inner_text("main"):
            break
        desk.page.wait_for_timeout(400)
    assert (tmp_path / "site" / "replays" / f"{table}.html").is_file()
    desk.tap("Stop updating it").shows("The folder is no longer updated.")
