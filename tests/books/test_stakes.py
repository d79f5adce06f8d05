"""A rubber for money. It ends 520 to 110 as entered, and 920 to 160 once its first hand is corrected."""

from itertools import combinations
from random import Random

import pytest

from events.books.stakes import fewest_payments, stake_money
from tests.support.access import as_player, as_scorer, with_roles
from tests.support.corrections import misrecorded_rubber
from tests.support.databases import on_sqlite
from tests.support.pages import Reader

FIVE_A_HUNDRED = {"cash": 5, "per_points": 100}


@pytest.fixture
def table(api):
    return misrecorded_rubber(api, money_stake=FIVE_A_HUNDRED)


def settle(api, table, way, status=201, **query):
    return api.post(f"{table.path}/stakes/settlement", {"way": way, **query}, status)


def correct(api, table, correction):
    basis = api.post(f"{table.path}/corrections", correction, 200, preview="true")["basis"]
    api.post(f"{table.path}/corrections", correction | {"basis": basis})


def payments(api, table):
    stakes = api.get(f"{table.path}/stakes")
    names = {player["id"]: player["name"] for player in stakes["players"]}
    return sorted((names[one["payer"]], names[one["payee"]], one["amount"]) for one in stakes["payments"])


def accounts(api, table):
    balances = api.balances("cash")
    return [balances.get(player, 0) for player in table.players]


def test_stakes_on_account_follow_corrections_and_rulings(api, table):
    assert settle(api, table, "on_account", 422)["rule"] == "table_in_play"
    api.act(table.id, {"type": "end"})
    settle(api, table, "on_account")
    assert accounts(api, table) == [21, -21, 21, -21]

    correct(api, table, table.mend)
    assert accounts(api, table) == [38, -38, 38, -38]
    void = api.post(f"{table.path}/rulings", {"kind": "void", "whole_table": True, "step": 0, "reason": "Wrong pack"})
    assert accounts(api, table) == [0, 0, 0, 0]
    api.post(f"{table.path}/rulings/{void['id']}/withdrawal", {"reason": "It was the right one"})
    correct(api, table, {"reason": "10p", "changes": [{"options": {"money_stake": FIVE_A_HUNDRED | {"cash": 10}}}]})
    assert accounts(api, table) == [76, -76, 76, -76]

    api.post("/ledger/buy-ins", {"night": table.night, "player": table.north, "chips": 100})
    assert api.get("/audit")["findings"] == []
    api.post(f"{table.path}/stakes/undo")
    assert accounts(api, table) == [0, 0, 0, 0]


@on_sqlite
def test_money_that_changed_hands_stays_and_leaves_the_difference(api, table):
    ended = api.act(table.id, {"type": "end"})
    assert payments(api, table) == [("East", "North", 21), ("West", "South", 21)]
    assert settle(api, table, "directly", 409, expected_version=ended["version"] - 1)["rule"] == "stale_version"
    settle(api, table, "directly")
    assert settle(api, table, "directly", 422)["rule"] == "no_change"

    [real] = api.players("The real West")
    correct(api, table, {"reason": "Wrong name", "changes": [{"replace_player": [table.west, real]}]})
    assert payments(api, table) == []
    correct(api, table, table.mend)

    assert payments(api, table) == [("East", "North", 17), ("The real West", "South", 17)]
    assert api.balances("cash") == {}


@on_sqlite
def test_only_the_table_and_the_books_see_the_money(api, table):
    [onlooker] = api.players("Onlooker")
    allowed = [as_scorer(api, table.id), as_player(api, table.east), with_roles(api, "director", player=table.east)]

    for caller in allowed:
        assert [player["won"] for player in caller.get(f"{table.path}/stakes")["players"]] == [6, -6, 6, -6]
    for caller in (as_player(api, onlooker), with_roles(api, "director")):
        assert caller.get(f"{table.path}/stakes", 403)["rule"] == "not_at_table"


@on_sqlite
def test_a_preview_shows_what_becomes_of_the_money(api, table):
    api.act(table.id, {"type": "end"})
    settle(api, table, "directly")
    ours, onlookers = (
        caller.post(f"{table.path}/corrections", table.mend, 200, preview="true")["stakes"]
        for caller in (api, with_roles(api, "director"))
    )
    page = Reader(api).send(f"{table.path}/correct/player", wrong=table.west, right=api.players("Wes")[0])

    assert [(one["before"], one["after"]) for one in ours["players"]] == [(21, 38), (-21, -38)] * 2
    assert (ours["settled"], onlookers) == ("directly", {"players": [], "settled": None})
    assert "Money won Before After West −0.21 0.00 Wes 0.00 −0.21" in page


def test_odd_pennies_still_sum_to_zero():
    # The average is 20, so the exact amounts are 1.5, -0.5 and -1.
    assert stake_money({"a": 50, "b": 10, "c": 0}, FIVE_A_HUNDRED) == {"a": 2, "b": -1, "c": -1}
    # Here they are 1.33, -0.67 and -0.67, which would round to a penny short.
    assert stake_money({"a": 40, "b": 0, "c": 0}, FIVE_A_HUNDRED) == {"a": 2, "b": -1, "c": -1}


def least_by_trying(amounts):
    """Split off any group that sums to zero, in every way."""
    splits = (
        least_by_trying([amounts[seat] for seat in group])
        + least_by_trying([amount for seat, amount in enumerate(amounts) if seat not in group])
        for size in range(1, len(amounts))
        for group in combinations(range(len(amounts)), size)
        if not sum(amounts[seat] for seat in group)
    )
    return min(splits, default=len(amounts) - 1)


def test_no_fewer_payments_would_do():
    random = Random(20)
    for _ in range(100):
        amounts = [random.randint(-7, 7) for _ in range(5)]
        left = dict(zip("abcdef", [*amounts, -sum(amounts)], strict=True))
        least, found = least_by_trying(list(left.values())), fewest_payments(left)
        for payer, payee, amount in found:
            left[payer] += amount
            left[payee] -= amount

        assert (len(found), set(left.values())) == (least, {0}), amounts
