"""Replays, the late correction and the disputed revoke, in a real browser."""

import pytest
from playwright.sync_api import expect

from events.games.registry import PACKAGES
from tests.browser.steps import replay as steps
from tests.support.corrections import bridge_table, misrecorded_rubber, played, result, sides, signed_in
from tests.support.simulated import simulated_table


def at(device, club, path, kind="staff"):
    return device().holding(club.club, kind, club.token).open(f"/{club.club}{path}")


@pytest.mark.parametrize("game", PACKAGES)
def test_a_game_is_replayed_to_its_end(device, club, game):
    table = simulated_table(club, game, blind=True)
    last, phone = len(table.actions), at(device, signed_in(club, "director"), f"{table.path}/replay?step=0")
    # Every step is drawn, though only some are walked to.
    drawn = [
        phone.page.evaluate("address => fetch(address).then(reply => reply.status)", f"?step={step}")
        for step in range(last)
    ]
    assert drawn == [200] * last

    phone.page.evaluate("window.isSamePage = true; scrollTo(0, 120)")
    place = phone.page.locator("#step-forward").bounding_box()
    phone.tap("Next").tap("Next").shows(f"Step 2 of {last}")
    phone.page.keyboard.press("ArrowLeft")
    phone.shows(f"Step 1 of {last}")
    phone.type("Step", last // 2).shows(f"Step {last // 2} of {last}")
    assert phone.page.locator("#step-forward").bounding_box() == place
    assert phone.page.url.endswith(f"?step={last // 2}")
    phone.must_be_usable("replay.replay", game)

    phone.tap("To the end").shows(club.get(f"{table.path}/replay")["steps"][-1]["words"], "#entry")
    assert phone.page.evaluate("window.isSamePage")


def test_deduced_cards_differ_from_recorded_and_unknown_ones(device, club):
    table = bridge_table(club)
    contract = {"type": "contract", "contract": "4H", "declarer": table.south}
    tricks = played(table, ["W:KC 3C 5C 2H", "S:4C QC 6C 7C"])
    club.act(table.id, {"type": "deal", "by": table.north}, contract, *tricks, result("4H", table.south, 10))

    phone = at(device, club, f"{table.path}/replay?step=0").tap("Next irregularity").shows("Law 64A")

    felt = phone.page.locator("#felt")
    expect(felt.locator(".card.deduced")).to_have_count(4)
    expect(felt.locator(".card.back")).to_have_count(44)
    phone.tap("See it from one seat").tap("South").shows("Seen by South")
    expect(felt.locator(".card.deduced")).to_have_count(1)
    phone.tap("Rule on it").must_be_usable("ruling.choose")


def test_a_hand_three_hands_ago_is_corrected_in_seven_taps(device, club):
    table = misrecorded_rubber(club)
    director = at(device, club, table.path)

    with director.budget(7):
        steps.correct_contract(director, "3♥ by North, made with 1 over.", "4♥").shows("920", "#after")
        director.must_be_usable("correct.review")
        steps.save_correction(director)

    assert sides(club.get(table.path)) == (920, 160)
    director.shows("920", "#felt").tap("As it stood").shows("220", "#felt").must_be_usable(
        "replay.replay", "as-it-stood"
    )


def test_two_players_change_seats_in_five_taps(device, club):
    table = misrecorded_rubber(club)
    director = at(device, club, table.path)

    with director.budget(5):
        steps.save_correction(steps.swap_seats(director, "North", "East"))

    assert club.get(table.path)["view"]["seats"]["N"] == table.east
    director.open(f"/{club.club}{table.path}/correct/entries").must_be_usable("correct.choose")
    director.tap("2♠ by North, just made.").must_be_usable("correct.edit")


def test_an_alleged_revoke_is_heard_ruled_on_and_printed_on_one_page(device, club):
    table = bridge_table(club)
    club.act(table.id, result("4H", table.south, 10))
    phone = at(device, signed_in(club, "scorer", table=table.id), f"{table.path}/replay", "table")
    phone.tap("Dispute this step").type("What is disputed?", "South revoked at trick one.").tap("Raise the dispute")
    director = at(device, signed_in(club, "director", player=table.west), "/disputes").must_be_usable("disputes.index")
    director.tap("Table 1: Bridge")

    case = "/disputes/" + club.items("/disputes")[0]["id"]
    start = [{"type": "deal", "by": table.north}, {"type": "contract", "contract": "4H", "declarer": table.south}]
    for by, text, lead in ((table.east, "South ruffed a club, then led one.", "4C"), (table.south, "A diamond.", "4D")):
        cards = played(table, ["W:KC 3C 5C 2H", f"S:{lead} Q{lead[1]} 6{lead[1]} 7{lead[1]}"])
        club.post(f"{case}/accounts", {"by": by, "text": text, "actions": start + cards})
    director.tap("Take an account").must_be_usable("disputes.testimony").page.go_back()
    steps.take_account(director, "North", "I was not looking.")
    director.shows("Law 64A", "#account-1").shows("Consistent", "#account-2").shows("Cannot tell", "#account-3")
    director.must_be_usable("disputes.case")

    director.tap("Replay side by side").shows("South plays 4♣.").shows("South plays 4♦.").shows("Reconstruction")
    director.must_be_usable("disputes.side_by_side").tap("Next").shows("West plays Q♦.").tap("Back to the case")
    director.tap("Adjust as the laws propose, going by: East's account").must_be_usable("ruling.preview").page.go_back()
    steps.rule(director, "Adjust as the laws propose, going by: East's account", "As the laws provide.")

    director.shows("The director played at this table")
    assert club.get(table.path)["rulings"][0]["points"][table.east] == 220
    phone.tap("Appeal").type("Grounds for the appeal", "It was a diamond.").tap("Make the appeal").shows("Under appeal")
    assert phone.sheets() == [1, 1]


def test_a_fifth_hand_is_kept_and_the_director_says_where_it_belongs(device, club):
    table = misrecorded_rubber(club)
    club.act(table.id, result("1NT", table.west, 7))
    director = steps.correct_contract(at(device, club, table.path), "3♥ by North, made with 1 over.", "4♥")

    director.shows("1NT by West", ".misfit").must_be_usable("correct.review", "misfit").tap("Add an entry before it")
    director.shows("Seating for a rubber", "#entry")
    for seat in ("North", "East", "South", "West"):
        director.page.select_option(f"[name='entry.seats.{seat[0]}']", label=seat)
    steps.save_correction(director.tap("North", "#entry").tap("Preview"))

    assert sides(club.get(table.path)) == (920, 160 + 40)


def test_an_account_keeps_its_words_while_its_play_is_entered_and_the_next_starts_blank(device, club):
    table = bridge_table(club)
    club.act(table.id, result("4H", table.south, 10))
    case = club.post(f"{table.path}/disputes", {"step": 1, "text": "A revoke."})["id"]
    director = at(device, club, f"/disputes/{case}").tap("Take an account")
    director.tap("East", "#account > fieldset").type("In their own words", "South ruffed\na club.")

    steps.remember_play(director, "4♥", "South", ["K♣"]).tap("Another entry is wrong").tap("Nothing else")
    director.tap("Save the account").shows("East's account").shows("South ruffed a club.").shows("plays K♣")

    expect(director.tap("Take an account").page.get_by_label("In their own words")).to_have_value("")
    expect(director.page.locator("#account > fieldset [value]:not([value='']):checked")).to_have_count(0)


def test_an_open_case_follows_the_table_and_keeps_what_is_being_typed(device, club):
    table = bridge_table(club)
    contract = {"type": "contract", "contract": "4H", "declarer": table.south}
    club.act(table.id, {"type": "deal", "by": table.north}, contract, *played(table, ["W:KC 3C 5C 2H"]))
    case = "/disputes/" + club.post(f"{table.path}/director-calls")["id"]
    director = at(device, club, case).tap("Fine a player").tap("West", "#rule-fine").type("Fine in chips", 5)
    note = director.type("A note, if you wish", "They agr").page.get_by_label("A note, if you wish")

    club.act(table.id, *played(table, ["S:4C"]))
    club.post(f"{case}/accounts", {"by": table.west, "text": "I saw nothing."})
    director.shows("South played 2♥ while able to follow suit.").shows("I saw nothing.", "#account-1")
    director.page.keyboard.type("eed.")

    expect(note).to_have_value("They agreed.")
    director.tap("Preview", "#rule-fine").shows("West is fined 5 chips.")
    expect(director.open(f"/{club.club}{case}").page.get_by_label("A note, if you wish")).to_have_value("They agreed.")
