"""A ruling is worth what it comes to at the table as it now stands. Every score here is worked out by hand."""

import pytest

from tests.support.corrections import bridge_table, played, result
from tests.support.databases import on_sqlite

END = {"type": "end"}


def rubber(api, *hands, **options):
    table = bridge_table(api, **options)
    seats = dict(zip("NESW", table.players, strict=True))
    for hand in hands:
        if isinstance(hand, str):
            contract, seat, tricks = hand.split()
            hand = result(contract, seats[seat], int(tricks))
        api.act(table.id, hand)
    return table


def table_x(api):
    """With hand 2 void, North-South have 120 + 40 + 300 for their game, and East-West 60."""
    return rubber(api, "4H N 10", "6SX N 9", "2S W 8", "2C S 8", END, stake={"chips": 1, "per_points": 10})


def rule(api, table, step, kind, **terms):
    return api.post(f"{table.path}/rulings", {"step": step, "kind": kind, "reason": "So ruled", **terms})["id"]


def correct(api, table, *changes):
    api.post(f"{table.path}/corrections", {"reason": "A slip", "changes": list(changes)})


def withdraw(api, table, ruling):
    api.post(f"{table.path}/rulings/{ruling}/withdrawal", {"reason": "On second thoughts"})


def points(api, table):
    """The players' points, which must be the same wherever they are shown, with nothing left for the audit."""
    shown, standings = api.get(table.path)["result"], api.items("/standings", night=table.night)
    assert {row["player"]: (row["points"], row["chips"], row["place"]) for row in standings} == {
        player: (shown["points"][player], shown["chips"][player], place) for player, place in shown["places"].items()
    }
    assert [found for found in api.get("/audit")["findings"] if found["check"] != "unruled"] == []
    return list(shown["points"].values())


def chips(api, table):
    balances = api.balances()
    return [balances.get(player, 0) for player in table.players]


def test_a_void_hand_follows_a_swap_of_seats(api):
    table = table_x(api)
    rule(api, table, 2, "void")
    assert (points(api, table), chips(api, table)) == ([400, -400, 400, -400], [40, -40, 40, -40])

    correct(api, table, {"swap": [table.north, table.east]})

    assert api.get(table.path)["result"]["winners"] == [table.east, table.south]
    assert (points(api, table), chips(api, table)) == ([400, -400, 400, -400], [-40, 40, 40, -40])


def test_a_void_hand_stays_void_when_it_is_corrected(api):
    table = table_x(api)
    rule(api, table, 2, "void")

    correct(api, table, {"step": 2, "with": result("6S", table.north, 9)})

    assert (points(api, table), chips(api, table)) == ([400, -400, 400, -400], [40, -40, 40, -40])
    [ruling] = api.get(table.path)["rulings"]
    assert ruling["points"][table.north] == 300  # three down, vulnerable


def test_a_ruling_lapses_with_its_action_and_can_still_be_withdrawn(api):
    table = table_x(api)
    ruling = rule(api, table, 2, "void")

    correct(api, table, {"step": 2, "with": None})

    assert (points(api, table), chips(api, table)) == ([400, -400, 400, -400], [40, -40, 40, -40])
    [shown] = api.get(table.path)["rulings"]
    assert (shown["lapse"]["reason"], shown["points"], shown["step"]) == ("A slip", {}, None)
    withdraw(api, table, ruling)
    assert (api.get(table.path)["rulings"], points(api, table)[0]) == ([], 400)


@on_sqlite
@pytest.mark.parametrize(
    ("hands", "step", "north"),
    [
        (["4H N 10", "4H N 10"], 1, 120 + 300),  # the rubber's 700 goes, and one game is left
        (["4H N 10", "4H N 10"], 2, 120 + 300),
        (["4H N 10", "4S S 9"], 1, -50),  # no longer vulnerable
        (["2H N 8", "3NT E 9", "2D S 8"], 2, 60 + 40 + 300),  # the part-score is no longer cut off
        (["2H N 8", "3NT E 9", "2D S 8", "4S N 10", "1C E 7"], 2, 60 + 40 + 120 + 700 - 20 - 100),  # ends a hand sooner
    ],
)
def test_a_void_hand_takes_what_it_added_to_its_rubber(api, hands, step, north):
    table = rubber(api, *hands, END)
    rule(api, table, step, "void")
    assert points(api, table)[0] == north


