"""Subscriptions, and the debts that they leave. Every figure is a hand calculation."""

import datetime

import pytest

from tests.support.databases import on_sqlite
from tests.support.till import Till, left_due

YEAR = {"name": "2025", "first": "2025-01-01", "last": "2025-12-31", "amount": 2000}


class Year:
    def __init__(self, api):
        self.api, self.players = api, api.players("Ann", "Bob", "Cy")
        api.post("/players", {"name": "A guest", "status": "guest"})
        self.id = api.post("/subscriptions", YEAR)["id"]
        self.path = f"/subscriptions/{self.id}"

    def enter(self, kind, player, amount, **more):
        self.api.post("/ledger/entries", {"kind": kind, "player": player, "amount": amount, **more})

    def owed(self):
        return {line["name"]: line["owed"] for line in self.api.get(self.path)["members"]}

    def debts(self):
        debtors = self.api.items("/ledger/debtors")
        return {one["name"]: [(debt["kind"], debt["date"], debt["amount"]) for debt in one["debts"]] for one in debtors}


@pytest.fixture
def year(api):
    return Year(api)


def test_joiners_leavers_and_a_wrong_amount(api, year):
    ann, _, cy = year.players
    year.enter("payment", ann, 2000, subscription=year.id)
    [di] = api.players("Di")
    assert [one["name"] for one in api.get(year.path)["not_charged"]] == ["Di"]

    api.post(f"{year.path}/charges", {"players": [di], "amount": 1000})
    api.post(f"{year.path}/charges", {"players": [cy], "amount": 0})
    api.post(f"{year.path}/changes", {"amount": 2500})

    assert year.owed() == {"Ann": 500, "Bob": 2500, "Cy": 0, "Di": 1000}
    assert api.get("/ledger/report", **{"from": "2025-01-01", "to": "2025-12-31"})["surplus"] == 6000
    api.post(f"{year.path}/changes", {"amount": 0})
    assert api.balances("cash") == {ann: 2000, "cash-box": -2000}
    assert left_due(api) == []


@on_sqlite
def test_one_person_under_two_names_pays_once(api, year):
    ann, bob, _ = year.players
    year.enter("payment", bob, 2000, subscription=year.id)

    api.post(f"/players/{bob}/merge", {"into": ann})
    assert (year.owed(), api.balances("cash")["subscriptions"]) == ({"Ann": 0, "Cy": 2000}, 4000)

    api.post(f"/players/{bob}/unmerge")
    assert year.owed() == {"Ann": 2000, "Bob": 0, "Cy": 2000}


@on_sqlite
def test_money_goes_to_the_debt_that_it_was_for(api, year):
    ann, bob, cy = year.players
    till = Till(api, date="2024-12-14", players=year.players, entry_fee=300)
    for player in year.players:
        api.post(f"{till.path}/check-ins", {"player": player, "fee": "owes"})

    year.enter("payment", ann, 2000, account="current-account")
    year.enter("payment", bob, 500)
    year.enter("expense", cy, 4500, category="Hall rent")
    year.enter("payout", cy, 4500, account="current-account")

    fee = ("fee", "2024-12-14", 300)
    assert year.debts() == {
        "Ann": [fee],
        "Bob": [("subscription", "2025-01-01", 1800)],
        "Cy": [fee, ("subscription", "2025-01-01", 2000)],
    }
    assert [line["fee"] for line in api.items(f"{till.path}/check-ins")] == ["owes", "paid", "owes"]
    age = datetime.date.fromisoformat(api.get("/settings")["today"]) - datetime.date(2024, 12, 14)
    assert api.items("/ledger/debtors")[0]["debts"][0]["days"] == age.days


@on_sqlite
def test_bad_subscriptions_get_the_reason(api, year):
    charge, size = api.items("/ledger/entries")[0]["position"], api.size()

    assert api.post("/subscriptions", YEAR | {"last": "2024-01-01"}, 422)["rule"] == "ends_before_start"
    assert api.post(f"{year.path}/charges", {"players": year.players}, 422)["rule"] == "no_change"
    assert api.post(f"{year.path}/charges", {"players": ["nobody"]}, 422)["rule"] == "unknown_player"
    assert api.post(f"/ledger/entries/{charge}/reversal", {"reason": "Left"}, 422)["rule"] == "not_reversible"
    assert api.size() == size
    assert api.post("/subscriptions", YEAR)["warnings"][0]["rule"] == "subscriptions_overlap"
