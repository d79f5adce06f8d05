import json
import re
from base64 import b64decode
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from events.games.registry import PACKAGES
from service.usecases.access.users import add_user
from service.usecases.context import operator_of
from service.usecases.proofs.archives import verify_archive
from tests.support.api import Api
from tests.support.hledger import hledger
from tests.support.pages import Reader
from tests.support.processes import serving
from tests.support.proofs import errors, saved


def events_of(api):
    return [json.loads(b64decode(event["record"])) for event in api.items("/events", limit=1000)]


def test_it_holds_a_season_of_every_game_with_one_night_open(demo):
    names, nights = [player["name"] for player in demo.items("/players")], demo.items("/nights")
    assert len(names) >= 24
    assert all(re.search(letters, " ".join(names)) for letters in ("[a-z]", "[а-я]", "[éèœ]"))
    assert Counter(night["name"] == "Cup evening" for night in nights) == {False: 12, True: 2}
    assert [night["id"] for night in demo.items("/nights", open="true")] == [demo.made["nights"][-1]]
    assert datetime.now().astimezone().date() - date.fromisoformat(nights[0]["date"]) <= timedelta(days=1)
    assert len([row for row in demo.items("/standings", season=demo.made["season"]) if row["place"]]) >= 24
    live = demo.get(f"/nights/{nights[0]['id']}/unfinished")["tables"]
    assert {table["game"] for table in live} == set(PACKAGES)


def test_its_cup_has_paid_all_its_fees_to_its_finalists(demo):
    cup = f"/competitions/{demo.made['cup']}"
    prizes, [final] = demo.get(f"{cup}/prizes"), demo.get(f"{cup}/progress")["stages"][-1]["rounds"]
    finalists = {entrant["players"][0]["id"] for entrant in final["tables"][0]["entrants"]}
    assert sum(row["paid"] for row in prizes["prizes"]) + prizes["kept"] == (12 + 11) * 500
    assert {row["player"] for row in prizes["prizes"]} <= finalists


def test_every_game_is_recorded_both_ways_and_the_clock_runs_up_to_now(demo):
    events = events_of(demo)
    games = {event["stream"]: event["data"]["game"] for event in events if event["type"] == "table.opened"}
    actions = [(event["stream"], event["data"]["action"]) for event in events if event["type"] == "table.action"]
    assert {games[table] for table, action in actions if action["type"] == "result"} == set(PACKAGES)
    assert {games[table] for table, action in actions if "hands" in action} == set(PACKAGES)
    assert {"table.corrected", "table.ruled", "duplicate.counted", "publication.made"} <= {e["type"] for e in events}
    kinds = {event["data"]["kind"] for event in events if event["type"] == "books.entry"}
    assert {"fee", "buy_in", "cash_out", "prize", "fine", "write_off", "reversal", "over_short"} <= kinds
    times = [datetime.fromisoformat(event["recorded"]) for event in events]
    assert times == sorted(times)
    assert times[-1] < datetime.now(UTC)


def test_its_audit_has_no_errors_and_warns_only_of_what_was_staged(demo):
    report = demo.get("/audit")
    assert (report["ok"], errors(report)) == (True, [])
    nights = [None, *demo.made["nights"]]
    warned = Counter((found["check"], nights.index(found["night"])) for found in report["findings"])
    assert warned[("count_difference", 9)] == 3  # one stack, all stacks together, and the cash box
    assert warned.pop(("old_debt", 0), 0) <= 5  # the unpaid subscriptions, once the year is 30 days old
    assert set(warned) <= {("count_difference", 9), ("after_closing", 5), ("after_closing", 11), ("year_adjusted", 0)}


def test_hledger_accepts_its_journal_until_an_amount_is_changed(demo):
    journal = demo.get("/exports/hledger").decode()
    assert all(name in journal for name in ("O'Trick", "(Ace", "Зайцев", "Cœur"))
    accepted = hledger(journal, "check", "--strict")
    assert (accepted.returncode, accepted.stderr) == (0, "")
    rejected = hledger(journal.replace("  100 chips", "  101 chips", 1), "check")
    assert (rejected.returncode, "could not balance" in rejected.stderr) == (1, True)