@on_sqlite
def test_a_void_hand_leaves_the_next_rubber_alone(api):
    table = rubber(api, "4H N 10", "4H N 10")
    api.act(table.id, table.seat, result("4S", table.north, 9), END)
    rule(api, table, 2, "void")
    assert points(api, table)[0] == 120 + 300 - 50


@on_sqlite
@pytest.mark.parametrize(("step", "north"), [(1, -60 - 100), (2, -60 - 100), (3, 120 + 100 + 300)])
def test_honours_go_with_their_own_hand(api, step, north):
    table = rubber(api, "4H N 10")
    api.act(table.id, {"type": "honours", "by": table.north, "points": 100}, result("2S", table.east, 8), END)
    rule(api, table, step, "void")
    assert points(api, table)[0] == north


@on_sqlite
def test_a_void_hand_at_chicago_keeps_its_place_among_the_four(api):
    table = rubber(api, "2H N 8", "2D N 8", "4S N 9", "1NT N 7", END, scoring="chicago")
    rule(api, table, 1, "void")
    # South deals the third hand, so one down costs 100. The fourth leaves 80 below the line, for 100.
    assert points(api, table)[0] == 40 - 100 + 40 + 100


def revoked(api):
    """South makes four spades after a revoke, and gives up two tricks for it."""
    table = bridge_table(api)
    contract = {"type": "contract", "contract": "4S", "declarer": table.south}
    cards = played(table, ["W:AH 4H 8H 3S", "S:6H KH 5H 2H"])
    api.act(table.id, {"type": "deal", "by": table.north}, contract, *cards, result("4S", table.south, 10))
    api.act(table.id, result("1C", table.north, 7), END)
    rule(api, table, 6, "adjusted", remedy=True)
    return table


@on_sqlite
def test_a_revoke_s_transfer_follows_the_tricks_and_goes_with_a_void_hand(api):
    table = revoked(api)
    assert api.get(table.path)["rulings"][0]["points"][table.north] == -120 - 100

    correct(api, table, {"step": 11, "with": result("4S", table.south, 12)})
    assert api.get(table.path)["rulings"][0]["points"][table.north] == -60

    rule(api, table, 11, "void")
    assert points(api, table)[0] == 20 + 100


def test_a_void_round_of_members_only_takes_its_part_of_a_category(api):
    ed, flo, gus = players = api.players("Ed", "Flo", "Gus")
    table = api.table(night := api.night(), "members-only", players)
    rounds = [{ed: {"tea": 4}}, {ed: {"tea": 3}, flo: {"hat": 6}}]
    api.act(table, *({"type": "result", "points": won} for won in rounds), END)
    body = {"step": 0, "kind": "void", "reason": "A card too many"}

    [previewed] = api.post(f"/tables/{table}/rulings", body, 200, preview="true")["rulings"]
    api.post(f"/tables/{table}/rulings", body)

    assert (previewed["round"], previewed["points"]) == (1, {ed: -7})
    assert "added up again" in previewed["effect_in_words"]
    shown = api.get(f"/tables/{table}")
    assert (shown["winners"], shown["result"]["winners"]) == ([ed], [flo])
    standings = {row["player"]: (row["place"], row["points"]) for row in api.items("/standings", night=night)}
    assert standings == {flo: (1, 6), ed: (2, 0), gus: (2, 0)}


@on_sqlite
def test_a_ruling_given_in_play_follows_the_later_hands(api):
    table = rubber(api, "4H N 10", stake={"chips": 1, "per_points": 10})
    rule(api, table, 1, "void")

    for version, action in enumerate([result("4S", table.south, 9), END], start=4):
        api.post(f"{table.path}/actions", action, expected_version=version)

    assert (points(api, table), chips(api, table)) == ([-50, 50, -50, 50], [-5, 5, -5, 5])


