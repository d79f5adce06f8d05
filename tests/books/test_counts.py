import pytest

from tests.support.till import Till


@pytest.fixture
def till(api):
    till = Till(api, "Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    till.float(cash=5000, chips=2000)
    for player in till.players:
        till.buy_in(player)
    return till


@pytest.fixture
def tea(api, till):
    """600 of 600 at tea. Then a rebuy, and Bob leaves with 140: the books say that 560 are out."""
    ann, bob, cy, *_ = till.players
    table = till.picket(till.players[:5], stack=100)
    api.act(table, {"type": "result", "chips": {ann: -90, bob: 40, cy: 50}})
    count = till.count(stacks=dict(zip(till.players, [10, 140, 150, 100, 100, 100], strict=True)), pots={table: 0})
    till.buy_in(ann, table=table)
    assert till.cash_out(bob)["cash"] == 1400
    return count


def line(count, holder):
    return next((row["counted"], row["expected"]) for row in count["lines"] if row["holder"] == holder)


def first(count):
    return count["suggestions"][0]


def test_660_counted_against_560_points_to_a_rebuy_since_tea(till, tea):
    assert (tea["matches"], line(tea, "in-play"), tea["suggestions"]) == (True, (600, 600), [])
    count = till.count(in_play=660)
    assert line(count, "in-play") == (660, 560)
    assert count["between"] == {"after": tea["position"], "before": count["position"]}
    assert (first(count)["kind"], first(count)["amount"]) == ("omitted", 100)
    assert first(count)["message"].startswith(
        "The surplus of 100 equals one usual rebuy. Count the cash box: if it is over by 1000,"
    )


@pytest.mark.parametrize(("cash", "cause"), [(11_600, "someone may have paid"), (10_600, "on credit")])
def test_the_cash_box_tells_a_paid_rebuy_from_one_on_credit(till, tea, cash, cause):
    count = till.count(in_play=660, cash_box=cash)
    assert line(count, "cash-box") == (cash, 5000 + 7 * 1000 - 1400)
    assert cause in first(count)["message"]


def test_a_night_closes_with_its_difference_in_over_short(api, till, tea):
    ann, _, cy, *_ = till.players
    till.enter("fee", cy, 300)
    till.enter("fine", ann, 5)
    count = till.count(in_play=655, cash_box=10_550)
    assert till.report()["unsettled_counts"] == [count["position"]]
    assert till.settle(tea, 422)["rule"] == "counted_again"
    till.settle(count)
    assert till.settle(count, 422)["rule"] == "settled_twice"
    assert till.count(in_play=655, cash_box=10_550, chip_case=1445)["matches"]
    till.close()
    report = till.report()
    assert report == report | {
        "open": False,
        "fees": 300,
        "buy_ins": {"count": 7, "chips": 700, "cash": 7000},
        "cash_outs": {"count": 1, "chips": 140, "cash": 1400},
        "fines": 5,
        "paid_in": 7000,
        "paid_out": 1400,
        "cash_box": {"opening": 5000, "closing": 10_550},
        "chips_out": 655,
        "over_short": {"chips": 100, "cash": -50},
        "debts": 300,
        "unsettled_counts": [],
    }
    later = till.next_night("2026-03-21")
    later.float(cash=4000)
    later.enter("payment", cy, 300)
    assert till.report() == report
    assert later.count(cash_box=4300, in_play=0, chip_case=1445)["matches"]
    assert api.get("/audit")["ok"]


def test_a_doubled_buy_in_is_named_and_reversing_it_mends_the_count(till):
    ann = till.players[0]
    till.count(in_play=600, cash_box=11_000)
    till.buy_in(ann, chips=50)
    again = till.buy_in(ann, chips=50)["position"]
    count = till.count(in_play=650, cash_box=11_500)
    assert (first(count)["kind"], first(count)["entry"]) == ("doubled", again)
    till.reverse(again)
    assert till.count(in_play=650, cash_box=11_500)["matches"]


def test_two_slips_at_once_are_both_offered(till):
    ann, bob, cy, *_ = till.players
    stacks = dict.fromkeys(till.players, 100)
    till.count(stacks=stacks)
    wrong, mistyped = till.enter("issue", ann, 30), till.enter("issue", cy, 54)
    count = till.count(stacks=stacks | {bob: 130, cy: 145})
    offered = {(found["kind"], found["entry"]): found["message"] for found in count["suggestions"]}
    assert offered["wrong_player", wrong].startswith("Ann and Bob are off by opposite amounts.")
    assert offered["mistyped", mistyped].endswith("for 45.")


def test_chips_from_another_night_count_once_they_are_brought_in(api, till):
    ann = till.players[0]
    till.close()
    later = till.next_night("2026-03-21")
    position = later.enter("carry", ann, 100)
    assert later.count(stacks={ann: 100}, chip_case=1400)["matches"]
    assert later.enter("carry", ann, 1, 422) == "not_kept"
    later.reverse(position)
    assert (api.balances()[ann], later.count(stacks={ann: 0})["matches"]) == (100, True)


def test_a_count_sheet_shows_no_figures(api, till):
    table = till.picket(till.players[:5])
    assert api.get(f"{till.path}/count-sheet") == {"stacks": till.players, "pots": [table]}


def test_bad_counts_are_refused(api, till):
    size = api.size()
    assert till.count(422)["rule"] == "nothing_counted"
    assert till.count(422, in_play=5, stacks={till.players[0]: 5})["rule"] == "counted_twice"
    assert till.count(422, pots={"t0": 5})["rule"] == "unknown_table"
    assert till.float(422, cash=1)["rule"] == "float_twice"
    till.count(422, stacks={till.players[0]: -1})
    assert api.size() == size


def test_the_chart_follows_each_stack(api, till, tea):
    ann, bob, cy, *_ = till.players
    points = api.get(f"{till.path}/chips")["points"]
    assert [point["in_play"] for point in points] == [100, 200, 300, 400, 500, 600, 600, 700, 560]
    assert [point["stacks"] for point in points[6:]] == [{ann: 10, bob: 140, cy: 150}, {ann: 110}, {bob: 0}]
