"""Unlikely entries. The API warns, and a page asks. A buy-in is 100 chips for 1000."""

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
