import pytest

from events.books.prizes import shares
from tests.support.till import Till


@pytest.mark.parametrize(
    ("places", "won"),
    [
        ([1, 2, 3, 4], [1000, 500, 201, 0]),
        ([1, 1, 3, 4], [750, 750, 201, 0]),
        ([1, 2, 2, 4], [1000, 350, 350, 0]),
        ([1, 2, 3, 3], [1000, 500, 100, 100]),
        ([1, 1, 1, 1], [425, 425, 425, 425]),
        ([1, 2], [1000, 500]),
    ],
)
def test_ties_pool_their_places_and_the_club_keeps_the_remainder(places, won):
    found = shares([1000, 500, 201], {str(index): place for index, place in enumerate(places)})
    assert [found.get(str(index), 0) for index in range(len(places))] == won


@pytest.fixture
def till(api):
    till = Till(api, "Ann", "Bob", "Cy")
    assert api.post(f"{till.path}/prizes", {"amounts": [1000]}, 422)["rule"] == "no_results"
    ann, bob, cy = till.players
    till.table = till.picket()
    api.act(till.table, {"type": "result", "chips": {ann: 30, bob: 10, cy: -40}}, {"type": "end"})
    return till


def test_awarding_again_posts_only_the_difference(api, till):
    ann, bob, _ = till.players
    position = api.post(f"{till.path}/prizes", {"amounts": [1000, 400]})["position"]
    assert api.post(f"{till.path}/prizes", {"amounts": [1000, 400]}, 422)["rule"] == "no_change"
    assert till.reverse(position, 422)["rule"] == "not_reversible"
    api.post(f"{till.path}/prizes", {"amounts": [800, 500]})
    assert api.balances("cash") == {ann: 800, bob: 500, "prizes": -1300}
    api.post(f"{till.path}/prizes", {"amounts": []})
    assert api.balances("cash") == {}


def test_after_the_places_change_money_paid_becomes_a_debt(api, till):
    ann, bob, cy = till.players
    api.post(f"{till.path}/prizes", {"amounts": [1000, 400], "paid": True})
    assert api.balances("cash") == {"cash-box": 1400, "prizes": -1400}
    api.act(till.picket(), {"type": "result", "chips": {ann: -5, bob: 45, cy: -40}}, {"type": "end"})
    till.close()
    due = api.get(f"{till.path}/prizes")
    assert {row["player"]: row["awarded"] for row in due["prizes"]} == {ann: 400, bob: 1000}
    assert due["settled"]
    size = api.size()
    api.post(f"{till.path}/prizes/settlement")
    assert api.balances("cash") == {ann: -600, bob: 600, "cash-box": 1400, "prizes": -1400}
    assert api.size() == size


def test_a_correction_on_a_closed_night_settles_the_prizes_again(api, till):
    ann, bob, cy = till.players
    api.post(f"{till.path}/prizes", {"amounts": [1000, 401], "paid": True})
    till.close()
    change = {"step": 0, "with": {"type": "result", "chips": {ann: 20, bob: 20, cy: -40}}}
    api.post(f"/tables/{till.table}/corrections", {"reason": "It was a tie", "changes": [change]})
    assert api.balances("cash") == {ann: -300, bob: 299, "cash-box": 1401, "prizes": -1400}
    assert api.get(f"{till.path}/prizes")["lists"] == [{"game": None, "amounts": [1000, 401], "kept": 1}]


def award(till, *amounts, **more):
    reply = till.api.post(f"{till.path}/prizes", {"amounts": amounts, **more})
    return [warning["rule"] for warning in reply.get("warnings", []) if warning["rule"] != "cash_box_negative"]


def awarded_and_paid(till):
    return [(row["awarded"], row["paid"]) for row in till.api.get(f"{till.path}/prizes")["prizes"]]


@pytest.mark.parametrize("first", [2000, 2500])
def test_handing_over_pays_all_that_is_unpaid(api, till, first):
    award(till, first)
    assert awarded_and_paid(till) == [(first, 0)]
    award(till, 2500, paid=True)
    assert awarded_and_paid(till) == [(2500, 2500)]
    assert api.balances("cash") == {"cash-box": 2500, "prizes": -2500}


def test_a_prize_paid_out_at_the_till_is_not_handed_over_again(api, till):
    award(till, 2000)
    till.enter("payout", till.players[0], 2000, night=None)
    assert awarded_and_paid(till) == [(2000, 2000)]
    award(till, 2500, paid=True)
    assert api.balances("cash") == {"cash-box": 2500, "prizes": -2500}


