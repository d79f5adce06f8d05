"""The accounts for any dates. Every figure is a hand calculation."""

import csv

import pytest

from tests.support.access import with_roles
from tests.support.databases import on_sqlite
from tests.support.years import PARTS, YEAR, amounts, book, by_hledger, small_year


@pytest.fixture
def till(api):
    return small_year(api)


def opened(api, figure, column, **more):
    return api.get("/ledger/figures", figure=figure, to=column["last"], **{"from": column["first"]}, **more)


def test_a_year_stands_beside_the_one_before(api, till):
    accounts = api.get("/ledger/accounts", **YEAR)

    assert amounts(accounts) == {
        "income": {"Raffle": 1200, "Entry fees": 600},
        "expenditure": {"Hall rent": 4500, "Tea <b>": 700},
        "holds": {"Cash box": 6500, "Current account": 11500, "Owed by players": 300},
        "owes": {"Owed to players": 700},
    }
    before = amounts(accounts, "before")
    assert (before["expenditure"], before["holds"]) == ({"Hall rent": 4000}, {"Current account": 16000})
    assert [line["amount"] for line in accounts["put_in"]] == [5000]
    assert (accounts["funds_before"], accounts["surplus"], accounts["funds"]) == (16000, -3400, 17600)
    months = {one["first"][5:7]: (one["income"], one["expenditure"]) for one in accounts["months"]}
    assert months == {f"{n:02}": (0, 0) for n in range(1, 13)} | {"03": (600, 0), "06": (0, 5200), "12": (1200, 0)}


@on_sqlite
def test_every_figure_opens_to_entries_that_add_up_to_it(api, till):
    accounts = api.get("/ledger/accounts", **YEAR)
    for part in PARTS:
        earlier = accounts["year_before" if part in PARTS[:2] else "day_before"]
        for line in accounts[part]["lines"]:
            for column, due in ((accounts["period"], line["amount"]), (earlier, line["before"])):
                found = opened(api, line["figure"], column)
                parts = [one["amount"] for one in (*found["items"], *found["holders"])]
                assert found["amount"] == (found["brought_forward"] or 0) + sum(parts) == due

    [night] = opened(api, "fees", accounts["period"])["items"]
    fees = opened(api, "fees", accounts["period"], night=night["night"])["items"]
    assert [(one["name"], one["amount"]) for one in fees] == [("Ann", 300), ("Bob", 300)]
    assert [one["amount"] for one in opened(api, "surplus", accounts["period"])["items"]] == [600, -4500, -700, 1200]


@on_sqlite
def test_the_end_of_february_is_compared_with_the_end_of_february(api):
    def before(first, last):
        found = api.get("/ledger/accounts", **{"from": first, "to": last})["year_before"]
        return found["first"], found["last"]

    assert before("2024-03-01", "2025-02-28") == ("2023-03-01", "2024-02-29")
    assert before("2023-03-01", "2024-02-29") == ("2022-03-01", "2023-02-28")


@on_sqlite
def test_bad_dates_and_figures_get_the_reason(api):
    def rule(path, status=422, **query):
        return api.get(path, status, **query)["rule"]

    assert rule("/ledger/accounts", to="2025-01-01") == "missing_field"
    assert rule("/ledger/accounts", to="2025-01-01", **{"from": "0025-01-01"}) == "period_too_long"
    assert rule("/ledger/accounts", to="9999-12-31", **{"from": "9999-01-01"}) == "period_too_long"
    assert rule("/ledger/accounts", 404, year=0) == "unknown_year"
    assert {rule("/ledger/figures", figure=one) for one in ("savings", "player:x", "fees,debtors")} == {
        "unknown_account"
    }


@on_sqlite
def test_the_spreadsheets_have_the_figures_and_the_cash_book_its_balances(api, till):
    def rows(kind):
        return list(csv.reader(api.get(f"/exports/{kind}-csv", **YEAR).decode("utf-8-sig").splitlines()))

    assert ["Expenditure", "Hall rent", "45.00", "40.00"] in rows("accounts")
    assert [[row[2], *row[4:10]] for row in rows("cash-book")[1:]] == [
        ["Brought forward", "", "", "", "", "0.00", "160.00"],
        ["Float", "", "", "50.00", "", "50.00", "160.00"],
        ["Paid in", "Ann", "", "3.00", "", "53.00", "160.00"],
        ["Expense", "Parish", "2", "", "-45.00", "53.00", "115.00"],
        ["Other income", "", "", "12.00", "", "65.00", "115.00"],
        ["Total", "", "", "65.00", "-45.00", "65.00", "115.00"],
    ]


@on_sqlite
def test_hledger_follows_a_player_from_debt_into_credit_whatever_the_names(api, till):
    book(api, "payment", 1000, "2025-07-01", player=till.players[1])
    book(api, "expense", 50, "2025-07-02", category="a;  b: (c)", payee="x | y ; date:z", voucher="*")
    journal = api.get("/exports/hledger-accounts").decode()

    june, _, _ = by_hledger(journal, "2025-01-01", "2025-07-01")
    july, surplus, funds = by_hledger(journal, "2025-01-01", "2025-08-01")

    assert (june["holds"]["Owed by players"], june["owes"]) == (300, {"Owed to players": 700})
    assert (july["holds"], july["owes"]) == ({"Cash box": 6250, "Current account": 11500}, {"Owed to players": 1400})
    assert (surplus, funds) == (600 - 5250, 16350)


@on_sqlite
def test_the_audit_points_out_expenses_of_their_own_maker_and_those_with_no_voucher(api):
    def warned():
        return [(one["check"], one["position"]) for one in api.get("/audit")["findings"]]

    ann, anne, bob = api.players("Ann", "Anne Lee", "Bob")
    treasurer, bill = with_roles(api, "treasurer", player=ann), {"category": "Tea", "voucher": "1"}
    book(treasurer, "expense", 1, "2025-01-01", **bill, player=bob, payee="Bob")
    paid, repaid, hidden = (
        book(treasurer, "expense", 2, "2025-01-02", **bill, **who)
        for who in ({"payee": "ann"}, {"player": ann}, {"payee": "Anne Lee"})
    )
    bare = book(treasurer, "expense", 3, "2025-01-03", category="Tea")
    assert warned() == [("own_expense", paid), ("own_expense", repaid), ("no_voucher", bare)]

    api.post(f"/players/{anne}/merge", {"into": ann})
    treasurer.post(f"/ledger/entries/{bare}/correction", {"voucher": "5"})
    treasurer.post(f"/ledger/entries/{paid}/reversal", {"reason": "Never paid"})
    assert warned() == [("own_expense", repaid), ("own_expense", hidden)]
