"""Errors are planted in the database. Warnings are of things that the till allows."""

import pytest

from tests.support import shif
from tests.support.corrections import signed_in
from tests.support.tampering import forging
from tests.support.till import Till

ERRORS = {"chips_held", "finished_table", "reversed_twice", "opening_balance"}
WARNINGS = {"overdrawn", "count_difference", "after_closing", "own_favour", "likely_duplicate", "old_debt"}


@pytest.fixture
def till(api):
    return Till(api, "Ann", "Bob")


def findings(api):
    found = [finding for finding in api.get("/audit")["findings"] if finding["check"] in ERRORS | WARNINGS]
    assert all((finding["severity"] == "error") == (finding["check"] in ERRORS) for finding in found)
    return {(finding["check"], finding["position"]): finding["message"] for finding in found}


def rewrite(api, position, **changes):
    with forging(api.installation, position) as data:
        data.update(changes)


def test_an_orderly_night_has_no_findings(api, till):
    ann, bob = till.players
    till.float(cash=500, chips=1000)
    for player in till.players:
        till.buy_in(player)
    api.act(till.picket(), {"type": "result", "chips": {ann: 40, bob: -40}}, {"type": "end"})
    till.count(stacks={ann: 140, bob: 60}, chip_case=800, cash_box=2500)
    till.cash_out(ann)
    till.close()
    till.next_night("2026-06-01").float(cash=500, chips=1000)
    shif.played(api)
    assert findings(api) == {}


@pytest.mark.parametrize(("holder", "chips"), [("player:{ann}", 60), ("player:nobody", 100), ("pot:nowhere", 100)])
def test_chips_issued_and_not_held_are_an_error(api, till, holder, chips):
    position = till.enter("issue", till.players[0], 100)
    rewrite(api, position, postings=[[holder.format(ann=till.players[0]), "chips", chips], ["bank", "chips", -100]])
    assert set(findings(api)) == {("chips_held", position)}


def test_a_finished_table_with_chips_on_it_is_an_error(api):
    table, last = shif.played(api), api.size() - 1
    rewrite(api, last, outcome={"places": dict.fromkeys(table.players, 1)})
    assert set(findings(api)) == {("finished_table", last)}


def test_a_reversal_made_twice_is_an_error(api, till):
    first, second = till.enter("payment", till.players[0], 5), till.enter("payment", till.players[1], 5)
    till.reverse(first)
    again = till.reverse(second)["position"]
    rewrite(api, again, reverses=first)
    assert set(findings(api)) == {("reversed_twice", again)}


def test_an_opening_balance_that_is_not_the_last_closing_one_is_an_error(api, till):
    till.float(cash=500)
    till.enter("payment", till.players[0], 250)
    till.close()
    position = till.next_night("2026-03-21").float(cash=500)["position"]
    rewrite(api, position, brought_forward={"cash-box": 700})
    assert findings(api) == {
        ("opening_balance", position): "The cash box is brought forward at 700, but it last closed at 750."
    }


def test_a_second_opening_balance_for_one_player_is_an_error(api, till):
    ann = till.players[0]
    for player in till.players:
        position = api.post("/ledger/opening-balances", {"player": player, "unit": "cash", "amount": 9})["position"]
    rewrite(api, position, player=ann, postings=[[f"player:{ann}", "cash", 9], ["opening", "cash", -9]])
    assert set(findings(api)) == {("opening_balance", position)}


def test_an_overdraft_is_found_though_it_was_made_good_and_chips_were_issued_only_later(api, till):
    ann, bob = till.players
    table = till.picket()
    lost = api.act(table, {"type": "result", "chips": {ann: -30, bob: 30}})["position"]
    api.act(table, {"type": "result", "chips": {ann: 30, bob: -30}})
    assert findings(api) == {}
    till.buy_in(ann)
    assert findings(api) == {
        ("overdrawn", lost): "Ann gave up more chips than the books show them holding. Overdrawn by: 30."
    }


def test_a_count_difference_is_warned_of_with_both_figures(api, till):
    till.buy_in(till.players[0])
    position = till.count(cash_box=990, in_play=100)["position"]
    assert findings(api) == {
        ("count_difference", position): "The cash box was counted at 990, and the books said 1000."
    }


def test_entries_after_closing_are_warned_of(api, till):
    paid = till.enter("payment", till.players[0], 5)
    till.close()
    reversal = till.reverse(paid)["position"]
    api.post(f"{till.path}/reopen", {"reason": "A payment was missed"})
    late = till.enter("payment", till.players[1], 5)
    assert set(findings(api)) == {("after_closing", reversal), ("after_closing", late)}


def test_an_adjustment_in_its_makers_own_favour_is_warned_of(api, till):
    ann, bob = till.players
    till.api = signed_in(api, "treasurer", player=ann)
    for player in till.players:
        till.enter("fee", player, 300)
    till.enter("write_off", bob, 300)
    own = till.enter("write_off", ann, 300)
    assert set(findings(api)) == {("own_favour", own)}


def test_a_likely_duplicate_is_warned_of_until_it_is_reversed(api, till):
    ann, bob = till.players
    for player in (ann, bob, ann):
        position = till.buy_in(player)["position"]
    hours_earlier = {"Happened-At": "2026-03-14T19:00:00+00:00"}
    api.send("POST", "/ledger/buy-ins", 201, hours_earlier, json={"night": till.night, "player": bob})
    assert set(findings(api)) == {("likely_duplicate", position)}
    till.reverse(position)
    assert findings(api) == {}


def test_a_debt_is_old_after_thirty_days_of_club_nights(api, till):
    ann, bob = till.players
    position = till.enter("fee", ann, 300)
    till.enter("fee", bob, 300)
    later = till.next_night("2026-04-13")
    later.enter("payment", ann, 100)
    later.enter("payment", bob, 300)
    later.enter("fee", bob, 300)
    assert findings(api) == {}
    till.next_night("2026-04-14")
    assert findings(api) == {("old_debt", position): "Ann has been in debt since 2026-03-14, and owes 200."}


def test_corrected_and_void_tables_leave_the_books_in_order(api, till):
    ann, bob = till.players
    for player in till.players:
        till.buy_in(player)
    table = till.picket(stack=500)
    api.act(table, {"type": "result", "chips": {ann: 40, bob: -40}}, {"type": "deal", "by": ann}, {"type": "end"})
    dispute = api.post(f"/tables/{table}/disputes", {"step": 0, "text": "A card short"})["id"]
    api.post(f"/disputes/{dispute}/rulings", {"kind": "void", "whole_table": True, "reason": "A card short"})
    change = {"step": 0, "with": {"type": "result", "chips": {ann: 400, bob: -400}}}
    api.post(f"/tables/{table}/corrections", {"reason": "A nought was lost", "changes": [change]})
    assert api.balances() == {ann: 100, bob: 100, "bank": -200}
    assert api.get("/audit")["ok"]
    assert findings(api) == {}
