"""A table's page on a weak link, and beside another phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import boards, pads
from tests.support.access import PASSWORD, add_user
from tests.support.corrections import result
from tests.support.pages import Reader


@pytest.fixture
def people(club):
    return club.players("Anna", "Boris", "Clara", "Dmitri")


@pytest.fixture
def table(club, people):
    table = club.table(club.night(), "bridge", people)
    club.act(table, {"type": "seat", "seats": dict(zip("NESW", people, strict=True)), "dealer": people[0]})
    return table


@pytest.fixture
def phone(device, club, table):
    return pads.at_table(device({"width": 360, "height": 640}), club, table)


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


def store_and_lose_the_reply(route, phone, hall):
    sent = route.request
    headers = sent.all_headers() | {"host": phone.origin.removeprefix("http://")}
    route.fetch(url=sent.url.replace(phone.origin, f"http://127.0.0.1:{hall[1].port}"), headers=headers)
    route.abort()


def test_an_entry_whose_reply_is_lost_is_stored_once(phone, contracts, hall):
    phone.page.route("**/entries", lambda route: store_and_lose_the_reply(route, phone, hall))
    pads.bridge_result(phone, "3NT", "Anna", 9).shows("3NT by Anna", "#latest").shows("Not sent yet", "#queue")
    phone.page.unroute_all(behavior="wait")
    phone.page.reload()

    pads.saved(phone)
    assert contracts() == ["3NT"]


def test_the_second_phone_is_shown_what_is_there_and_chooses(phone, device, club, table, contracts):
    other = pads.choose_result(pads.at_table(device(), club, table), "3♥", "Anna", 9)
    pads.bridge_result(phone, "3♥", "Anna", 10)
    other.shows("3♥ by Anna, made with 1 over.", "#latest").tap("Save")
    other.shows("Already on the record 3♥ by Anna, made with 1 over.", "#queue")
    pads.saved(other.tap("Drop mine").tap("Keep the record as it is"))
    assert contracts() == ["3H"]

    other.tap("Dropped entries").must_be_usable("table.pad", "dropped").tap("Bring it back", "#dropped")
    pads.saved(other.tap("Save in this order"))
    assert [hand["tricks"] for hand in club.get(f"/tables/{table}")["hands"]] == [10, 9]


def test_a_queue_is_paired_with_the_record_and_put_in_order(phone, club, table, people, contracts, desk):
    phone.context.set_offline(True)
    club.act(table, result("4S", people[1], 10))
    for contract, declarer, tricks in (("2♥", "Boris", 6), ("4♠", "Boris", 10), ("7♣", "Anna", 0), ("1♦", "Anna", 7)):
        pads.bridge_result(phone, contract, declarer, tricks)
    phone.context.set_offline(False)

    phone.shows("4♠ by Boris, just made. Boris, Dmitri +120 Yours, not saved The same", "#ordering")
    phone.page.locator("[data-line]", has_text="7♣").get_by_role("button", name="Drop mine").dblclick()
    phone.shows("A double tap counts once.").shows("Anna −120 0", "#score-points")  # 100 - 120 + 20
    phone.must_be_usable("table.pad", "ordering")
    pads.move(phone, "2♥", "Later").shows("Anna −120 100", "#score-points")  # two down is then vulnerable
    pads.saved(pads.move(phone, "2♥", "Earlier").tap("Save in this order"))

    assert contracts() == ["2H", "4S", "1D"]
    night = club.get(f"/tables/{table}")["night"]
    desk.open(f"/{club.club}/nights/{night}").shows("A phone put entries before recorded ones.")


def test_an_order_whose_reply_is_lost_is_stored_once(phone, club, table, people, contracts, hall):
    pads.choose_result(phone, "2♥", "Anna", 8)
    club.act(table, result("4S", people[1], 10))
    phone.tap("Save").shows("Put the entries in order")
    phone.page.route("**/order", lambda route: store_and_lose_the_reply(route, phone, hall))
    pads.move(phone, "2♥", "Earlier").tap("Save in this order").shows("Entries added out of order")
    pads.bridge_result(phone, "1♣", "Anna", 7)
    phone.page.unroute_all(behavior="wait")

    pads.saved(phone.open(phone.page.url))
    assert contracts() == ["2H", "4S", "1C"]


def test_a_result_past_the_end_of_the_rubber_waits_for_the_seats(phone, contracts):
    phone.context.set_offline(True)
    for contract in ("4♥", "4♠", "1♣"):
        pads.bridge_result(phone, contract, "Anna", 10)
    phone.context.set_offline(False)

    phone.shows("No rubber is being played.", "#queue").tap("Start the rubber").shows("(North)", "#latest")
    pads.saved(phone.tap("Try again"))
    assert contracts() == ["4H", "4S", "1C"]


def test_an_entry_that_was_undone_asks_nothing_and_takes_back_no_other(phone, club, table, contracts):
    phone.context.set_offline(True)
    pads.undo(pads.bridge_result(phone, "1♣", "Anna", 7)).shows("Undo: Result", "#queue")
    club.act(table, {"type": "result", "contract": "Pass"})
    phone.context.set_offline(False)

    pads.saved(phone)
    assert contracts() == ["Pass"]


def test_an_entry_outlasts_a_change_of_the_code(phone, club, table, contracts):
    phone.context.set_offline(True)
    pads.bridge_result(phone, "1♣", "Anna", 7)
    club.post(f"/tables/{table}/pass", {"reissue": True})
    phone.context.set_offline(False)
    phone.shows("This table's card has been replaced.").shows("Not sent yet Result · 1♣", "#queue")
    expect(phone.page.locator("#pad")).to_be_hidden()

    pads.saved(pads.at_table(phone, club, table))
    assert contracts() == ["1C"]


def test_the_director_takes_in_what_a_closed_night_left_on_a_phone(phone, club, table, contracts, desk):
    add_user(club, "dora", "director")
    desk.open(f"/{club.club}/tables/{table}")
    phone.context.set_offline(True)
    pads.bridge_result(phone, "4♥", "Anna", 10)
    club.post(f"/nights/{club.get(f'/tables/{table}')['night']}/close", {"end_tables": True})
    phone.context.set_offline(False)
    desk.shows("The night is closed.")
    phone.shows("The night is closed. The entries below are kept.").must_be_usable("table.pad", "shut-out")

    phone.page.reload()
    phone.shows("This phone has entries that are not sent yet. Table 1: Bridge Result · 4♥")
    phone.must_be_usable("entrance.sign_in", "unsent").tap("Enter that table again, or let the director sign in here")
    phone.type("Login", "dora").type("Password", PASSWORD).tap("Sign in").shows("saved as a correction")
    pads.saved(phone.must_be_usable("table.pad", "taking-in").tap("Save in this order")).tap("Sign out", "#lent")

    assert contracts() == ["4H"]
    assert max(club.get(f"/tables/{table}")["points"].values()) == 120 + 300  # one game of an unfinished rubber


def test_an_entry_stays_with_its_table_when_the_phone_moves_on(phone, club, table, contracts):
    other = club.table(club.night(), "bridge", club.players("Ed", "Flo", "Gus", "Hal"), scoring="duplicate")
    phone.page.route("**/entries", lambda route: route.abort())
    pads.bridge_result(phone, "1♣", "Anna", 7)
    pads.at_table(phone, club, other).page.unroute_all()

    pads.saved(phone.shows("This phone has entries that are not sent yet."))
    assert (contracts(), club.get(f"/tables/{other}")["hands"]) == ([], [])
    pads.saved(pads.at_table(phone, club, table))
    assert contracts() == ["1C"]


def test_the_queue_of_the_first_release_is_sent(device, club, table, people, contracts):
    """Its first entry had been stored, with no reply, when the phone was shut out."""
    address, secret = f"/{club.club}/tables/{table}", club.post(f"/tables/{table}/pass")["secret"]
    first, second, third = result("1C", people[0], 7), result("2D", people[1], 8), result("3H", people[2], 8)
    old_pad = Reader(club.with_token(secret), "table")
    sent = {"key": "1-2-3-4", "version": 2, "action": json.dumps(first, separators=(",", ":"))}
    assert (
        old_pad.client.post(f"{address}/entries", data=sent, headers={"Cardnight-Csrf": old_pad.csrf}).json["version"]
        == 3
    )
    shut_out = {"ask": "shut-out", "rule": "foreign_form", "detail": "This form did not come from a page here."}
    entries = [
        {"kind": "call", "words": "Call the director", "key": "9-9-9-9"},
        {
            "kind": "entries",
            "action": first,
            "words": "1♣",
            "version": 2,
            "key": "1-2-3-4",
            "isTried": True,
            "problem": shut_out,
        },
        {"kind": "entries", "action": second, "words": "2♦", "version": 3, "key": "2-2-3-4", "isTried": True},
        {"kind": "undo", "words": "Undo: 2♦", "version": 4, "key": "3-2-3-4"},
        {
            "kind": "entries",
            "action": third,
            "words": "3♥",
            "version": 5,
            "key": "4-2-3-4",
            "draft": {"name": "x", "values": []},
        },
    ]
    phone = device().open(f"/{club.club}/")
    stored = [f"queue {address}", json.dumps({"entries": entries, "confirmed": 2})]
    phone.page.evaluate("([name, queue]) => localStorage.setItem(name, queue)", stored)

    pads.saved(phone.open(f"/{club.club}/t/{secret}").shows("3♥ by Clara", "#latest")).shows(
        "The director has been called."
    )
    assert contracts() == ["1C", "3H"]


def test_a_browser_that_is_too_old_is_told(device, club, table):
    phone = device()
    phone.context.add_init_script("delete Element.prototype.replaceChildren")
    # Such a browser cannot read the pad's modules, and so runs none of them.
    phone.context.route(
        "**/*.js",
        lambda route: (
            route.continue_() if "check" in route.request.url else route.fulfill(content_type="text/javascript")
        ),
    )
    pads.at_table(phone, club, table).shows("This browser is too old to keep score.")


def test_a_hand_is_tapped_with_no_link_and_a_wrong_card_is_changed_in_its_place(device, club, table, people):
    phone = pads.by_action(pads.at_table(device({"width": 360, "height": 640}, has_touch=True), club, table))
    phone.context.set_offline(True)
    phone.shows("No connection.").tap("The next dealer deals").tap("1NT", "#call-made")
    box = phone.page.locator("#call-made [value=pass]").bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    phone.shows("A double tap counts once.").tap("Pass").tap("Pass").tap("Cards")
    boards.tap_each(phone, "#play", "K♠", "2♠", "K♠", "A♠", "3♦").must_be_usable("table.pad", "ahead")
    phone.context.set_offline(False)

    phone.shows("K♠ has already been played", "#queue").tap("4♦", "#play").tap("Change this entry").tap("3♠", "#play")
    pads.saved(phone)
    anna, boris, clara, dmitri = people
    actions = club.get(f"/tables/{table}/replay")["actions"][2:]
    assert [(action["by"], action.get("call") or action["card"]) for action in actions] == [
        *((anna, "1NT"), (boris, "pass"), (clara, "pass"), (dmitri, "pass")),
        *((boris, "KS"), (clara, "2S"), (dmitri, "3S"), (anna, "AS"), (anna, "3D"), (boris, "4D")),
    ]


def test_a_lotto_round_with_no_link_keeps_its_cover_prize(device, club, people):
    table = club.table(club.night(), "card-lotto", people[:3], caller=people[3], pack=32)
    phone = pads.at_table(device(), club, table)
    phone.context.set_offline(True)
    phone.tap("Deal", "#deal").tap("Save", "#result").shows("Nobody wins anything.", "#confirm").tap("No")
    boards.basta(pads.by_action(phone), 12, 6, 4, 3).tap("A♠", "#calling")
    phone.tap("Someone has covered everything").tap("Clara", "#claim").tap("Anna", "#pile-1")
    for pile in (2, 3, 4):
        phone.tap("Nobody", f"#pile-{pile}")
    phone.tap("Save", "#prizes").context.set_offline(False)

    pads.saved(phone)
    assert list(club.get(f"/tables/{table}")["chips"].values()) == [-10 + 12, -10, -10 + 5, 0]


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
