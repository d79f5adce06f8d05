"""Bridge and shif-shof-shum, recorded on a phone by results and action by action."""

import pytest

from tests.browser.steps import pads

NAMES = ("Anna", "Boris", "Clara", "Dmitri", "Evgenia Konstantinopolskaya", "Farid")


@pytest.fixture
def people(club):
    return club.players(*NAMES)


def taps(phone, form, *keys):
    for key in keys:
        pads.saved(phone.tap(key, form))


def test_a_rubber_by_results_within_its_tap_budgets(club, people, device):
    night = club.night()
    table = club.table(night, "bridge", people[:4])
    for player in people[4:]:
        club.post(f"/nights/{night}/check-ins", {"player": player, "fee": "exempt"})
    phone = pads.at_table(device(), club, table)

    with phone.budget(2):
        pads.start_rubber(phone, dealer="Boris")
    with phone.budget(6):
        pads.bridge_result(phone, "4♥×", "Anna", 10).shows("4♥× by Anna, just made. Anna, Clara +290", "#latest")
    pads.saved(phone.tap("Honours").tap("Clara", "#honours").tap("100").tap("Save", "#honours"))
    with phone.budget(4):
        pads.join(phone, NAMES[4])
    pads.saved(pads.bridge_result(phone, "2♠", "Dmitri", 9))
    pads.choose_result(phone, "3NT", "Clara", 9).must_be_usable("table.pad", "bridge-result").must_be_light().tap(
        "Save", "#result"
    )
    phone.shows("The rubber is over Sitting out next: Dmitri", "#pad").must_be_usable("table.pad", "bridge-rubber-over")
    phone.shows("Total 1,190 Total 90", ".we-they")  # 240 + 50 + 100 + 100 + 700, and 60 + 30

    phone.tap("Other seats")
    for name in ("Clara", "Anna", NAMES[4], "Boris"):
        phone.tap(name, "#seat-in-order")
    pads.saved(phone.tap("Seat them so")).shows("Dealer: Clara.", "#pad")
    with phone.budget(4):
        pads.substitute(phone, "Farid", "Boris").shows("Farid takes the seat of Boris.")
    pads.close_rubber(phone)
    with phone.budget(2):
        pads.end_table(phone).shows("1 Anna +1,100 1 Clara +1,100", "#places").must_be_usable(
            "table.pad", "bridge-finished"
        )
    pads.replay_to_the_end(phone, club, table)
    pads.saved(pads.undo(phone))
    assert club.get(f"/tables/{table}")["status"] == "in_progress"


def test_a_hand_of_bridge_action_by_action(club, people, device):
    table = club.table(club.night(), "bridge", people[:4])
    phone = pads.by_action(pads.at_table(device(), club, table)).tap("Enter the draw")
    taps(phone, "#draw", "2♣", "A♠", "9♦", "K♥")
    phone.shows("Boris and Dmitri against Clara and Anna", "#pad")
    pads.start_rubber(phone).page.reload()
    taps(phone, "#pad", "Boris deals", "1NT", "Pass")

    phone.tap("Out of turn, or too low").tap("Dmitri", "#call-out-of-turn").tap("1♠", "#call-out-of-turn")
    phone.shows("Should it stand? Call · Dmitri · 1♠ Dmitri's 1♠ does not beat 1NT.", "#queue")
    pads.saved(phone.must_be_usable("table.pad", "bridge-auction").must_be_light().tap("Let it stand")).shows(
        "1 irregularity"
    )
    taps(phone, "#call-made", "Pass", "3NT", "Pass", "Pass", "Pass")
    taps(phone, "#play", "K♠", "2♠", "3♠", "A♠", "A♦", "10♦")
    assert phone.page.locator("#play").get_by_role("button", name="K♠").is_disabled()
    with phone.budget(2):
        pads.call_director(phone).shows("The director has been called.").must_be_usable(
            "table.pad", "bridge-play"
        ).must_be_light()
    pads.saved(phone.tap("Claim").tap("10", "#claim").tap("Save", "#claim"))
    pads.replay_to_the_end(phone, club, table)

    [hand] = club.get(f"/tables/{table}")["hands"]
    assert (hand["contract"], hand["declarer"], hand["tricks"], hand["ns"]) == ("3NT", "N", 10, 130)


def test_duplicate_boards_follow_on_unless_one_is_named(club, people, device):
    table = club.table(club.night(), "bridge", people[:4], scoring="duplicate")
    phone = pads.at_table(device(), club, table).type("Board, if not the next", 4, "#result")

    pads.saved(pads.bridge_result(phone, "4♠", "Boris", 10)).shows("Board 5. Dealer: Anna. N–S vulnerable.")
    pads.saved(phone.tap("Passed out").tap("Save as passed out")).must_be_usable("table.pad", "bridge-duplicate")

    hands = club.get(f"/tables/{table}")["hands"]
    assert [(hand["board"], hand["contract"], hand["ew"]) for hand in hands] == [(4, "4S", 620), (5, "Pass", 0)]


def test_shif_shof_shum_both_ways(club, people, device):
    table = club.table(club.night(), "shif-shof-shum", people[:5])
    phone = pads.at_table(device(), club, table)
    with phone.budget(2):
        pads.shif_result(phone, "Clara").shows("1 Clara +20", "#places")
    pads.by_action(pads.saved(pads.undo(phone)))

    taps(phone, "#pad", "Anna", "7♠", "7♥", "7♦")
    phone.shows("Clara −2", "#latest").shows("Bank 8", "#felt").must_be_usable(
        "table.pad", "shif-chain"
    ).must_be_light()
    taps(phone, "#pad", "Pass")
    pads.replay_to_the_end(phone, club, table)
    pads.saved(phone.tap("Misdeal").tap("Yes")).shows("Bank 5", "#felt")

    pads.by_action(phone).tap("The order of going out")
    for name in ("Dmitri", "Anna", NAMES[4], "Boris"):
        phone.tap(name, "#order")
    pads.shif_result(phone.must_be_usable("table.pad", "shif-result").must_be_light(), "Clara")
    pads.replay_to_the_end(phone, club, table)
    places = club.get(f"/tables/{table}")["places"]
    assert [places[player] for player in people[:5]] == [4, 2, 1, 5, 3]
