"""A table's page on a weak link, and beside another phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import pads


@pytest.fixture
def table(club):
    people = club.players("Anna", "Boris", "Clara", "Dmitri")
    table = club.table(club.night(), "bridge", people)
    club.act(table, {"type": "seat", "seats": dict(zip("NESW", people, strict=True)), "dealer": people[0]})
    return table


@pytest.fixture
def phone(device, club, table):
    return pads.at_table(device(), club, table)


@pytest.fixture
def contracts(club, table):
    return lambda: [hand["contract"] for hand in club.get(f"/tables/{table}")["hands"]]


def test_results_wait_out_a_dead_link_and_a_reopened_page(phone, contracts):
    pads.choose_result(phone, "3♥", "Anna", 10)
    phone.context.set_offline(True)
    phone.tap("Save").tap("Save").tap("Save")
    pads.bridge_result(phone, "7♣", "Boris", 3)
    pads.undo(phone)
    pads.bridge_result(phone, "2♠", "Boris", 8)
    pads.choose_result(phone, "4♠×", "Clara", 9)

    address = phone.page.url
    # Chromium's offline emulation can lapse as a page is left, which would let a last retry through.
    phone.page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    phone.page.goto("about:blank")
    phone.open(address).shows("No connection.").tap("Save")
    expect(phone.page.locator("#queue li")).to_have_text(
        [
            "Not sent yet Result · 3♥ · Anna · Declarer's tricks: 10",
            "Not sent yet Result · 2♠ · Boris · Declarer's tricks: 8",
            "Not sent yet Result · 4♠× · Clara · Declarer's tricks: 9",
        ]
    )
    phone.must_be_usable("table.pad", "unsent")
    assert contracts() == []

    phone.context.set_offline(False)
    pads.saved(phone).shows("4♠× by Clara, 1 down.", "#latest")
    assert contracts() == ["3H", "2S", "4SX"]


def test_an_entry_whose_reply_is_lost_is_stored_once(phone, contracts, hall):
    def store_and_lose_the_reply(route):
        sent = route.request
        headers = sent.all_headers() | {"host": phone.origin.removeprefix("http://")}
        route.fetch(url=sent.url.replace(phone.origin, f"http://127.0.0.1:{hall[1].port}"), headers=headers)
        route.abort()

    phone.page.route("**/entries", store_and_lose_the_reply)
    pads.bridge_result(phone, "3NT", "Anna", 9).shows("3NT by Anna", "#latest").shows("Not sent yet", "#queue")
    phone.page.unroute_all(behavior="wait")
    phone.page.reload()

    pads.saved(phone)
    assert contracts() == ["3NT"]


def test_the_second_phone_is_shown_what_is_there_and_chooses(phone, device, club, table, contracts):
    other = pads.choose_result(pads.at_table(device(), club, table), "3♥", "Anna", 9)
    pads.bridge_result(phone, "3♥", "Anna", 10)
    other.shows("3♥ by Anna, made with 1 over.", "#latest").tap("Save")
    other.shows("Already on the record 3♥ by Anna, made with 1 over.", "#queue").must_be_usable("table.pad", "conflict")
    pads.saved(other.tap("Drop mine"))
    assert contracts() == ["3H"]

    other.context.set_offline(True)
    pads.bridge_result(pads.bridge_result(other, "1♣", "Boris", 7), "1♦", "Boris", 7)
    pads.saved(pads.bridge_result(phone, "1♠", "Clara", 6))
    other.context.set_offline(False)
    pads.saved(other.shows("1♠ by Clara, 1 down.", "#queue").tap("Save mine as well"))
    assert contracts() == ["3H", "1S", "1C", "1D"]


def test_a_result_past_the_end_of_the_rubber_waits_for_the_seats(phone, contracts):
    phone.context.set_offline(True)
    for contract in ("4♥", "4♠", "1♣"):
        pads.bridge_result(phone, contract, "Anna", 10)
    phone.context.set_offline(False)

    phone.shows("No rubber is being played.", "#queue").tap("Start the rubber").shows("(North)", "#latest")
    pads.saved(phone.tap("Try again"))
    assert contracts() == ["4H", "4S", "1C"]


def test_dropping_an_entry_drops_its_undo(phone, club, table, contracts):
    phone.context.set_offline(True)
    pads.undo(pads.bridge_result(phone, "1♣", "Anna", 7)).shows("Undo: Result", "#queue")
    club.act(table, {"type": "result", "contract": "Pass"})
    phone.context.set_offline(False)

    pads.saved(phone.tap("Drop mine"))
    assert contracts() == ["Pass"]


def test_an_entry_outlasts_a_change_of_the_code(phone, club, table, contracts):
    club.post(f"/tables/{table}/pass", {"reissue": True})
    pads.bridge_result(phone, "1♣", "Anna", 7).shows("The entry is kept", "#queue")

    pads.saved(pads.at_table(phone, club, table))
    assert contracts() == ["1C"]


def test_a_save_leaves_the_focus_on_the_pad_for_a_keyboard_alone(phone):
    pads.choose_result(phone, "3♥", "Anna", 9).page.locator("#result .save").press("Enter")
    pads.saved(phone.shows("3♥ by Anna", "#latest"))
    expect(phone.page.locator("#result input").first).to_be_focused()

    pads.saved(pads.bridge_result(phone, "1♣", "Boris", 7).shows("1♣ by Boris", "#latest"))
    expect(phone.page.locator("#pad input:focus")).to_have_count(0)


def test_a_refused_entry_goes_back_into_its_form(device, club):
    table = club.table(club.night(), "shif-shof-shum", club.players("Anna", "Boris", "Clara", "Di", "Ed"))
    phone = pads.at_table(device(), club, table).tap("Anna", "#result").tap("The order of going out")
    phone.tap("Clara", "#order").tap("Save").shows("Not saved", "#queue").must_be_usable("table.pad", "refused")

    phone.tap("Change this entry").tap("Boris", "#order").tap("Di", "#order").tap("Ed", "#order").tap("Save")

    pads.saved(phone).shows("1 Anna", "#places").shows("5 Clara", "#places")
