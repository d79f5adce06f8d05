"""A director sets a movement, and keys its paper travellers."""

from playwright.sync_api import expect


def test_travellers_are_keyed_without_the_mouse_and_their_slips_mended(club, desk):
    night, keys = club.night(), desk.page.keyboard
    for player in club.players("Ann", "Bob", "Cy", "Di"):
        club.post(f"/nights/{night}/check-ins", {"player": player})

    def key(*results):
        for result in results:
            expect(desk.page.locator(".keying input:focus")).to_have_value("")
            keys.type(f"{result}\n")
        with desk.page.expect_navigation():
            keys.press("Enter")

    desk.open(f"/{club.club}/nights/{night}/duplicate").tap("Movement")
    desk.type("Pairs", 8).type("Boards wanted", 14).tap("Show the movements").must_be_usable("evening.choices")
    desk.tap("Use this movement", ".offer:first-child").shows("Round 1 of 7")
    desk.page.select_option("[name=first-1]", label="Ann")
    desk.tap("Save the pairs").shows("A pair is two different players.")
    desk.choose("Partner in pair 1", "Bob").tap("Save the pairs").shows("7 have no names")

    desk.tap("Travellers")
    key("4S N +1", "4sn=", "4S E =", "4S N +7")
    desk.shows("That makes 17 tricks").must_be_usable("travellers.traveller")
    desk.type("Result, line 4", "4S N -1").tap("Save, and go to the next board").shows("Traveller 2")
    key("3NT S =", "Pass", "A+ A-", "30% 3NT S =, 70% 3NT S -1")

    desk.tap("Movement").shows("declared from the other side").must_be_usable("evening.movement")
    desk.page.locator(".lines a", has_text="Board 1,").click()
    desk.type("Result, line 3", "4S N =").tap("Save").tap("Movement")
    expect(desk.page.get_by_text("declared from the other side")).to_have_count(0)

    desk.page.click("#meeting-1-1")
    desk.tap("They played other boards, or sat the wrong way round").must_be_usable("evening.meeting")
    desk.page.check("[name=turned]")
    desk.type("What happened", "They sat down the wrong way").tap("Mend the round").shows("The round is mended")
    desk.tap("Ranking").tap("Penalties").type("Pair", 66, "#penalty").type("What it is for", "Slow play")
    desk.tap("Give the penalty").shows("This night has no pair 66.").type("Pair", 1, "#penalty").tap("Give the penalty")
    desk.shows("Pair 1: 25% of a top").must_be_usable("duplicate.duplicate", "penalty")
    desk.tap("Finish").shows("Results missing: 48.")
