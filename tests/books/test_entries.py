import pytest

from tests.support import shif
from tests.support.corrections import signed_in
from tests.support.till import Till


@pytest.fixture
def till(api):
    return Till(api, "Ann", "Bob", "Cy")


def test_an_issue_a_payment_a_fine_and_a_return_each_move_their_own_accounts(api, till):
    ann = till.players[0]
    for kind, amount in [("issue", 100), ("payment", 500), ("fine", 5), ("return", 60)]:
        till.enter(kind, ann, amount)
    assert api.balances() == {ann: 35, "bank": -40, "fines": 5}
    assert api.balances("cash") == {ann: 500, "cash-box": -500}


def test_bad_entries_are_refused_and_store_nothing(api, till):
    ann, bob, _ = till.players
    size = api.size()
    for amount in (-5, 0, 1.5, "5", True, None, 10**9 + 1):
        till.enter("issue", ann, amount, 422)
    till.enter("gift", ann, 5, 422)
    assert till.enter("issue", "nobody", 5, 422) == "unknown_player"
    assert till.enter("issue", ann, 5, 422, night="never") == "unknown_night"
    assert till.enter("transfer", ann, 5, 422, to=ann) == "same_player"
    assert till.enter("transfer", ann, 5, 422) == till.enter("issue", ann, 5, 422, to=bob) == "malformed"
    assert till.enter("write_off", ann, 5, 422) == "not_owed"
    assert till.enter("carry", ann, 5, 422) == "not_kept"
    assert till.cash_out(ann, 422)["rule"] == "no_chips"
    till.buy_in(ann, 422, paid="no")
    for position in (0, size, 10**30):
        assert till.reverse(position, 404)["rule"] == "unknown_entry"
        assert api.get(f"/counts/{position}", 404)["rule"] == "unknown_count"
    assert api.size() == size


def test_a_closed_night_takes_no_entry(till):
    ann = till.players[0]
    till.buy_in(ann)
    till.close()
    refusals = [till.buy_in(ann, 422), till.cash_out(ann, 422), till.count(422, cash_box=0), till.float(422, cash=0)]
    assert {till.enter("payment", ann, 5, 422), *(refusal["rule"] for refusal in refusals)} == {"night_closed"}


def test_a_debt_can_be_paid_between_nights_but_chips_need_a_night(api, till):
    ann = till.players[0]
    till.buy_in(ann, chips=10, price=50, paid=False)
    till.close()
    api.post("/ledger/entries", {"kind": "payment", "player": ann, "amount": 50})
    assert ann not in api.balances("cash")
    assert api.post("/ledger/entries", {"kind": "issue", "player": ann, "amount": 5}, 422)["rule"] == "night_needed"


def test_nobody_cashes_out_twice_until_they_have_chips_again(till):
    ann = till.players[0]
    till.enter("issue", ann, 100)
    till.enter("return", ann, 60)
    assert till.enter("return", ann, 60, 422) == "cashed_out_twice"
    assert till.cash_out(ann)["chips"] == 40
    assert till.cash_out(ann, 422)["rule"] == till.cash_out(ann, 422, chips=40)["rule"] == "cashed_out_twice"
    till.buy_in(ann)
    assert till.cash_out(ann)["chips"] == 100


def test_a_debt_carries_over_and_comes_off_the_next_cash_out(api, till):
    ann, bob, _ = till.players
    assert till.buy_in(ann, paid=False)["cash_balance"] == -1000
    till.enter("transfer", ann, 100, to=bob)
    till.close()
    later = till.next_night("2026-03-21")
    later.enter("payment", ann, 300)
    later.enter("write_off", ann, 200, reason="Agreed by the committee")
    later.buy_in(ann)
    receipt = later.cash_out(ann)
    assert (receipt["price"], receipt["cash"], receipt["cash_balance"]) == (1000, 500, 0)
    assert api.balances("cash") == {"bank": 1000, "cash-box": -800, "write-offs": -200}


def test_odd_chips_are_bought_rounded_up_and_sold_rounded_down(api):
    till = Till(api, "Ann", buy_in_chips=3, buy_in_price=100)
    assert till.buy_in(till.players[0], chips=1)["price"] == 34
    assert till.cash_out(till.players[0])["price"] == 33


def test_chips_of_no_cash_value_move_no_cash(api):
    till = Till(api, "Ann", buy_in_price=0)
    till.buy_in(till.players[0])
    till.cash_out(till.players[0], chips=30)
    assert (api.balances()[till.players[0]], api.balances("cash")) == (70, {})


