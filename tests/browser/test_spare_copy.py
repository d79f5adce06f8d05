"""The laptop dies in the middle of a night, and another takes its place."""

import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from service.usecases.access.first_run import FIRST_RUN_FILE
from service.usecases.installation import Installation
from tests.browser.steps import desk, office, pads
from tests.faults.sites import wait_for
from tests.support.access import add_user
from tests.support.api import Api
from tests.support.browser import LAPTOP
from tests.support.needs import ROOT
from tests.support.processes import COMMAND, Server, environment, free_port, wait_until_up


@contextmanager
def laptop_serving(folder, port):
    """A server at the hall's one address, which is killed at the end."""
    command, settings = [*COMMAND, "serve", "--port", str(port)], {"CARDNIGHT_SPARE_SECONDS": "0.2"}
    with subprocess.Popen(command, env=environment(folder) | settings, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until_up(server := Server(process, port))
            yield server
        finally:
            process.kill()


def is_down(server):
    try:
        server.request("GET", "/healthz")
    except OSError:
        return True
    return False


def test_the_night_goes_on_from_the_spare_copy(device, tmp_path):
    data, stick, port = tmp_path / "data", tmp_path / "stick", free_port()
    stick.mkdir()
    with Installation(data) as installation:
        club = Api.for_new_club(installation)
        add_user(club, "olga", "admin", "director", "auditor")
        people, night = club.players("Anna", "Boris", "Clara", "Dmitri"), club.night()
        table = club.table(night, "bridge", people)
        club.act(table, {"type": "seat", "seats": dict(zip("NESW", people, strict=True)), "dealer": people[0]})
        pin = club.post(f"/tables/{table}/pass")["pin"]

    def ask(server, path):
        return server.request("GET", club.prefix + path, None, club.headers)[1]

    def enter_table(phone):
        return phone.open("/riverside/").type("Table PIN", pin).tap("Go to the table")

    with laptop_serving(data, port) as server:
        olga = office.sign_in(device(LAPTOP, port).open("/riverside/"), "olga").open(f"/riverside/nights/{night}")
        olga.tap("Keep one on a USB stick").type("Folder", stick / "typo").tap("Keep the spare copy there")
        olga.shows("Is the stick in?").type("Folder", stick).tap("Keep the spare copy there")
        olga.shows("on the same disk").tap("Yes, save it").shows("It has every entry.")
        olga.must_be_usable("spare_copy.overview").open(f"/riverside/nights/{night}")

        pocket = stick.rename(tmp_path / "pocket")
        phone = enter_table(device(port=port))
        pads.saved(pads.bridge_result(phone, "3NT", "Anna", 9))
        olga.shows("stick is gone", "#spare-copy").must_be_usable("nights.night", "stick-gone")
        pocket.rename(stick)
        olga.shows("It has every entry.", "#spare-copy").page.close()

    wait_for(lambda: is_down(server))
    shutil.rmtree(data)
    pads.bridge_result(phone, "2♠", "Boris", 8)

    with laptop_serving(data, port) as server:
        # The phone finds the new server before its club is there.
        phone.page.wait_for_event("response", lambda reply: reply.request.method == "POST")
        laptop = device(LAPTOP, port).open(f"/_/setup/{(data / FIRST_RUN_FILE).read_text()}")
        laptop.tap("Restore a spare copy").type("Folder", tmp_path).tap("Search").shows("No spare copy or backup")
        laptop.type("Folder", stick).tap("Search").must_be_usable("first_restore.choose")
        laptop.tap("Restore this copy").shows("PINs work as before").must_be_usable("first_restore.choose", "done")

        pads.saved(phone).shows("2♠ by Boris", "#latest")
        second = enter_table(device(port=port))
        pads.saved(pads.bridge_result(second, "4♥", "Clara", 10))
        office.sign_in(laptop.tap("Go to riverside"), "olga").open(f"/riverside/nights/{night}")
        expect(laptop.page.locator("#spare-copy")).to_contain_text("The spare copy is")
        desk.close_night(desk.end_table(desk.go_to(laptop, "Finish"), 1))

        assert [hand["contract"] for hand in ask(server, f"/tables/{table}")["hands"]] == ["3NT", "2S", "4H"]
        assert ask(server, "/audit")["findings"] == []
        assert [key["reason"] for key in ask(server, "/keys")["items"]] == ["founded", "restored"]
        wait_for(lambda: ask(server, "/spare-copy")["behind_seconds"] is None)
        for each in (phone, second, laptop):
            each.page.close()

    # While the server was away, the pad's requests failed, and the browser logged that.
    phone.faults[:] = [fault for fault in phone.faults if "ERR_CONNECTION" not in fault and "503" not in fault]
