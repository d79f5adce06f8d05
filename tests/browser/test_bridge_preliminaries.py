"""The draw, the cut and the deal in full, entered on the bridge pad."""

from playwright.sync_api import expect

from events.games.cards import PACKS
from tests.browser.steps import pads
from tests.browser.steps.boards import tap_each
from tests.support.corrections import bridge_table

PACK = PACKS[52]


def press(phone, selector, cards):
    """Tap many cards in one go."""
    phone.page.locator(selector).evaluate(
        "(part, cards) => cards.forEach((card) => part.querySelector(`[value='${card}']`).click())", list(cards)
    )
    return phone


def stand(phone, why):
    return pads.saved(phone.shows(why).tap("Let it stand"))


def recorded(club, table):
    return club.get(f"/tables/{table}/replay")["actions"]


def test_irregular_draws_the_choice_of_seat_and_pack_and_a_thin_cut(club, device):
    ann, bob, cy, di, ed = people = club.players("Ann", "Bob", "Cy", "Di", "Ed")
    table = club.table(club.night(), "bridge", people)
    phone, odd = (
        pads.at_table(device(), club, table).tap("Enter the draw"),
        "An irregular draw, or its place in the spread",
    )

    tap_each(phone.tap(odd), "#odd-draw", "Save", "A♠", "K♠").must_be_usable("table.pad", "bridge-odd-draw")
    stand(phone.tap("Save", "#odd-draw"), "Ann drew more than one card")
    expect(phone.page.locator("#draw [value=KS]")).to_be_disabled()
    phone.tap(odd).type("Place in the spread, 1 to 52", 20)
    stand(tap_each(phone, "#odd-draw", "Cy", "A♥", "Shown before all had drawn", "Save"), "Cy showed the card")
    phone.shows("Place in the spread: 20.", "#latest")
    phone.context.set_offline(True)
    tap_each(phone, "#draw", "K♥", "Q♥", "J♥", "2♣").context.set_offline(False)
    pads.saved(phone)
    pads.saved(tap_each(phone, "#seat", "Choice of seat and pack", "West", "2", "Start the rubber"))

    phone.tap("Shuffle and cut").shows("Bob is due to shuffle, and Di to cut.")
    stand(phone.tap("Ed", "#shuffle"), "Ed shuffled")
    stand(phone.tap("Shuffle and cut").type("Cards lifted, if counted", 3).tap("Di", "#cut"), "fewer than four")
    phone.shows("Cards lifted: 3.", "#latest").tap("Deal, with the pack or the hands").shows("pack 2 is due")
    stand(tap_each(phone, "#full-deal", "1", "Save the deal"), "wrong pack")

    actions = recorded(club, table)
    assert actions[:2] + actions[6:] == [
        {"type": "draw", "by": ann, "cards": ["AS", "KS"], "irregular": True},
        {"type": "draw", "by": cy, "cards": ["AH"], "position": 20, "shown": True, "irregular": True},
        {"type": "seat", "seats": {"W": cy, "N": bob, "E": ann, "S": di}, "dealer": cy, "pack": 2},
        {"type": "shuffle", "by": ed, "irregular": True},
        {"type": "cut", "by": di, "cards": 3, "irregular": True},
        {"type": "deal", "by": cy, "pack": 1, "irregular": True},
    ]


def test_dealt_hands_and_the_order_of_the_pack_are_recorded_and_stay_hidden(club, device):
    table = bridge_table(club)
    phone = pads.at_table(device(), club, table.id).tap("Deal, with the pack or the hands").tap("Write down hands")
    press(phone, "#with-hands", PACK[:38]).tap("Save the deal")  # the third hand is a card short
    press(phone, "#with-hands", PACK[38:39]).tap("The cards that are left make the last hand")
    phone.must_be_usable("table.pad", "bridge-hands").must_be_light().context.set_offline(True)
    phone.tap("Save the deal").shows("Not sent yet")
    assert not {"♠", "♥", "♦", "♣"} & set(phone.page.inner_text("#queue"))
    phone.context.set_offline(False)
    pads.saved(phone).shows("The cards are written down.", "#latest")
    expect(phone.page.locator("#felt .card.back")).to_have_count(52)
    assert phone.page.locator("#full-deal").count() == 0

    pads.saved(pads.bridge_result(phone, "1♣", "West", 13)).tap("Deal, with the pack or the hands")
    press(phone.tap("Order of the pack"), "#pack-order", PACK[:0:-1]).tap("Save the deal")  # one is missing
    pads.saved(press(phone, "#pack-order", PACK[:1]).tap("Save the deal")).shows("The cards are written down.")
    expect(phone.page.locator("#felt .card.back")).to_have_count(52)

    hands = {player: list(PACK[13 * place :][:13]) for place, player in enumerate(table.players)}
    assert recorded(club, table.id)[1::2] == [
        {"type": "deal", "by": table.north, "hands": hands},
        {"type": "deal", "by": table.east, "order": list(PACK[::-1])},
    ]


def test_a_board_is_dealt_with_another_dealer_and_vulnerability(club, device):
    table = bridge_table(club, scoring="duplicate")
    phone = pads.at_table(device(), club, table.id).tap("Deal, and write down hands")
    phone.type("Board, if not the next", 5, "#full-deal").tap("Another dealer or vulnerability")
    pads.saved(tap_each(phone, "#unusual-board", "West", "Both sides").tap("Save the deal"))

    assert recorded(club, table.id) == [{"type": "deal", "board": 5, "by": table.west, "vulnerable": "All"}]
