"""A signed year never changes, whatever is done to the books afterwards."""

import time

import pytest

from service.usecases.years.dated_books import DatedBooks
from tests.support.databases import on_sqlite
from tests.support.till import Till
from tests.support.years import NEXT_YEAR, YEAR, amounts, book, by_hledger, set_clock, small_year


@pytest.fixture
def till(api):
    set_clock(api, "2027-01-10T12:00:00Z")
    return small_year(api)


def close(api, dates=YEAR):
    return api.post("/years", dates)["position"]


def as_signed(api, year):
    """Gather all that is shown of a signed year, apart from its adjustments."""
    accounts = api.get("/ledger/accounts", year=year)
    figures = [api.get("/ledger/figures", year=year, figure=one) for one in ("surplus", "cash-box", "debtors")]
    files = [api.get(f"/exports/{kind}", year=year) for kind in ("accounts-csv", "cash-book-csv", "hledger-accounts")]
    return accounts, figures, files


def rules(reply):
    return [warning["rule"] for warning in reply.get("warnings", ())]


def findings(api, *checks):
    return [
        one["check"] for one in api.get("/audit")["findings"] if one["check"] in checks or one["severity"] == "error"
    ]


def test_later_changes_are_adjustments_and_leave_the_signed_year_as_it_was(api, till):
    ann, bob = till.players
    year = close(api)
    signed = as_signed(api, year)

    rent = api.post(f"/ledger/entries/{till.rent}/correction", {"voucher": "2a"})["position"]
    assert api.get(f"/years/{year}")["adjustments"] == []
    assert rules(api.post(f"/ledger/entries/{rent}/correction", {"amount": 5400})) == ["signed_year"]
    api.post(f"{till.path}/reopen", {"reason": "The wrong year"})
    assert rules(api.post(f"{till.path}/changes", {"date": "2026-03-14"})) == ["signed_year"]
    late = Till(api, date="2025-05-02", players=till.players)
    late.enter("fee", bob, 250)
    api.post(f"/players/{bob}/merge", {"into": ann})
    api.post(f"/ledger/categories/{api.items('/ledger/categories')[0]['id']}/rename", {"name": "Premises"})
    api.post("/settings", {"currency": "EUR"})

    assert as_signed(api, year) == signed
    shown, today = api.get(f"/years/{year}"), api.get("/ledger/accounts", **YEAR)
    assert [(one["date"], one["former_date"], one["surplus"]) for one in shown["adjustments"]] == [
        ("2025-06-01", None, -900),
        ("2025-05-02", None, 250),
        ("2026-03-14", "2025-03-14", -600),
    ]
    assert (shown["surplus"], shown["adjusted_surplus"], today["surplus"]) == (-3400, -4650, -4650)
    assert findings(api, "year_adjusted") == ["year_adjusted"]


@on_sqlite
def test_the_next_year_starts_from_the_signed_figures_and_shows_what_changed_them(api, till):
    year = close(api)
    till.reverse(till.rent)
    following = close(api, NEXT_YEAR)
    accounts = api.get(f"/years/{following}")

    assert (accounts["surplus_before"], accounts["year_before"]["year"]) == (-3400, year)
    assert [accounts[key] for key in ("funds_before", "earlier_adjustments", "surplus")] == [17600, 4500, -900]
    assert accounts["funds"] == 17600 + 4500 - 900
    api.post(f"/years/{year}/reopening", {"reason": "To put the rent back"})
    assert api.get(f"/years/{following}") == accounts
    journal = api.get("/exports/hledger-accounts", year=year).decode()
    assert by_hledger(journal, "2025-01-01", "2026-01-01") == (amounts(api.get(f"/years/{year}")), -3400, 17600)


@on_sqlite
def test_a_stated_date_in_a_signed_year_gets_the_reason_until_it_is_reopened(api, till):
    later = book(api, "income", 5, "2026-02-01", category="Raffle")
    year, size = close(api), api.size()
    refused = [
        book(api, "expense", 1, "2025-12-31", 422, category="Cards"),
        book(api, "payment", 1, "2025-01-01", 422, player=till.players[1]),
        api.post(f"/ledger/entries/{later}/correction", {"date": "2025-02-01"}, 422),
        api.post("/subscriptions", {"name": "Late", "first": "2025-09-01", "last": "2026-08-31", "amount": 1}, 422),
    ]
    assert ({one["rule"] for one in refused}, api.size()) == ({"signed_year"}, size)

    api.post(f"/years/{year}/reopening", {"reason": "A bill was left out"})
    assert api.post(f"/years/{year}/reopening", {"reason": "Again"}, 422)["rule"] == "reopened_twice"
    book(api, "expense", 100, "2025-12-31", category="Cards", voucher="5")
    close(api)

    listed = [(one["surplus"], one["reopening"] and one["reopening"]["reason"]) for one in api.items("/years")]
    assert listed == [(-3500, None), (-3400, "A bill was left out")]
    assert findings(api, "year_reopened", "year_adjusted") == ["year_reopened"]


@on_sqlite
def test_unlikely_closings_are_doubted_and_impossible_ones_refused(api, till):
    def closing(first, last, status=201):
        return api.post("/years", {"from": first, "to": last}, status)

    api.night("2026-05-01")
    assert closing("2026-01-11", "2027-01-10", 422)["rule"] == "year_not_over"
    assert closing("2020-01-01", "2025-12-31", 422)["rule"] == "year_too_long"
    assert rules(closing("2025-01-01", "2025-12-31")) == ["not_reconciled"]
    assert closing("2025-12-31", "2026-12-30", 422)["rule"] == "years_overlap"
    assert rules(closing("2026-02-01", "2026-12-31"))[:3] == [
        "not_twelve_months",
        "gap_between_years",
        "night_still_open",
    ]


@on_sqlite
@pytest.mark.skipif(not hasattr(time, "tzset"), reason="this system cannot change its time zone")
def test_a_year_passes_the_audit_in_another_time_zone(api, monkeypatch, request):
    def live_in(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    request.addfinalizer(lambda: (monkeypatch.undo(), time.tzset()))
    live_in("EST5")
    [ann] = api.players("Ann")
    set_clock(api, "2026-01-01T02:00:00Z")
    api.post("/ledger/entries", {"kind": "payment", "player": ann, "amount": 500})
    set_clock(api, "2026-01-10T12:00:00Z")
    year = close(api)

    live_in("UTC0")
    shown = api.get(f"/years/{year}")
    assert amounts(shown)["holds"] == {"Cash box": 500}
    assert [(one["former_date"], one["date"]) for one in shown["adjustments"]] == [("2025-12-31", "2026-01-01")]
    assert findings(api) == []


@on_sqlite
def test_the_audit_fails_on_signed_figures_that_the_entries_do_not_give(api, till, monkeypatch):
    honest = DatedBooks.figures
    with monkeypatch.context() as patch:
        patch.setattr(DatedBooks, "figures", lambda *given: honest(*given) | {"totals": {"fees": 99_000}})
        close(api)

    assert findings(api) == ["signed_figures"]
