"""A debt is read from the last day on which its account stood clear. Dates decide, and not the order of entry."""

import datetime

import pytest

from events.books.entries import entry_data
from service.storage.append import Write
from service.usecases.books.debts import list_debtors
from service.usecases.books.fees import NightFees
from service.usecases.books.posting import post_entry
from service.usecases.nights.nights import change_night, start_night
from tests.support.databases import on_sqlite, sqlite_steps


class Ann:
    def __init__(self, api):
        self.api, [self.id] = api, api.players("Ann")

    def owes_fee(self, date):
        night = self.api.night(date, settings={"entry_fee": 300})
        self.api.post(f"/nights/{night}/check-ins", {"player": self.id, "fee": "owes"})
        return night

    def enter(self, kind, amount, date, **more):
        body = {"kind": kind, "player": self.id, "amount": amount, "date": date, **more}
        return self.api.post("/ledger/entries", body)["position"]

    def debts(self):
        [debtor] = self.api.items("/ledger/debtors")
        return [(debt["kind"], debt["date"], debt["amount"]) for debt in debtor["debts"]]


@pytest.fixture
def ann(api):
    return Ann(api)


def test_debts_follow_a_night_that_is_entered_late_or_moved(club, ann):
    ann.owes_fee("2026-03-07")
    ann.enter("payment", 300, "2026-03-08")
    late = ann.owes_fee("2025-12-06")
    assert ann.debts() == [("fee", "2026-03-07", 300)]

    change_night(club, late, date=datetime.date(2026, 3, 10))
    assert ann.debts() == [("fee", "2026-03-10", 300)]


@on_sqlite
def test_an_opening_balance_that_is_entered_late_is_the_oldest_debt(api, ann):
    ann.owes_fee("2026-03-07")
    ann.enter("payment", 300, "2026-03-08")
    api.post("/ledger/opening-balances", {"player": ann.id, "unit": "cash", "amount": -300})

    assert ann.debts() == [("fee", "2026-03-07", 300)]


@on_sqlite
def test_paying_next_years_subscription_does_not_clear_this_years(api, ann):
    api.night("2026-01-10")
    for year in ("2025", "2026"):
        terms = {"name": year, "first": f"{year}-01-01", "last": f"{year}-12-31", "amount": 2000}
        latest = api.post("/subscriptions", terms)["id"]
    ann.enter("payment", 2000, "2025-12-20", subscription=latest)
    api.post(f"/subscriptions/{latest}/changes", {"amount": 2100})

    assert ann.debts() == [("subscription", "2025-01-01", 2000), ("subscription", "2026-01-01", 100)]


@on_sqlite
def test_repaying_a_bill_brings_back_the_debt_that_it_had_covered(ann):
    ann.owes_fee("2026-03-07")
    ann.enter("expense", 300, "2026-03-08", category="Milk")
    ann.enter("payout", 300, "2026-03-09", account="current-account")

    assert ann.debts() == [("fee", "2026-03-07", 300)]


@on_sqlite
def test_correcting_a_bill_that_was_repaid_on_its_day_pays_no_fee(api, ann):
    ann.owes_fee("2026-03-07")
    bill = ann.enter("expense", 300, "2026-03-08", category="Milk")
    ann.enter("payout", 300, "2026-03-08", account="current-account")
    api.post(f"/ledger/entries/{bill}/correction", {"voucher": "12"})

    assert ann.debts() == [("fee", "2026-03-07", 300)]


def cost_of_a_debt(club, player, weeks):
    """Let a player owe the fee each week, and pay it the day before the next night."""
    with club.installation.database.writing() as transaction:
        log = Write(transaction, club.club_id, "operator", club.installation.now())
        for week in weeks:
            date = datetime.date(2020, 1, 4) + datetime.timedelta(weeks=week)
            if week:
                post_entry(log, {**entry_data("payment", None, player, 300), "date": str(date - datetime.timedelta(1))})
            night = start_night(log, date)
            post_entry(log, entry_data("fee", night, player, 300))
        log.flush()
    questions = (lambda log: list_debtors.__wrapped__(club, log), lambda log: NightFees(log, night).state(player))
    return [sqlite_steps(club, ask) for ask in questions]


@on_sqlite
def test_a_new_debt_costs_no_more_to_read_in_an_account_ten_times_as_old(club, ann):
    early, late = cost_of_a_debt(club, ann.id, range(15)), cost_of_a_debt(club, ann.id, range(15, 150))

    assert ann.debts() == [("fee", "2022-11-12", 300)]
    assert all(cost < 1.2 * before for before, cost in zip(early, late, strict=True))
