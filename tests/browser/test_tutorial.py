"""docs/tutorial.md from its third step on, tap for tap."""

import re

from tests.browser.steps import desk, office, pads
from tests.support.access import PASSWORD
from tests.support.browser import LAPTOP
from tests.support.processes import serving

FEES = {"Ann": "Paid", "Bob": "Paid", "Cy": "Paid", "Di": "Owes"}


def test_the_tutorial_leads_to_a_published_night(device, tmp_path):
    printed = tmp_path / "printed.txt"
    arguments = ("serve", "--data", str(tmp_path / "practice"))
    with printed.open("w") as terminal, serving(arguments=arguments, stdout=terminal) as server:
        laptop, phone = device(LAPTOP, server.port), device(port=server.port)
        link = re.search(r"/_/setup/\S+", printed.read_text())[0]
        office.set_up_club(laptop, link, "riverside", "Riverside Card Club", "olga", PASSWORD)
        laptop.tap("Choose the club's currency").page.get_by_label("Currency", exact=True).select_option("EUR")
        laptop.tap("Save the settings")

        laptop.tap("Roster", ".masthead")
        for name in FEES:
            office.add_member(laptop, name)
        desk.open_tonight(laptop.tap("Nights", ".masthead"))
        desk.choose_settings(laptop, ["Bridge"], fee=3)
        desk.go_to(laptop, "Door")
        for name, fee in FEES.items():
            desk.check_in(laptop, name, fee)
        desk.seat_round(desk.go_to(laptop, "Seating"))
        [pin] = desk.pins(laptop.shows("Keep score"))

        pads.start_rubber(phone.open("/riverside/").type("Table PIN", pin).tap("Go to the table"))
        pads.saved(pads.bridge_result(phone, "4♥", "Ann", 10)).shows("+120", "#latest")
        pads.saved(pads.undo(phone))
        pads.saved(pads.bridge_result(phone, "4♥", "Ann", 10))
        pads.end_table(phone).shows("420")
        phone.page.close()

        laptop.page.go_back()
        desk.close_night(desk.publish(desk.go_to(laptop, "Finish")))
        laptop.tap("See the published results").shows(re.compile(r"Ann\s.*420")).shows("The night's checkpoint")
        laptop.page.close()