def test_a_mistyped_payout_is_put_right(api, till):
    award(till, 25000, 400, paid=True)
    assert award(till, 2500, 400, paid=True, cash_left_box=False) == []
    assert api.balances("cash") == {"cash-box": 2900, "prizes": -2900}


@pytest.mark.parametrize("repaid", [True, False])
def test_cash_that_left_the_box_is_a_debt_until_it_is_repaid_or_denied(api, till, repaid):
    ann = till.players[0]
    award(till, 25000, paid=True)
    assert award(till, 2500, paid=True) == ["prize_overpaid"]
    assert (awarded_and_paid(till), api.balances("cash")[ann]) == ([(2500, 25000)], -22500)
    if repaid:
        till.enter("payment", ann, 22500)
    else:
        award(till, 2500, cash_left_box=False)
    assert awarded_and_paid(till) == [(2500, 2500)]
    assert api.balances("cash") == {"cash-box": 2500, "prizes": -2500}


def test_prizes_come_out_right_after_a_merge_a_change_and_an_unmerge(api, till):
    ann, bob, _ = till.players
    (annie,) = api.players("Annie")
    award(till, 1000, 400)
    api.post(f"/players/{ann}/merge", {"into": annie})
    award(till, 1500, 400)
    api.post(f"/players/{ann}/unmerge")
    assert api.balances("cash") == {ann: 1500, bob: 400, "prizes": -1900}


def test_prizes_are_accepted_where_every_table_was_abandoned(api):
    till = Till(api, "Ann", "Bob", "Cy")
    api.act(till.picket(), {"type": "end"})
    award(till, 1000, paid=True)
    assert api.balances("cash") == {}


def test_a_payout_for_something_else_never_becomes_a_prize(api, till):
    ann = till.players[0]
    till.cash_out(ann, paid=False)
    award(till, 2000)
    till.enter("payout", ann, 300)
    till.buy_in(ann, paid=False)
    assert awarded_and_paid(till) == [(2000, 0)]


def test_a_prize_paid_at_the_till_stays_paid_when_the_club_owes_more(api, till):
    ann, bob, cy = till.players
    award(till, 2000)
    later = till.next_night("2026-03-21")
    api.act(later.picket(), {"type": "result", "chips": {ann: 2, bob: -1, cy: -1}}, {"type": "end"})
    award(later, 500)
    later.enter("payout", ann, 2100)
    later.cash_out(ann, chips=2, price=3000, paid=False)
    assert (awarded_and_paid(till), awarded_and_paid(later)) == ([(2000, 2000)], [(500, 100)])


def test_a_prize_paid_at_the_till_to_the_wrong_winner_shows_as_owed_back(api, till):
    award(till, 2000)
    till.enter("payout", till.players[0], 2000)
    api.post(f"/tables/{till.table}/corrections", {"reason": "Seats", "changes": [{"swap": till.players[:2]}]})
    assert awarded_and_paid(till) == [(2000, 0), (0, 2000)]


@pytest.mark.parametrize("at_first", [0, 1000])
def test_a_mistyped_prize_that_was_paid_at_the_till_is_put_right(api, till, at_first):
    if at_first:
        award(till, at_first, paid=True)
    award(till, 25000)
    till.enter("payout", till.players[0], 25000 - at_first)
    award(till, 2500, cash_left_box=False)
    assert (awarded_and_paid(till), api.balances("cash")) == ([(2500, 2500)], {"cash-box": 2500, "prizes": -2500})


def test_paying_a_fee_that_was_charged_before_the_award_gives_no_prize_back(till):
    ann, later = till.players[0], till.next_night("2026-03-21")
    later.enter("fee", ann, 300)
    till.cash_out(ann, chips=1, price=700, paid=False)
    award(till, 1000, paid=True)
    award(till, 400)
    later.enter("payment", ann, 300)
    assert awarded_and_paid(till) == [(400, 1000)]


def test_correcting_a_repaid_bill_leaves_the_prize_unpaid(api, till):
    ann = till.players[0]
    bill = till.enter("expense", ann, 300, category="Milk")
    award(till, 2000)
    till.enter("payout", ann, 300)
    api.post(f"/ledger/entries/{bill}/correction", {"voucher": "12"})
    assert awarded_and_paid(till) == [(2000, 0)]


def test_a_lowered_payout_stays_with_its_prize_though_the_club_owes_more_by_then(till):
    ann = till.players[0]
    award(till, 25000)
    till.enter("payout", ann, 25000)
    till.enter("expense", ann, 300, category="Milk")
    award(till, 2500, cash_left_box=False)
    assert awarded_and_paid(till) == [(2500, 2500)]
