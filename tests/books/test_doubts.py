"""Unlikely entries. The API warns, and a page asks. A buy-in is 100 chips for 1000."""

import re

import pytest

from tests.support.pages import Reader
from tests.support.till import Till


@pytest.fixture
def till(api):
    till = Till(api, "Ann", "Bob")
    for player in till.players:
        till.buy_in(player)
    return till


def rules(reply):
    return [warning["rule"] for warning in reply.get("warnings", [])]


@pytest.mark.parametrize(
    ("kind", "most", "more", "rule"),
    [
        ("fine", 100, {}, "huge_fine"),
        ("return", 100, {}, "above_stack"),
        ("payout", 2000, {}, "cash_box_negative"),
        ("transfer", 500, {}, "huge_transfer"),
        ("transfer", 5000, {"unit": "cash", "night": None}, "huge_transfer"),
    ],
)
def test_an_entry_is_doubted_past_its_limit(api, till, kind, most, more, rule):
    ann, bob = till.players
    body = {"night": till.night, "kind": kind, "player": ann, **more} | ({"to": bob} if kind == "transfer" else {})
    likely = api.post("/ledger/entries", body | {"amount": most})
    till.reverse(likely["position"])
    assert (rules(likely), rules(api.post("/ledger/entries", body | {"amount": most + 1}))) == ([], [rule])


def test_unlikely_cash_outs_are_stored_with_warnings(till):
    ann, bob = till.players
    assert rules(till.cash_out(ann, chips=1000)) == ["above_stack", "cash_box_negative"]
    assert rules(till.cash_out(bob, price=0)) == ["no_price"]


def test_a_night_without_prices_doubts_only_its_first_cash_out(api):
    till = Till(api, "Ann", "Bob", buy_in_price=0)
    for player in till.players:
        till.buy_in(player)
    assert [rules(till.cash_out(player)) for player in till.players] == [["no_price"], []]


def test_a_change_of_currency_is_doubted_once_cash_is_booked(api):
    changes = [rules(api.post("/settings", {"currency": code})) for code in ("USD", "EUR")]
    till = Till(api, "Ann")
    till.buy_in(till.players[0])
    changes += [rules(api.post("/settings", {"currency": code})) for code in ("EUR", "GBP")]
    assert changes == [[], [], [], ["currency_changed"]]


def test_the_same_fine_is_neither_ignored_nor_doubled_in_silence(api, till):
    page, fine = Reader(api), {"kind": "fine", "night": till.night, "player": till.players[0], "amount": 5}
    page.send("/books/entries", key="first", **fine)
    assert "nothing new is entered" in page.send("/books/entries", key="first", **fine)
    assert "This is a second one" in page.send("/books/entries", 422, key="second", **fine)
    assert api.balances()["fines"] == 5
    page.send("/books/entries", key="second", sure="repeated_fine", **fine)
    assert "nothing new" in page.send("/books/entries", key="second", sure="repeated_fine", **fine)
    assert api.balances()["fines"] == 10


def test_one_fine_entered_both_at_the_table_and_at_the_till_is_doubted(api, till):
    (ann, bob), table = till.players, till.picket()
    api.act(table, {"type": "result", "chips": {ann: 1, bob: -1}})

    def fine(player, amount, at_table):
        where = {"step": 0, "reason": "Slow"} if at_table else {"night": till.night}
        body = {"kind": "fine", "player": player, "amount": amount, **where}
        return rules(api.post(f"/tables/{table}/rulings" if at_table else "/ledger/entries", body))

    assert [fine(ann, 5, True), fine(bob, 5, False), fine(ann, 6, False)] == [[], [], []]
    assert fine(ann, 5, False) == fine(bob, 5, True) == ["repeated_fine"]


def test_going_back_from_a_question_shows_the_price_that_caused_it(api, till):
    page, ann = Reader(api), till.players[0]
    back = f"{page.prefix}/books/{till.night}/player?player={ann}"
    sent = {"form": "cash-out", "player": ann, "chips": 100, "price": "0", "declined": "yes"}
    reply = page.client.post(
        f"{page.prefix}/books/{till.night}/cash-outs", data=sent | {"csrf": page.csrf, "back": back}
    )
    assert re.search(r"<details open>\s*<summary>At another price, or paid later", reply.text)
