"""Pages that keep themselves up to date."""

from playwright.sync_api import expect

from tests.browser.steps import office, pads
from tests.support.access import add_user
from tests.support.corrections import bridge_table, result


def test_the_wall_says_when_its_sign_in_has_lapsed(club, device):
    add_user(club, "olga", "director")
    wall = office.sign_in(device().open(f"/{club.club}/wall"), "olga").shows("The night has not begun.")
    warning = wall.page.get_by_role("alert")
    expect(warning).to_be_hidden()

    wall.context.clear_cookies(name="staff")
    expect(warning).to_be_visible()

    wall.must_be_usable("wall.display", "signed-out").tap("This sign-in has expired. Sign in again.")
    office.sign_in(wall, "olga").shows("The night has not begun.")


def test_a_case_follows_its_accounts_and_play_does_not_disturb_its_forms(club, desk):
    table = bridge_table(club)
    case = "/disputes/" + club.post(f"{table.path}/director-calls")["id"]
    desk.open(f"/{club.club}{case}").type("A note, if you wish", "Settled").page.locator("h1").click()
    page, seen = desk.page.locator("#case"), desk.page.locator("#case").get_attribute("data-seen")

    club.act(table.id, result("4H", table.south, 10))
    expect(page).not_to_have_attribute("data-seen", seen)
    expect(page.get_by_label("A note, if you wish")).to_have_value("Settled")

    club.post(f"{case}/accounts", {"by": table.west, "text": "I saw nothing."})
    desk.shows("I saw nothing.", "#account-1")


def test_news_does_not_take_a_button_from_under_a_finger(club, device):
    table = bridge_table(club)
    phone = pads.at_table(device(), club, table.id)
    phone.page.locator("#call").hover()
    phone.page.mouse.down()
    phone.page.evaluate(
        """async () => {
            const live = await import(new URL("live.js", document.querySelector("script[src$='/page.js']").src));
            await Promise.race([live.refresh(), new Promise((wake) => setTimeout(wake, 500))]);
        }"""
    )
    phone.page.mouse.up()
    expect(phone.page.locator("#confirm")).to_be_visible()