def test_it_has_a_signed_year_that_agrees_with_the_bank_and_one_adjustment(demo):
    [year] = demo.items("/years")
    accounts = demo.get(f"/years/{year['position']}")
    assert demo.get("/bank/reconciliation", date=year["last"])["reconciled"]
    assert [bool(month["income"] and month["expenditure"]) for month in accounts["months"]] == [True] * 12
    assert accounts["expenditure"]["before"] > 0
    assert accounts["adjusted_surplus"] - accounts["surplus"] == 1240 - 1420


def test_all_but_a_few_members_have_paid_this_years_subscription(demo):
    today = demo.items("/nights")[0]["date"]
    [current] = [one for one in demo.items("/subscriptions") if one["first"] <= today <= one["last"]]
    shown = demo.get(f"/subscriptions/{current['id']}")
    assert shown["charged"] == 28 * 2500
    assert 0 < shown["owed"] <= 5 * 2500


def test_its_archive_verifies(demo, tmp_path):
    checkpoint = demo.get("/checkpoint")
    report = verify_archive(saved(demo, tmp_path / "demo.archive", "/exports/archive"), checkpoint)
    assert (report["ok"], report["events"]) == (True, demo.size())


def test_each_stop_of_the_tour_shows_what_it_promises(demo):
    reader = Reader(demo)
    stops = re.findall(r'<h2><a href="/demo([^"]+)"', reader.html("/tour"))
    promised = (
        *("Step 2 of", "As it stood", "Declarer ruffed a heart", "rebuy", "Sample Cup", "Boards and travellers"),
        *("Income and expenditure", "plain files", "calls the director"),
    )
    for address, words in zip(stops, promised, strict=True):
        shown = reader.read(address)
        assert words in shown, address
        assert "Back to the tour" in shown, address


def test_the_link_needs_the_password(demo):
    refused = demo.client.get("/demo/welcome/not-the-password")
    assert (refused.status_code, demo.client.get_cookie("staff", path="/demo")) == (401, None)


def test_a_real_club_called_demo_takes_no_password_in_an_address(api):
    real = Api.for_new_club(api.installation, "demo", api.app)
    add_user(operator_of(api.installation, "demo"), "admin", "a-good-password", ["admin"])
    assert real.client.get("/demo/welcome/a-good-password").status_code == 404
    assert "Back to the tour" not in Reader(real).read("/tour", 404)


def test_the_command_prints_ways_in_that_work_and_leaves_the_data_folder_alone(tmp_path):
    printed, cookies = tmp_path / "printed", CookieJar()
    with printed.open("w") as stdout, serving(tmp_path / "data", arguments=("demo",), stdout=stdout) as server:
        text = printed.read_text("utf-8")
        [address] = re.findall(r"http://\S+", text)
        with build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies)).open(address) as page:
            assert page.url.startswith(f"{server.url}/demo/tour")
            assert "Sample Card Club" in page.read().decode()
        session = next(cookie.value for cookie in cookies if cookie.name == "staff")
        for token in (session, re.search(r"token is (\S+)", text)[1]):
            _, me = server.request("GET", "/api/v1/clubs/demo/me", headers={"Authorization": f"Bearer {token}"})
            assert sorted(me["roles"]) == ["admin", "auditor", "director", "treasurer"]
        login = {"login": "treasurer", "password": re.search(r"password (\S+)", text)[1]}
        assert server.request("POST", "/api/v1/clubs/demo/sessions", login)[0] == 201
        pin = {"pin": re.search(r"PIN (\d+)", text)[1]}
        assert server.request("POST", "/api/v1/clubs/demo/table-sessions", pin)[0] == 201
    assert not (tmp_path / "data").exists()
