from random import Random

from playwright.sync_api import expect

from service.simulation import simulator
from service.usecases.access.first_run import first_run_secret
from service.usecases.installation import Installation
from tests.browser.steps import office
from tests.support.access import PASSWORD, add_user
from tests.support.processes import serving
from tests.support.seasons import enter

FIRST_NAMES = ("Ann", "Борис", "Céline", "Dmitri", "Edith", "Maximilian")
NAMES = [f"{first} {last}" for last in ("Lee", "Okonkwo", "de la Fontaine", "Ray") for first in FIRST_NAMES][:23]


def play_night(club, players, date, random):
    """Five tables for twenty-three people."""
    night, seated = club.night(date), random.sample(players, len(players))
    for start, game in enumerate(("picket", "members-only", "shif-shof-shum", "bridge", "bridge")):
        enter(club, night, {player: random.randrange(90) * 10 for player in seated[start::5]}, game=game)
    return night


def test_a_season_and_its_published_results(club, desk, device):
    players, random = club.players(*NAMES), Random(1)
    nights = [play_night(club, players, f"2026-03-{day:02}", random) for day in (7, 14, 21, 28)]
    desk.open(f"/{club.club}/seasons/new").must_be_usable("seasons.rules").open(f"/{club.club}/seasons")
    season = office.open_season(desk, "Spring", "2026-01-01", "2026-06-30", best=3, of=10).page.url
    with desk.budget(1):
        office.explain_standing(desk, "Ann Lee").shows("Dropped")
    desk.must_be_usable("seasons.season").tap("Seasons").must_be_usable("seasons.listing")

    club.post(f"/nights/{nights[-1]}/publications")
    club.post(f"/players/{players[0]}/rename", {"name": "Ann Leigh"})
    club.post(f"/nights/{nights[-1]}/publications", {"note": "A name was misspelt."})
    phone = device().open(f"/{club.club}/results").must_be_usable("results.nights").tap("28 March 2026")
    phone.shows("Ann Lee is now called Ann Leigh.").must_be_usable("results.night")
    assert phone.sheets() == [1, 1]
    phone.open(season).shows("as it was last published").must_be_usable("seasons.season", "published")


def test_the_wall_follows_a_lotto_and_fits_the_screen(club, desk):
    players = club.players(*NAMES)
    night = play_night(club, players, "2026-03-14", Random(1))
    desk.open(f"/{club.club}/wall").must_be_usable("wall.display", "wall-finished")
    record = simulator("card-lotto").simulate(Random(1), players[:8], 1)
    table = club.table(night, "card-lotto", record["players"], **record["options"])
    first_call = next(at for at, action in enumerate(record["actions"]) if action["type"] == "call")
    club.act(table, *record["actions"][: first_call + 1])

    called = desk.page.locator(".latest-calls .card").first
    expect(called).to_be_in_viewport(ratio=1)
    assert called.bounding_box()["height"] >= 200
    assert desk.page.locator("link[href$='games/card-lotto.css']").count() == 1
    assert desk.page.evaluate("document.documentElement.scrollHeight") == 800
    desk.must_be_usable("wall.display")


def test_the_roster(club, desk):
    club.players(*NAMES)
    office.add_member(desk.open(f"/{club.club}/roster"), "Celine Ray").shows("on the roster already?")
    desk.tap("No, add a new person").must_be_usable("roster.listing").tap("Celine Ray").tap("Merge with another entry")
    desk.choose("The same person as", "Céline Ray").tap("See what would change")
    desk.tap("Merge").shows("Undo the merge").must_be_usable("roster.player")
    desk.tap("Erase this person…").must_be_usable("roster.preview_erasure").tap("Cancel").tap(
        "Make a link"
    ).must_be_usable("roster.issue_link")
    assert desk.sheets() == [1, 1]


def test_the_clubs_own_pages(club, desk):
    add_user(club, "olga", "director", "treasurer")
    desk.open(f"/{club.club}/club").must_be_usable("club.overview").tap("Staff").tap("olga").must_be_usable(
        "staff.listing"
    )
    desk.tap("Checkpoint").must_be_usable("club.keys").tap("API tokens").must_be_usable("staff.list_tokens")
    desk.type("What it is for", "The web site").tap("Auditor").tap("Make the token")
    desk.shows("It is not shown again.").must_be_usable("staff.list_tokens", "made")


def test_a_file_is_chosen_once_for_a_refusal_a_preview_and_the_import(club, desk):
    club.players("Anne Lee")
    content = b"Date,Game,Player,Points,Shoes\n03/04/2026,Bridge,Ann Lee,920,5\n03/04/2026,Bridge,Bob,160,9\n"
    office.preview_file(desk.open(f"/{club.club}/club/import"), "old.csv", content).shows("Line 2")
    desk.choose("Order of day and month", "Day first: 31/12/2026").tap("Preview").shows("but is like: Anne Lee")
    assert club.items("/nights") == []
    office.import_previewed(desk.must_be_usable("imports.choose"))
    assert [night["date"] for night in club.items("/nights")] == ["2026-04-03"]
    desk.shows("3 April 2026", "#added").shows("Roster", "#added")


def test_the_first_run_suggests_the_browsers_time_zone(device, tmp_path):
    with Installation(tmp_path) as installation, serving(tmp_path) as server:
        laptop, link = (
            device(port=server.port, timezone_id="Europe/Lisbon"),
            f"/_/setup/{first_run_secret(installation)}",
        )
        office.set_up_club(laptop, link, "riverside", "Riverside Card Club", "olga", PASSWORD)
        laptop.shows("Riverside Card Club", within=".masthead").open("/riverside/club")
        assert laptop.page.get_by_label("Time zone").input_value() == "Europe/Lisbon"
