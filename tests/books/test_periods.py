"""The club's own entries, and income and expenditure by date. Every figure is a hand calculation."""

import pytest

from tests.support.databases import on_sqlite
from tests.support.till import Till, left_due


def book(api, kind, amount, date, status=201, **more):
    reply = api.post("/ledger/entries", {"kind": kind, "amount": amount, "date": date, **more}, status)
    return reply["position"] if status == 201 else reply.get("rule")


def report(api, first="2026-01-01", last="2026-12-31"):
    found = api.get("/ledger/report", **{"from": first, "to": last})
    sides = ({row["category"]: row["amount"] for row in found[side]} for side in ("income", "expenditure"))
    return *sides, found["surplus"]


@pytest.fixture
def till(api):
    till = Till(api, "Ann", "Bob", entry_fee=300)
    till.float(cash=5000)
    for player, fee in zip(till.players, ("paid", "owes"), strict=True):
        api.post(f"{till.path}/check-ins", {"player": player, "fee": fee})
    return till


def test_a_month_of_bills_and_banking(api, till):
    ann, bob = till.players
    book(api, "opening_funds", 20000, "2026-01-01", account="current-account")
    book(api, "expense", 4500, "2026-03-15", category="Hall rent", account="current-account", payee="The parish")
    book(api, "expense", 700, "2026-03-16", category="Tea", player=ann, voucher="17")
    book(api, "income", 1200, "2026-03-17", category="Raffle")
    book(api, "deposit", 6000, "2026-03-18")
    book(api, "payment", 300, "2026-04-01", player=bob, account="current-account")

    assert report(api) == ({"Raffle": 1200, "Entry fees": 600}, {"Hall rent": 4500, "Tea": 700}, -3400)
    assert report(api, "2026-03-15", "2026-03-16") == ({}, {"Hall rent": 4500, "Tea": 700}, -5200)
    march, now = api.balances("cash", date="2026-03-31"), api.balances("cash")
    assert (march["cash-box"], march["current-account"], march[ann], march[bob]) == (-500, -21500, 700, -300)
    assert (now["cash-box"], now["current-account"], bob in now) == (-500, -21800, False)
    assert till.next_night("2026-03-21").report()["cash_box"]["opening"] == 500
    assert till.report()["cash_box"] == {"opening": 5000, "closing": 5300}
    assert api.get("/audit")["ok"]
    assert left_due(api) == []


@on_sqlite
def test_slips_leave_no_trace_in_a_report_once_mended(api, till):
    till.reverse(book(api, "expense", 45000, "2025-03-15", category="Hall rent"))
    book(api, "expense", 4500, "2026-03-15", category="hall RENT")
    book(api, "expense", 4500, "2026-04-15", category="Hal rent")
    [misspelt] = [one["id"] for one in api.items("/ledger/categories") if one["name"] == "Hal rent"]
    api.post(f"/ledger/categories/{misspelt}/rename", {"name": "Hall rent"})
    api.post(f"{till.path}/changes", {"date": "2025-03-14"})

    assert report(api) == ({}, {"Hall rent": 9000}, -9000)
    assert report(api, "2025-01-01", "2025-12-31") == ({"Entry fees": 600}, {}, 600)


@on_sqlite
def test_bad_entries_get_the_reason_and_store_nothing(api, till):
    size = api.size()

    assert book(api, "expense", 1, "2026-03-15", 422) == "missing_field"
    assert book(api, "expense", 1, "2026-03-15", 422, category="Tea", account="savings") == "unknown_account"
    assert book(api, "expense", 1, "2026-03-15", 422, category="Tea", night=till.night) == "other_date"
    assert book(api, "deposit", 1, "2026-03-15", 422, category="Tea") == "malformed"
    assert book(api, "payment", 1, "2026-03-15", 422) == "malformed"
    assert api.get("/ledger/report", 422, **{"from": "2026-02-01", "to": "2026-01-01"})["rule"] == "ends_before_start"
    assert api.size() == size
