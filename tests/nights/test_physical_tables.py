from itertools import combinations

from service.usecases.access.table_passes import passes_ahead
from service.usecases.tables.pad import show_pad
from tests.support.access import as_player, as_scorer, enter_table
from tests.support.databases import on_sqlite
from tests.support.hall import Hall
from tests.support.pages import Reader


def numbers(hall):
    return [(table["number"], table["physical_number"]) for table in hall.api.items(f"{hall.path}/tables")]


def ids(people):
    return [one["id"] for one in people]


def test_a_table_keeps_its_number_and_card_and_its_phone_reaches_only_its_games(api):
    hall = Hall(api)
    first = hall.open_round()
    card = api.post(f"/tables/{first[0]}/pass")
    phone = enter_table(api, card["pin"])
    hall.end(*first)

    second = hall.open_round()

    assert numbers(hall) == [(1, 1), (2, 2), (3, 1), (4, 2)]
    assert api.post(f"/tables/{second[0]}/pass") == card | {"table": second[0]}
    assert phone.get("/me")["table"] == second[0]
    phone.get(f"/tables/{first[0]}")
    phone.act(second[0], {"type": "end"})
    for other in (first[1], second[1]):
        phone.get(f"/tables/{other}", 403)

    new = api.post(f"/tables/{second[0]}/pass", {"reissue": True})
    phone.get("/me", 401)
    enter_table(api, new["pin"]).get(f"/tables/{first[0]}")
    assert api.get("/audit")["findings"] == []


@on_sqlite
def test_a_phone_sends_its_queue_to_an_earlier_game_and_undoes_nothing_once_the_next_has_an_entry(api):
    hall = Hall(api, 4)
    [first] = hall.open_round()
    phone, (winner, loser, *_) = as_scorer(api, first), hall.players
    won = {"type": "result", "chips": {winner: 3, loser: -3}}
    phone.act(first, won, {"type": "end"})
    dispute = phone.post(f"/tables/{first}/disputes", {"step": 0, "text": "It was four"})["id"]
    [second] = hall.open_round()

    phone.post(f"/tables/{first}/take-back")
    phone.act(first, won, {"type": "end"})
    assert "data-latest" not in Reader(phone, "table").html(f"/tables/{first}")
    phone.act(second, won)

    version = phone.get(f"/tables/{first}")["version"]
    assert "only the director" in Reader(phone, "table").send(f"/tables/{first}/undo", 422, version=version)
    for path in (f"/disputes/{dispute}/withdrawal", f"/tables/{first}/take-back"):
        assert [warning["rule"] for warning in phone.post(path)["warnings"]] == ["earlier_game"]


@on_sqlite
def test_a_card_printed_ahead_waits_for_the_round_that_needs_its_table(api, club):
    hall = Hall(api)
    _, spare = passes_ahead(club, hall.night, 2)
    hall.end(*hall.open_round(hall.draw(tables=1)))
    enter_table(api, spare["secret"], 401)

    second = hall.open_round()

    assert numbers(hall) == [(1, 1), (2, 1), (3, 2)]
    assert enter_table(api, spare["pin"]).get("/me")["table"] == second[1]


@on_sqlite
def test_people_who_play_again_stay_at_their_table_and_a_busy_one_is_passed_over(api):
    hall = Hall(api, 12)
    drawn = hall.draw()
    hall.end(*hall.open_round(drawn)[1:])

    api.table(hall.night, "picket", ids(drawn["tables"][2]["players"]))
    hall.open_round(hall.draw(tables=1))

    assert numbers(hall)[3:] == [(4, 3), (5, 2)]
    assert "Table 3, round 2: Picket" in Reader(api).read(hall.path)


@on_sqlite
def test_each_player_finds_the_next_seat(api):
    hall = Hall(api, 9)
    first = hall.open_round()
    phone = as_scorer(api, first[0])
    hall.end(*first)
    drawn = hall.draw()
    player, *others = ids(drawn["tables"][1]["players"])
    [resting], own = drawn["sitting_out"], as_player(api, player)

    found = own.get(f"/players/{player}/seat")

    assert (found["seat"]["physical_number"], found["seat"]["is_next"]) == (2, True)
    assert sorted(ids(found["others"])) == sorted(others)
    assert "Your next seat is at table 2." in Reader(own, "player").read("/me")
    assert f"{found['seat']['name']} Table 2" in Reader(api).read("/wall", night=hall.night)
    hall.open_round(drawn)
    assert f"{resting['name']} Sitting out" in Reader(phone, "table").read(f"{hall.path}/seats")
    phone.get(f"/nights/{api.night('2026-03-21')}/seats", 403)
    api.post(f"{hall.path}/check-ins/{player}/leave")
    assert own.get(f"/players/{player}/seat")["seat"] is None


@on_sqlite
def test_a_pad_offers_even_a_director_only_those_who_are_here_and_free(api, club):
    hall = Hall(api, 10)
    table, _ = (api.table(hall.night, "bridge", four) for four in (hall.players[:4], hall.players[4:8]))
    api.post(f"{hall.path}/check-ins/{hall.players[9]}/leave")

    assert [player for player, _ in show_pad(club, table)["present"]] == [*hall.players[:4], hall.players[8]]


@on_sqlite
def test_five_mixed_rounds_of_thirty_two_over_two_evenings_repeat_no_opponents(api):
    hall, pairs = Hall(api, 32), set()
    nights = [hall.night]
    hall.open_night(date="2026-03-21")
    nights.append(hall.night)
    cup = api.post("/competitions", {"name": "The Cup", "nights": nights})["id"]

    for night in (0, 0, 0, 1, 1):
        hall.path = f"/nights/{nights[night]}"
        drawn = hall.draw(method="mix", competition=cup)
        pairs |= {frozenset(pair) for table in drawn["tables"] for pair in combinations(ids(table["players"]), 2)}
        hall.end(*hall.open_round(drawn))

    assert len(pairs) == 5 * 8 * 6
    for table in hall.draw(method="draw", competition=cup)["tables"]:
        assert table["repeats"] == sum(frozenset(pair) in pairs for pair in combinations(ids(table["players"]), 2))
