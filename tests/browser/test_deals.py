"""A director deals a night's boards, mends a slip, and prints the hand records."""

from playwright.sync_api import expect

from tests.duplicate.test_analysis import dispute_claim, play_eleven_tricks
from tests.support.corrections import bridge_table


def test_dealing_boards_and_reading_the_advice_on_a_claim(club, desk, device):
    table = bridge_table(club)
    play_eleven_tricks(club, table, by=table.north)
    phone = device().holding(club.club, "staff", club.token).open(f"/{club.club}{dispute_claim(club, table)}")
    expect(phone.page.locator("#advice")).to_contain_text("Declarer would end with 13.", timeout=60_000)
    phone.shows("Loses 1 trick", "#advice").must_be_usable("disputes.case", "advice")

    desk.open(f"/{club.club}/nights/{club.night('2026-03-21')}/duplicate").tap("Deals")
    desk.type("First board", "2").type("Last board", "1").tap("Deal the boards").shows("must not come before")
    desk.type("First board", "1").type("Last board", "2").tap("Deal the boards").shows(
        "Hidden until the director shows them: 1–2."
    )
    before = desk.download("Save for the dealing machine")

    desk.tap("A board was seen, or other cards were played").type("First board", "2", "#change").tap("Deal new cards")
    desk.shows("must be made up again: 2.").tap("Yes, save it").shows("1 board has new cards.")
    old, new = (text.split("[Board ") for text in (before, desk.download("Save for the dealing machine")))
    assert (old[1] == new[1], old[2] == new[2]) == (True, False)
    desk.must_be_usable("deals.deals")

    desk.tap("Hand records").shows("Keep them from the players.")
    expect(desk.page.get_by_text("Makeable contracts")).to_have_count(2, timeout=60_000)
    desk.must_be_usable("deals.hand_records")
    assert desk.sheets() == [1, 1]
