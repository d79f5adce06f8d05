"""Changing a planned round's draw by hand."""

from tests.competitions.test_plans import rounds
from tests.support.cup import Cup
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.records import seat

PAIRS = ["AB", "CD", "EF", "GH", "IJ"]


def sides(api, seating):
    """Each table's partnerships, read from who sits opposite whom."""
    tables = [[one["name"] for one in table["players"]] for table in api.get(seating)["tables"]]
    return [["".join(sorted(names[side :: len(names) // 2])) for side in range(len(names) // 2)] for names in tables]


@on_sqlite
def test_partners_change_places_together_and_stay_partners_at_the_bridge_table(api):
    cup = Cup(api, "".join(PAIRS), {"kind": "rounds"}, game="bridge", partners=True, entered=PAIRS)
    seating = f"/seatings/{cup.draw()['id']}"
    (first, second), (third, fourth) = sides(api, seating)
    [resting] = set(PAIRS) - {first, second, third, fourth}

    for one, other in ((first[0], third[1]), (second[1], resting[0])):
        api.post(f"{seating}/swaps", {"players": [cup.ids[one], cup.ids[other]]})

    assert sides(api, seating) == [[third, resting], [first, fourth]]
    table = api.post(f"{seating}/open")["tables"][0]
    north, east, south, west = api.get(f"/tables/{table}")["players"]
    assert api.post(f"/tables/{table}/actions", seat([north, south, east, west]), 422)["rule"] == "partners_apart"
    for player, card in zip((north, east, south, west), ("KS", "AS", "2S", "3S"), strict=True):
        api.act(table, {"type": "draw", "by": player, "cards": [card]})
    api.act(table, {"type": "seat", "seats": api.get(f"/tables/{table}")["view"]["proposed"]})
    shown = api.get(f"/tables/{table}")
    assert (list(shown["view"]["seats"].values()), shown["findings"]) == ([east, south, west, north], [])


@on_sqlite
def test_partners_move_to_another_table_together(api):
    cup = Cup(api, "".join(PAIRS), rounds(1, table_size=6), game="card-lotto", partners=True, entered=PAIRS)
    seating = f"/seatings/{cup.draw()['id']}"
    (moving, *staying), other = sides(api, seating)

    api.post(f"{seating}/moves", {"player": cup.ids[moving[0]], "to": 2})

    assert sides(api, seating) == [staying, [moving, *other]]


@on_sqlite
def test_someone_who_leaves_after_the_draw_is_marked_and_gets_no_bye(api):
    cup = Cup(api, "ABC", rounds(1), scores={"bye": 7, "absent": -3})
    seating = f"/seatings/{cup.draw()['id']}"
    gone, resting = api.get(seating)["tables"][0]["players"][0], api.get(seating)["sitting_out"][0]
    cup.leave(gone["name"])
    assert f"{gone['name']} Has left" in Reader(api).read(f"/nights/{cup.night}/seating")

    api.post(f"{seating}/swaps", {"players": [gone["id"], resting["id"]]})
    [table] = api.post(f"{seating}/open")["tables"]
    api.act(table, cup.chips(dict.fromkeys(set("ABC") - {gone["name"]}, 0)), {"type": "end"})

    assert cup.standings("score")[gone["name"]] == (-3,)


@on_sqlite
def test_a_night_with_a_round_is_cancelled_only_once_the_round_is_taken_back(api):
    cup = Cup(api, "AB", rounds(1))
    cup.open_round()

    assert "Take the round back" in api.post(f"/nights/{cup.night}/cancel", {"reason": "Snow"}, 422)["detail"]


@on_sqlite
def test_everyone_calls_at_lotto_before_anyone_calls_twice(api):
    cup = Cup(api, "ABCD", rounds(4, table_size=4, seating="standing"), game="card-lotto")
    callers = []

    for _ in range(4):
        [(table, (*players, caller))] = cup.open_round().items()
        callers.append(caller)
        won = {cup.ids[players[0]]: 5}
        api.act(table, {"type": "deal", "by": cup.ids[caller]}, {"type": "result", "won": won}, {"type": "end"})

    assert sorted(callers) == list("ABCD")
