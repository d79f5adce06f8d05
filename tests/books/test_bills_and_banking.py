"""Bills, banking and bank payments beside a night's count, and correcting them. Every figure is a hand calculation."""

import pytest

from tests.support.databases import on_sqlite
from tests.support.till import Till, left_due

pytestmark = on_sqlite
BANK = {"account": "current-account"}


@pytest.fixture
def till(api):
    till = Till(api, "Ann", "Bob", entry_fee=300)
    till.float(cash=5000)
    return till


def book(api, kind, amount, date="2026-03-14", **more):
    return api.post("/ledger/entries", {"kind": kind, "amount": amount, "date": date, **more})


def correct(api, position, status=201, **changes):
    return api.post(f"/ledger/entries/{position}/correction", changes, status)


def rules(reply):
    return [warning["rule"] for warning in reply.get("warnings", [])]


def test_only_cash_enters_a_count(api, till):
    ann, bob = till.players
    api.post(f"{till.path}/check-ins", {"player": ann, "fee": "paid"})
    api.post(f"{till.path}/check-ins", {"player": bob, "fee": "paid", **BANK})
    till.buy_in(ann, **BANK)
    till.cash_out(ann, chips=40, **BANK)
    book(api, "expense", 700, category="Tea", voucher="1")
    book(api, "expense", 4500, category="Hall rent", voucher="2", **BANK)
    book(api, "deposit", 2000)

    assert till.count(cash_box=5000 + 300 - 700 - 2000)["matches"]
    report = till.report()
    assert [report[name] for name in ("paid_in", "paid_out", "bank_in", "bank_out")] == [300, 2700, 3300, 400]
    assert till.next_night("2026-03-21").report()["cash_box"]["opening"] == 2600
    assert api.get("/audit")["findings"] == []


def test_a_bill_remembered_after_closing_explains_the_shortage(api, till):
    till.settle(till.count(cash_box=4300))
    till.close()
    till.next_night("2026-03-21").float(cash=1300)

    assert rules(book(api, "expense", 700, category="Tea")) == ["explains_count"]
    assert rules(book(api, "deposit", 3000)) == []

    balances = api.balances("cash")
    assert ("over-short" in balances, balances["float"], balances["cash-box"]) == (False, 5000, -1300)
    assert till.report()["cash_box"] == {"opening": 5000, "closing": 4300}
    assert left_due(api) == []


def test_a_fee_that_was_by_bank_is_corrected_on_a_closed_night(api, till):
    ann, _ = till.players
    api.post(f"{till.path}/check-ins", {"player": ann, "fee": "paid"})
    fee, payment = (entry["position"] for entry in api.items("/ledger/entries", player=ann))
    till.settle(till.count(cash_box=5000))
    till.close()

    correct(api, payment, **BANK)

    assert api.balances("cash") == {"cash-box": -5000, "float": 5000, "current-account": -300, "fees": 300}
    assert api.items(f"{till.path}/check-ins")[0]["fee_account"] == "current-account"
    till.reverse(fee)
    assert api.balances("cash") == {"cash-box": -5000, "float": 5000}


def test_the_door_moves_a_payment_and_uses_credit(api, till):
    ann, bob = till.players
    book(api, "payment", 200, "2026-03-01", player=ann, **BANK)
    assert {line["name"]: line["credit"] for line in api.items(f"{till.path}/door")} == {"Ann": 200, "Bob": 0}

    api.post(f"{till.path}/check-ins", {"player": ann, "fee": "paid", "use_credit": True})
    api.post(f"{till.path}/check-ins", {"player": bob, "fee": "paid"})
    assert rules(api.post(f"{till.path}/check-ins/{bob}/changes", {"fee": "paid", **BANK})) == []

    assert api.balances("cash") == {"cash-box": -5100, "float": 5000, "current-account": -500, "fees": 600}
    assert api.post(f"{till.path}/check-ins/{bob}/changes", {"fee": "owes", **BANK}, 422)["rule"] == "malformed"


def test_a_second_bill_is_doubted_and_a_bad_correction_stores_nothing(api, till):
    bill = book(api, "expense", 700, "2026-03-20", category="Tea", voucher="1")["position"]
    assert rules(book(api, "expense", 700, "2026-03-20", category="Tea", voucher="2")) == []
    assert rules(book(api, "expense", 700, "2026-03-20", category="Tea")) == ["repeated_entry"]
    buy_in = till.buy_in(till.players[0])["position"]
    correct(api, bill, voucher=None)
    size = api.size()

    assert correct(api, bill, 422, amount=70)["rule"] == "reversed_twice"
    assert correct(api, size - 1, 422, amount=700)["rule"] == "no_change"
    assert correct(api, size - 1, 422, kind="deposit")["rule"] == "other_kind"
    assert correct(api, size - 1, 422, account="savings")["rule"] == "unknown_account"
    assert correct(api, buy_in, 422, amount=1)["rule"] == "not_correctable"
    assert api.size() == size
