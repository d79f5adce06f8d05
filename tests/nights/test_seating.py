from hashlib import sha256

from tests.support.databases import on_sqlite

SHIF = "shif-shof-shum"
DUPLICATE = {"game": "bridge", "options": {"scoring": "duplicate"}, "chip_value": 0}


def gather(api, count, *games):
    night = api.night(settings={"games": list(games)})
    return night, [arrive(api, night, f"Player {number}") for number in range(count)]


def arrive(api, night, name):
    return api.post(f"/nights/{night}/check-ins", {"name": name})["player"]


def draw(api, night, **wishes):
    return "/seatings/" + api.post(f"/nights/{night}/seatings", wishes)["id"]


def seats(api, seating):
    return [[player["id"] for player in table["players"]] for table in api.get(seating)["tables"]]


def sitting_out(api, seating):
    return [player["id"] for player in api.get(seating)["sitting_out"]]


def play_round(api, seating):
    for table in api.post(f"{seating}/open")["tables"]:
        api.act(table, {"type": "end"})


def test_sizes_are_proposed_for_those_who_are_here_and_free(api):
    night, people = gather(api, 14, {"game": SHIF})
    api.table(night, "bridge", people[:4])
    api.post(f"/nights/{night}/check-ins/{people[4]}/leave")

    proposed = api.get(f"/nights/{night}/table-sizes", games=["bridge", SHIF])

    assert [player["id"] for player in proposed["players"]] == people[5:]
    assert proposed["proposals"] == [
        {"tables": [{"game": "bridge", "people": 4}, {"game": SHIF, "people": 5}], "sitting_out": 0}
    ]


def test_a_draw_follows_from_its_recorded_seed_and_unused_draws_stay_on_record(api):
    night, people = gather(api, 9, DUPLICATE)
    draw(api, night)
    seating = draw(api, night)

    first, second = api.items(f"/nights/{night}/seatings", limit=1)
    lots = sorted(people, key=lambda person: sha256(f"{second['seed']} {person}".encode()).hexdigest())

    assert first["seed"] != second["seed"]
    assert (seats(api, seating), sitting_out(api, seating)) == ([lots[:4], lots[4:8]], lots[8:])


def test_rounds_open_whole_under_the_house_rules_and_mix_the_players(api):
    night, _ = gather(api, 17, DUPLICATE)
    first = draw(api, night)
    play_round(api, first)

    second = draw(api, night)
    opened = api.post(f"{second}/open")

    assert all(len(set(old) & set(new)) <= 1 for old in seats(api, first) for new in seats(api, second))
    assert sitting_out(api, first) != sitting_out(api, second)
    assert [table["repeats"] for table in api.get(second)["tables"]] == [0] * 4
    tables = api.items(f"/nights/{night}/tables")
    assert [(table["round"], table["number"]) for table in tables] == [(1 + n // 4, n + 1) for n in range(8)]
    assert [table["id"] for table in tables[4:]] == opened["tables"]
    assert [[player["id"] for player in table["players"]] for table in tables[4:]] == seats(api, second)
    api.act(opened["tables"][0], {"type": "result", "contract": "Pass", "board": 7})  # only duplicate has boards
    assert api.get("/audit")["ok"]


def test_seats_by_standing_put_the_leaders_together(api):
    night, people = gather(api, 15, {"game": SHIF})
    winners = people[::5]
    for start in (0, 5, 10):
        api.act(api.table(night, SHIF, people[start : start + 5]), {"type": "result", "winner": people[start]})
    late = arrive(api, night, "Late")

    tables = [{"game": "bridge", "people": 4}] * 4
    drawn = seats(api, draw(api, night, method="standing", tables=tables))

    assert set(drawn[0][:3]) == set(winners)
    assert drawn[-1][-1] == late


def test_a_table_opened_by_hand_starts_a_round_once_one_of_its_players_has_sat(api):
    night, people = gather(api, 12)
    for company in (people[:4], people[4:8], people[2:6], people[8:]):
        api.table(night, "bridge", company)

    assert [table["round"] for table in api.items(f"/nights/{night}/tables")] == [1, 1, 2, 2]


def test_the_director_swaps_and_moves_anyone(api):
    night, _ = gather(api, 8, {"game": "bridge"})
    seating = draw(api, night)
    (a, b, c, d), (e, f, g, h) = seats(api, seating)
    late = arrive(api, night, "Late")

    api.post(f"{seating}/swaps", {"players": [a, h]})
    api.post(f"{seating}/swaps", {"players": [late, b]})
    assert sitting_out(api, seating) == [b]
    api.post(f"{seating}/moves", {"player": b, "to": 2})

    assert (seats(api, seating), sitting_out(api, seating)) == ([[h, late, c, d], [b, e, f, g, a]], [])
    assert api.get(seating)["changes"] == 3
    assert api.post(f"{seating}/moves", {"player": c, "to": None}, 422)["rule"] == "table_size"
    assert api.post(f"{seating}/moves", {"player": b, "to": 3}, 422)["rule"] == "out_of_range"


def test_a_seating_that_no_longer_holds_opens_no_table(api):
    night, people = gather(api, 8, {"game": "bridge"})
    seating, other = draw(api, night), draw(api, night)
    api.post(f"/nights/{night}/check-ins/{people[0]}/leave")
    assert api.post(f"{seating}/open", status=409)["rule"] == "not_here"
    assert api.items(f"/nights/{night}/tables") == []

    api.post(f"/nights/{night}/check-ins", {"player": people[0]})
    api.post(f"{seating}/open")

    assert api.post(f"{seating}/open", status=409)["rule"] == "seating_opened"
    assert api.post(f"{other}/open", status=409)["rule"] == "seated_since"


@on_sqlite
def test_a_draw_that_cannot_be_made_stores_nothing(api):
    night, people = gather(api, 4)
    (absent,) = api.players("Absent")
    size = api.size()

    for wishes, rule in [
        ({}, "no_games"),
        ({"games": ["snap"]}, "unknown_game"),
        ({"games": [SHIF]}, "too_few_people"),
        ({"tables": [{"game": "bridge", "people": 5}]}, "too_few_people"),
        ({"tables": [{"game": "bridge", "people": 3}]}, "table_size"),
        ({"games": ["bridge"], "players": [*people, people[0]]}, "repeated_player"),
        ({"games": ["bridge"], "players": [*people, absent]}, "not_here"),
    ]:
        assert api.post(f"/nights/{night}/seatings", wishes, 422)["rule"] == rule

    assert api.size() == size


def test_a_caller_is_drawn_with_the_players(api):
    night, _ = gather(api, 17, {"game": "card-lotto"})
    seating = draw(api, night, tables=[{"game": "card-lotto", "people": 17}])
    caller = seats(api, seating)[0][-1]

    (table,) = api.post(f"{seating}/open")["tables"]

    assert api.get(seating)["tables"][0]["offices"] == ["caller"]
    api.act(table, {"type": "deal", "by": caller})
