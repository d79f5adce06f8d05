"""Only what is still unexplained of a count is booked to over/short, and a booking follows later mending."""

import pytest

from tests.support.till import Till, left_due, settle_due, without_following


@pytest.fixture
def till(api):
    """Ann and Bob have 100 chips each. The box holds 7000, and the case 1800."""
    till = Till(api, "Ann", "Bob")
    till.float(cash=5000, chips=2000)
    till.first = [till.buy_in(player)["position"] for player in till.players]
    return till


def unexplained(till, count):
    lines = till.api.get(f"/counts/{count['position']}")["lines"]
    return {line["player"] or line["holder"]: line["unexplained"] for line in lines if line["unexplained"]}


def say(till, count, entry, status=201, **more):
    return till.api.post(f"/counts/{count['position']}/explanations", {"entry": entry, **more}, status)


def over_short(till):
    assert left_due(till.api) == []
    return tuple(till.report()["over_short"][unit] for unit in ("chips", "cash"))


def test_the_missing_rebuy_leaves_nothing_to_book(api, till):
    ann, bob = till.players
    count = till.count(stacks={ann: 200, bob: 100}, cash_box=8000, chip_case=1700)
    rebuy, size = till.buy_in(ann)["position"], api.size()
    shown = api.get(f"/counts/{count['position']}")
    assert (shown["matches"], shown["matches_now"], shown["explained_by"]) == (False, True, [rebuy, rebuy + 1])
    assert [line["expected"] for line in shown["lines"] if line["player"] == ann] == [100]
    assert till.report()["unsettled_counts"] == []
    till.settle(count)
    assert (api.size(), api.balances()[ann], over_short(till)) == (size, 200, (0, 0))


def test_only_the_rest_is_booked_and_it_follows_the_rebuy_s_reversal(api, till):
    ann = till.players[0]
    count = till.count(stacks={ann: 205}, cash_box=7950)
    rebuy = till.buy_in(ann)["position"]
    assert unexplained(till, count) == {ann: 5, "cash-box": -50}
    till.settle(count)
    assert (api.balances()[ann], over_short(till)) == (205, (5, -50))
    till.reverse(rebuy)
    assert (api.balances()[ann], over_short(till)) == (205, (105, 950))


@pytest.mark.parametrize(("counted", "left"), [(95, -5), (50, -50), (40, -60)])
def test_a_real_cash_out_explains_nothing(api, till, counted, left):
    ann = till.players[0]
    count = till.count(stacks={ann: counted})
    till.cash_out(ann, chips=counted)
    till.settle(count)
    assert (api.balances().get(ann, 0), over_short(till)) == (0, (left, 0))


def test_a_missing_cash_out_explains_a_shortage(till):
    count = till.count(in_play=100, cash_box=6000)
    till.cash_out(till.players[1])
    assert unexplained(till, count) == {}


def test_later_play_explains_nothing_but_a_correction_of_earlier_play_does(api, till):
    ann, bob = till.players
    table = till.picket(stack=100)
    api.act(table, {"type": "result", "chips": {ann: 10, bob: -10}})
    count = till.count(stacks={ann: 130, bob: 70})
    api.act(table, {"type": "result", "chips": {ann: 20, bob: -20}})
    till.settle(count)
    assert api.balances()[ann] == 150
    for step, chips, stack in ((0, 30, 150), (1, 25, 155)):
        changes = [{"step": step, "with": {"type": "result", "chips": {ann: chips, bob: -chips}}}]
        body = {"reason": "Misheard", "changes": changes}
        basis = api.post(f"/tables/{table}/corrections", body, 200, preview="true")["basis"]
        api.post(f"/tables/{table}/corrections", body | {"basis": basis})
        assert (api.balances()[ann], unexplained(till, count), left_due(api)) == (stack, {}, [])


def test_after_the_booking_the_treasurer_says_which_entry_was_missing(api, till):
    ann = till.players[0]
    count = till.count(stacks={ann: 200}, cash_box=8000)
    till.settle(count)
    again = till.count(stacks={ann: 200})
    rebuy = till.buy_in(ann)["position"]
    assert (api.balances()[ann], over_short(till)) == (300, (100, 1000))
    till.close()
    say(till, count, rebuy)
    assert (api.balances()[ann], over_short(till), unexplained(till, again)) == (200, (0, 0), {})
    say(till, count, rebuy, explains=False)
    assert (api.balances()[ann], over_short(till)) == (300, (100, 1000))
    assert say(till, count, till.first[0], 422)["rule"] == "not_an_explanation"


def test_a_wrong_guess_is_undone(till):
    count = till.count(in_play=300, cash_box=8000)
    say(till, count, till.buy_in(till.players[0])["position"], explains=False)
    assert unexplained(till, count) == {"in-play": 100, "cash-box": 1000}


def test_an_entry_that_happened_before_the_count_mends_its_booking(api, till):
    ann = till.players[0]
    till.settle(till.count(stacks={ann: 200}))
    body = {"night": till.night, "player": ann}
    api.send("POST", "/ledger/buy-ins", 201, {"Happened-At": "2020-01-01T20:00:00Z"}, json=body)
    assert (api.balances()[ann], over_short(till)) == (200, (0, 0))


def test_a_booking_follows_an_entry_that_is_reversed_and_made_again(api, till):
    ann = till.players[0]
    mistyped = till.buy_in(ann, chips=500)["position"]
    till.settle(till.count(stacks={ann: 150}, cash_box=7490))
    till.reverse(mistyped)
    till.buy_in(ann, chips=50)
    assert (api.balances()[ann], over_short(till)) == (150, (0, -10))


def test_reversing_a_booking_takes_back_what_followed_it(api, till):
    booking = till.settle(till.count(cash_box=5900))["position"]
    till.reverse(till.first[1])
    assert over_short(till) == (0, -100)
    assert till.reverse(api.size() - 1, 422)["rule"] == "not_reversible"
    till.reverse(booking)
    assert over_short(till) == (0, 0)


@pytest.mark.parametrize("is_booked", [False, True])
def test_a_mistyped_count_is_mended_by_counting_again(api, till, is_booked):
    ann = till.players[0]
    mistyped = till.count(stacks={ann: 2000})
    if is_booked:
        till.settle(mistyped)
    count = till.count(stacks={ann: 200})
    assert is_booked or "equals one usual rebuy" in count["suggestions"][0]["message"]
    till.settle(count)
    assert (api.balances()[ann], over_short(till), till.report()["unsettled_counts"]) == (200, (100, 0), [])


def test_a_booking_follows_a_late_float_and_an_earlier_night(api, till):
    later = till.next_night("2026-03-21")
    later.settle(later.count(cash_box=6000))
    assert over_short(later) == (0, -1000)
    till.reverse(till.first[1])
    assert over_short(later) == (0, 0)
    later.float(cash=6100)
    assert (over_short(later), api.balances("cash")["cash-box"]) == ((0, -100), -6000)


def test_a_stale_booking_is_left_due_until_a_person_settles_it(api, till, monkeypatch):
    ann, bob = till.players
    till.settle(till.count(stacks={ann: 0}))
    with without_following(monkeypatch):
        till.reverse(till.first[0])
    till.enter("fee", bob, 300)
    assert (api.balances()[ann], len(left_due(api))) == (-100, 1)
    settle_due(till)
    assert (ann in api.balances(), over_short(till)) == (False, (0, 0))
