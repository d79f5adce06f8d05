from service.app import create_app
from service.usecases.access.first_run import first_run_secret
from service.usecases.installation import Installation
from tests.browser.steps import desk, office
from tests.support.access import add_user
from tests.support.api import Api
from tests.support.processes import serving


def test_the_first_run_leads_to_the_desk_and_works_once(device, tmp_path):
    with Installation(tmp_path) as installation, serving(tmp_path) as server:
        link = f"/_/setup/{first_run_secret(installation)}"
        phone = device(port=server.port).open(link).must_be_usable("front.set_up_form")
        assert phone.page.evaluate("isSecureContext") is False

        phone.type("The club's short name", "river side!").type("Your login", "olga").type("Password", "a long phrase")
        phone.tap("Make the club").must_be_usable("front.set_up_form", "first-run-mistake")
        assert phone.page.get_by_role("alert").is_visible()
        assert phone.page.get_by_label("Your login").input_value() == "olga"
        assert phone.page.url.endswith(link)

        phone.type("The club's short name", "riverside").type("Password", "a long phrase").tap("Make the club")
        phone.shows("First steps").must_be_usable("nights.index", "first-steps")
        desk.open_tonight(phone)
        desk.choose_settings(phone, ["Bridge"], fee="3").shows("Check people in")
        phone.page.close()  # it would go on asking for news once the server has stopped

        again = create_app(installation).test_client().get(link)
        assert (again.status_code, "Password" in again.text) == (404, False)


def test_the_ways_in_are_usable(device, club):
    Api.for_new_club(club.installation, f"beside-{club.club}", club.app)
    phone = device().open("/").must_be_usable("front.clubs")
    phone.open(f"/{club.club}/").shows("Table PIN").must_be_usable("entrance.home")
    phone.type("Table PIN", "1").tap("Go to the table").shows("No table has this PIN")
    phone.open(f"/{club.club}/books").must_be_usable("entrance.sign_in")
    phone.open(f"/{club.club}/t/{'0' * 6}", status=401).must_be_usable("entrance.enter_by_code", "refused")


def test_a_treasurer_finds_the_way_to_a_personal_link(device, club):
    club.players("Anna")
    add_user(club, "olga", "treasurer")
    phone = office.sign_in(device().open(f"/{club.club}/"), "olga")

    phone.tap("Menu").tap("Roster").tap("Anna").tap("Make a link").shows("It is shown only now.")