def test_a_rebuy_tops_up_the_table_or_does_nothing(api, till):
    ann, bob, _ = till.players
    table = till.picket(stack=100)
    api.post(f"/tables/{table}/actions", {"type": "result", "chips": {ann: -150, bob: 150}}, 422)
    till.buy_in(ann, table=table)
    api.act(table, {"type": "result", "chips": {ann: -150, bob: 150}}, {"type": "deal", "by": ann})
    size = api.size()
    till.buy_in(ann, 422, table=table)
    assert api.size() == size


def test_an_entry_is_reversed_once_with_its_cash(api, till):
    position = till.buy_in(till.players[0])["position"]
    reversal = till.reverse(position)["position"]
    assert api.balances() == api.balances("cash") == {}
    assert till.reverse(position, 422)["rule"] == till.reverse(position + 1, 422)["rule"] == "reversed_twice"
    assert till.reverse(reversal, 422)["rule"] == "not_reversible"


def test_reversing_only_the_payment_leaves_the_chips_on_credit(api, till):
    ann = till.players[0]
    position = till.buy_in(ann)["position"]
    till.reverse(position + 1)
    assert (api.balances()[ann], api.balances("cash")[ann]) == (100, -1000)
    till.reverse(position)
    assert api.balances() == api.balances("cash") == {}


def test_an_opening_balance_is_given_once(api, till):
    body = {"player": till.players[0], "unit": "cash", "amount": -250}
    position = api.post("/ledger/opening-balances", body)["position"]
    assert api.post("/ledger/opening-balances", body, 422)["rule"] == "opened_twice"
    till.reverse(position)
    api.post("/ledger/opening-balances", body | {"amount": -200})
    assert api.balances("cash") == {till.players[0]: -200, "opening": 200}
    assert api.get("/audit")["ok"]


def test_a_director_may_fine_and_nothing_more(api, till):
    till.api = signed_in(api, "director")
    till.enter("fine", till.players[0], 5)
    till.enter("issue", till.players[0], 5, 403)
    till.api.get(f"/players/{till.players[0]}/statement", 403)


def test_balances_as_of_every_position_are_those_that_were_live(api):
    first, second = shif.seated(api), shif.seated(api)
    live = {}
    for table, actions in [(first, first.actions[:3]), (second, second.actions), (first, first.actions[3:-1])]:
        for action in actions:
            position = api.act(table.id, action)["position"]
            live[position] = api.balances()
    assert any(f"pot:{first.id}" in balances and f"pot:{second.id}" in balances for balances in live.values())
    assert {position: api.balances(as_of=position) for position in live} == live


def test_a_merge_joins_debts_from_then_on_and_can_be_undone(api, till):
    ann, bob, _ = till.players
    till.enter("fee", ann, 300)
    before = till.enter("fee", bob, 200)
    api.post(f"/players/{bob}/merge", {"into": ann})
    assert api.balances("cash") == api.balances("cash", as_of=api.size() - 1) == {ann: -500, "fees": 500}
    assert [line["cash_balance"] for line in api.items(f"/players/{bob}/statement")] == [-300, -500]
    apart = {ann: -300, bob: -200, "fees": 500}
    assert api.balances("cash", as_of=before) == apart
    api.post(f"/players/{bob}/unmerge")
    assert api.balances("cash") == apart


def test_each_line_of_a_statement_leads_to_what_caused_it(api, till):
    ann, bob, cy = till.players
    bought, table = till.buy_in(ann)["position"], till.picket()
    hand = api.act(table, {"type": "result", "chips": {ann: -30, bob: 30}})["position"]
    fine = till.enter("fine", ann, 5, reason="Late")
    undone = till.reverse(fine)["position"]
    own = signed_in(api, "player", player=ann)
    lines = own.items(f"/players/{ann}/statement", limit=2)
    assert [(line["position"], line["kind"], line["chips_balance"], line["cash_balance"]) for line in lines] == [
        (bought, "buy_in", 100, -1000),
        (bought + 1, "payment", 100, 0),
        (hand, "play", 70, 0),
        (fine, "fine", 65, 0),
        (undone, "reversal", 70, 0),
    ]
    assert (lines[2]["table"], lines[2]["action"]) == (table, str(hand))
    assert (lines[3]["reason"], lines[3]["reversed_by"]) == ("Late", undone)
    own.get(f"/players/{cy}/statement", 403)


def test_entries_are_listed_by_player_and_by_night(api, till):
    ann, bob, _ = till.players
    later = till.next_night("2026-03-21")
    made = [night.enter("issue", player, 10) for night in (till, later) for player in (ann, bob)]

    def listed(**query):
        return [entry["position"] for entry in api.items("/ledger/entries", limit=1, **query)]

    assert listed() == made
    assert listed(player=bob) == made[1::2]
    assert listed(night=later.night) == made[2:]
    assert listed(night=later.night, player=ann) == [made[2]]
