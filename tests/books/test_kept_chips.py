"""Chips kept from another night are carried in when they are cashed out."""

import pytest

from tests.support.databases import on_sqlite
from tests.support.till import Till, left_due, settle_due, without_following


@pytest.fixture
def till(api):
    """Ann took 195 chips home from the week before."""
    earlier = Till(api, "Ann", "Bob", date="2026-03-07")
    earlier.float(cash=5000, chips=1000)
    earlier.buy_in(earlier.players[0], chips=195)
    return earlier.next_night("2026-03-14")


def stack(till):
    assert left_due(till.api) == []
    return till.report()["players"][0]["chips"]


def test_cashing_out_kept_chips_leaves_an_empty_stack_and_a_count_that_matches(api, till):
    receipt = till.cash_out(till.players[0], chips=195)
    assert (receipt["cash"], stack(till), till.players[0] in api.balances()) == (1950, 0, False)
    assert till.count(in_play=0, chip_case=1000, cash_box=5000)["matches"]


def test_reversing_the_cash_out_sends_the_chips_home_again(api, till):
    till.reverse(till.cash_out(till.players[0], chips=195)["position"])
    assert (left_due(api), till.report()["players"], api.balances()[till.players[0]]) == ([], [], 195)


def test_no_more_is_carried_than_was_kept_and_a_rebuy_changes_nothing(till):
    ann = till.players[0]
    till.enter("return", ann, 200)
    assert stack(till) == -5
    till.buy_in(ann)
    assert stack(till) == 95


def test_winnings_entered_late_take_the_place_of_kept_chips(api, till):
    ann, bob = till.players
    till.buy_in(ann), till.buy_in(bob)
    table = till.picket(stack=100)
    till.cash_out(ann, chips=150)
    api.act(table, {"type": "result", "chips": {ann: 30, bob: -30}}, {"type": "end"})
    assert (stack(till), api.balances()[ann]) == (0, 175)


def test_the_treasurer_can_reverse_the_carry(till):
    ann = till.players[0]
    till.reverse(till.cash_out(ann, chips=100)["position"] - 2)
    till.buy_in(ann)
    assert stack(till) == 0


def test_a_stack_left_below_zero_is_left_due(api, till, monkeypatch):
    with without_following(monkeypatch):
        till.enter("return", till.players[0], 195)
    till.buy_in(till.players[1])
    assert len(left_due(api)) == 1
    settle_due(till)
    assert stack(till) == 0


def test_a_buy_in_that_is_mended_after_the_cash_out_is_no_rebuy(till):
    ann = till.players[0]
    mistyped = till.buy_in(ann, chips=1000)["position"]
    till.cash_out(ann, chips=70)
    till.reverse(mistyped)
    till.buy_in(ann, chips=100)
    assert stack(till) == 30


def test_a_forgotten_buy_in_that_is_entered_with_its_time_is_no_rebuy(api, till):
    body = {"night": till.night, "player": till.players[0]}
    till.cash_out(till.players[0], chips=70)
    api.send("POST", "/ledger/buy-ins", 201, {"Happened-At": "2026-03-14T19:00:00Z"}, json=body)
    assert stack(till) == 30


def test_kept_chips_follow_an_earlier_night_that_is_entered_later(api):
    late = Till(api, "Ann", "Bob", date="2026-03-14")
    late.cash_out(late.players[0], chips=195)
    assert stack(late) == -195
    earlier = late.next_night("2026-03-07")
    bought = earlier.buy_in(earlier.players[0], chips=150)
    assert stack(late) == -45
    earlier.reverse(bought["position"])
    assert stack(late) == -195


@on_sqlite
def test_kept_chips_follow_a_moved_night_though_nobody_was_checked_in(api, till):
    cashing = till.next_night("2026-02-28")
    cashing.cash_out(till.players[0], chips=195)
    assert stack(cashing) == -195
    api.post(f"{cashing.path}/changes", {"date": "2026-03-21"})
    assert stack(cashing) == 0


@on_sqlite
@pytest.mark.parametrize("way", [1, -1])
def test_kept_chips_follow_a_merge_and_its_undoing(api, till, way):
    absorbed, kept = till.players[::way]
    till.cash_out(till.players[1], chips=195)
    api.post(f"/players/{absorbed}/merge", {"into": kept})
    assert stack(till) == 0
    api.post(f"/players/{absorbed}/unmerge")
    assert stack(till) == -195
