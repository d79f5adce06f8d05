"""Openings follow the nights' dates, whenever they were entered."""

import pytest

from tests.support.till import Till, left_due, settle_due, without_following


@pytest.fixture
def till(api):
    """The 14th of March opens with 10000 and 1000 chips, and closes with 16000 and 900."""
    till = Till(api, "Ann", "Bob")
    till.float(cash=10_000, chips=1000)
    till.bought = till.buy_in(till.players[0], price=6000)["position"]
    return till


def box(till):
    assert left_due(till.api) == []
    return tuple(till.report()["cash_box"][end] for end in ("opening", "closing"))


def today(api):
    return -api.balances("cash")["cash-box"]


def pay_between_nights(till, amount, moment):
    body = {"kind": "payment", "player": till.players[1], "amount": amount}
    return till.api.send("POST", "/ledger/entries", 201, {"Happened-At": moment}, json=body)["position"]


def test_a_float_on_a_backdated_night_leaves_today_s_box_alone(api, till):
    earlier = till.next_night("2025-12-31")
    position = earlier.float(cash=1000, chips=50)["position"]
    earlier.enter("payment", till.players[1], 300)
    assert (today(api), api.balances()["bank"]) == (16_000, 900)
    assert (box(earlier), box(till)) == ((1000, 1300), (10_000, 16_000))
    earlier.reverse(position)
    assert (today(api), box(earlier)) == (16_000, (0, 300))


def test_a_prepaid_fee_does_not_freeze_an_opening(till):
    later = till.next_night("2026-03-21")
    later.enter("payment", till.players[1], 300)
    till.buy_in(till.players[1])
    assert box(later) == (17_000, 17_300)
    assert later.count(cash_box=17_300, chip_case=800)["matches"]


def test_a_later_float_absorbs_the_mending_of_an_earlier_night(api, till):
    later = till.next_night("2026-04-04")
    position = later.float(cash=16_000)["position"]
    till.reverse(till.bought)
    assert (today(api), box(till), box(later)) == (16_000, (10_000, 10_000), (16_000, 16_000))
    later.reverse(position)
    assert (today(api), box(later)) == (10_000, (10_000, 10_000))


def test_openings_follow_a_changed_date(api, till):
    other, last = till.next_night("2026-03-21"), till.next_night("2026-03-28")
    other.float(cash=2000)
    assert (today(api), box(last)) == (2000, (2000, 2000))
    api.post(f"{other.path}/changes", {"date": "2026-03-07"})
    assert (today(api), box(last)) == (16_000, (16_000, 16_000))


def test_entries_between_nights_go_by_their_date_in_the_club_s_zone(api, till):
    api.post("/settings", {"time_zone": "Pacific/Auckland"})
    later, last = till.next_night("2026-03-21"), till.next_night("2026-03-28")
    last.float(cash=500)
    early = pay_between_nights(till, 1, "2026-03-20T10:00:00Z")
    pay_between_nights(till, 20, "2026-03-21T12:00:00Z")  # the 22nd in Auckland
    pay_between_nights(till, 300, "2026-03-29T12:00:00Z")
    assert (box(later), today(api)) == ((16_001, 16_001), 800)
    till.reverse(early)
    assert (box(later), today(api)) == ((16_000, 16_000), 800)


def test_an_entry_on_a_night_s_own_date_comes_before_it_until_it_has_begun(api, till):
    later = till.next_night("2026-03-21")
    pay_between_nights(till, 1, "2026-03-21T11:00:00Z")
    api.send("POST", f"{later.path}/float", 201, {"Happened-At": "2026-03-21T12:00:00Z"}, json={"cash": 500})
    pay_between_nights(till, 20, "2026-03-21T13:00:00Z")
    assert (box(later), today(api)) == ((500, 500), 520)


def test_a_stale_float_is_left_due_and_spoils_no_report(api, till, monkeypatch):
    later = till.next_night("2026-03-21")
    with without_following(monkeypatch):
        till.next_night("2026-03-07").float(cash=1000)
    later.enter("payment", till.players[1], 300)
    assert (today(api), later.report()["cash_box"]["opening"], len(left_due(api))) == (17_300, 16_000, 1)
    settle_due(till)
    assert (today(api), left_due(api)) == (16_300, [])


def test_the_report_lists_a_debtor_who_came_and_made_no_entry(api, till):
    ann, bob = till.players
    till.buy_in(bob, paid=False)
    later = till.next_night("2026-03-21")
    for player in (ann, bob):
        api.post(f"{later.path}/check-ins", {"player": player})
    report = later.report()
    assert (report["players"], report["debts"]) == (
        [{"player": bob, "chips": 0, "cash": 0, "cash_balance": -1000}],
        1000,
    )
