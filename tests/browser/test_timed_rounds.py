"""Two timed rounds, on the desk, the wall and one table's phone."""

import re

from playwright.sync_api import expect

from tests.browser.steps import pads
from tests.support.browser import LAPTOP
from tests.support.hall import Hall


def test_a_phone_with_a_wrong_clock_keeps_time_and_moves_on_once_its_entries_are_in(club, desk, device):
    hall, home = Hall(club), f"/{club.club}"
    first = hall.open_round()
    phone, wall = device(), device(LAPTOP).holding(club.club, "staff", club.token)
    phone.context.add_init_script("const now = Date.now; Date.now = () => now() + 7 * 3600e3;")
    pads.at_table(phone, club, first[0])
    wall.open(f"{home}/wall?night={hall.night}").shows("Who sits where")

    # While no clock runs, the pad's own poll is all that it sends.
    def polled():
        return phone.page.wait_for_event("response", lambda reply: reply.url.endswith("/news")).url

    while "/clock/" in polled() or "/clock/" in polled():
        pass
    assert not [address for address in (polled() for _ in range(5)) if "/clock/" in address]

    desk.open(home + hall.path).tap("Round clock").type("Minutes for the round", 3).tap("Start the clock")
    desk.shows("The warning must be shorter than the round.").type("Minutes for the round", 30).tap("Start the clock")
    expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"^29:\d\d$"))
    desk.tap("Pause")
    wall.shows("Paused").must_be_usable("wall.display", "timed")
    desk.tap("Resume").tap("Call the last hand").shows("Minutes left: 30.").tap("Yes, save it")
    phone.shows("Finish this hand").must_be_usable("table.pad", "timed")
    hall.end(first[1])
    desk.shows("The round waits for 1 table").tap("+5 min").must_be_usable("nights.night", "timed")
    phone.shows("Nearly time")
    wall.shows("Finish this hand").shows("Table 1 · 4:")

    # The phone's last entry does not get through until the director has ended the table and opened the next round.
    statuses, is_cut = [], True

    def spoil_answer(route):
        if is_cut:
            statuses.append((408, 400, 503)[len(statuses) % 3])
            route.fulfill(status=statuses[-1], json={"detail": "Try again."})
        else:
            route.continue_()

    phone.page.route("**/entries", spoil_answer)
    phone.tap("End the table").tap("Yes")
    hall.end(first[0])
    second = hall.open_round()
    phone.shows("The next game has begun at this table.")
    while len(statuses) < 4:
        phone.page.wait_for_event("response", lambda reply: reply.url.endswith("/entries"))
    assert first[0] in phone.page.url
    is_cut = False
    phone.shows("Put the entries in order").shows("The same").tap("Keep the record as it is")

    expect(phone.page).to_have_url(re.compile(second[0]))
    phone.shows("Table 1, round 2: Picket")
    expect(phone.page.get_by_role("timer")).to_be_hidden()
    phone.tap("Who sits where").shows("Player 08").must_be_usable("seats.everyone")
    phone.faults[:] = [fault for fault in phone.faults if not re.search("status of (400|408|503)", fault)]