def test_a_fine_and_an_adjustment_follow_their_players(api):
    table, [zoe] = table_x(api), api.players("Zoe")
    rule(api, table, 1, "fine", player=table.north, amount=7)
    rule(api, table, 1, "adjusted", chips={table.north: 3, table.east: -3})

    correct(api, table, {"replace_player": [table.north, zoe]})

    assert api.balances() == {zoe: -44, table.east: 37, table.south: -40, table.west: 40, "fines": 7}
    correct(api, table, {"step": 1, "with": None})
    assert ("fines" in api.balances(), points(api, table)[0]) == (False, -500 - 60 + 40)


@on_sqlite
def test_a_void_table_stays_out_of_the_books_through_corrections(api):
    table = table_x(api)
    ruling = rule(api, table, 2, "void", whole_table=True)

    correct(api, table, {"step": 2, "with": None})
    assert (api.balances(), api.items("/standings")) == ({}, [])

    withdraw(api, table, ruling)
    assert (points(api, table), chips(api, table)) == ([400, -400, 400, -400], [40, -40, 40, -40])


def test_a_table_s_options_and_chip_value_are_corrected(api):
    table = rubber(api, "4H N 10", END, stake={"chips": 1, "per_points": 1})
    mend = {"reason": "Tenths", "changes": [{"options": {"stake": {"chips": 1, "per_points": 10}}}]}

    assert api.post(f"{table.path}/corrections", mend, 200, preview="true")["chips"][table.north] == 42 - 420
    api.post(f"{table.path}/corrections", mend)
    correct(api, table, {"chip_value": 5})
    assert (points(api, table)[0], chips(api, table)) == (420, [210, -210, 210, -210])

    correct(api, table, {"options": {"stake": None, "scoring": "chicago"}})
    assert (points(api, table)[0], api.balances()) == (120 + 300, {})
    assert api.get(table.path)["options"] == {"scoring": "chicago", "dealing": "clockwise"}


@on_sqlite
@pytest.mark.parametrize(
    ("change", "rule_broken"),
    [
        ({"options": {"colour": "red"}}, "unknown_field"),
        ({"options": {"scoring": "duplicate"}}, "not_at_duplicate"),
        ({"options": []}, "malformed"),
        ({"chip_value": -1}, "malformed"),
    ],
)
def test_options_that_do_not_fit_are_refused(api, change, rule_broken):
    table = table_x(api)
    assert api.post(f"{table.path}/corrections", {"reason": "No", "changes": [change]}, 422)["rule"] == rule_broken


@on_sqlite
@pytest.mark.parametrize("game", ["bridge", "card-lotto", "members-only", "picket", "shif-shof-shum"])
def test_a_table_ended_with_nothing_played_counts_for_nobody(api, game):
    *players, caller = api.players(*"ABCDEF")
    table = api.table(night := api.night(), game, players, **{"caller": caller} if game == "card-lotto" else {})

    ended = api.act(table, END)

    assert (api.items("/standings"), api.items("/standings", night=night)) == ([], [])
    shown = api.get(f"/tables/{table}/replay", as_of=ended["position"])
    assert (shown["status"], shown["version"], ended["version"]) == ("finished", 2, 2)
    assert (shown["result"]["abandoned"], shown["result"]["winners"]) == (True, [])


@on_sqlite
def test_a_table_counts_again_once_its_play_is_entered_and_not_when_all_of_it_is_void(api):
    table = rubber(api, END)
    assert api.items("/standings") == []

    correct(api, table, {"before": 1, "insert": [result("1NT", table.north, 7)]})
    assert points(api, table) == [140, -140, 140, -140]

    rule(api, table, 1, "void")
    assert (points(api, table), api.items("/standings")) == ([0, 0, 0, 0], [])


@on_sqlite
def test_a_hand_passed_out_is_a_tie_and_counts(api):
    table = rubber(api, {"type": "result", "contract": "Pass"}, END)
    assert [row["place"] for row in api.items("/standings", night=table.night)] == [1, 1, 1, 1]
