from tests.support import shif


def test_a_whole_game_leaves_the_right_standings_and_balances(api):
    table = shif.played(api)
    ann, bob, cy, di, ed = table.players
    rows = [(row["player"], row["place"], row["chips"]) for row in api.items("/standings")]
    assert rows == [(di, 1, 12), (ann, 2, -3), (ed, 3, -3), (cy, 4, -3), (bob, 5, -3)]
    assert api.balances() == {ann: -3, bob: -3, cy: -3, di: 12, ed: -3}


def test_balances_and_replay_can_be_had_as_of_a_position(api):
    table = shif.seated(api)
    position = api.act(table.id, *table.actions[:3])["position"]
    api.act(table.id, *table.actions[3:])
    assert api.balances(as_of=position)[f"pot:{table.id}"] == 6
    then = api.get(f"/tables/{table.id}/replay", as_of=position)
    assert (then["actions"], then["pot"], then["version"]) == (table.actions[:3], 6, 4)
    assert api.get(f"/tables/{table.id}/replay", step=3)["view"] == then["view"]


def test_a_position_inside_a_command_shows_the_state_before_it(api):
    table = shif.seated(api)
    checked_in = api.size() - 2
    assert api.get(f"/tables/{table.id}/replay", as_of=checked_in, status=404)["rule"] == "not_yet_open"
    assert api.get(f"/tables/{table.id}/replay", as_of=checked_in + 1)["version"] == 1


def test_a_chip_value_scales_the_books_and_zero_keeps_a_table_off_them(api):
    players, night = api.players(*shif.NAMES), api.night()
    for chip_value in (0, 10):
        body = {"night": night, "game": "shif-shof-shum", "players": players, "chip_value": chip_value}
        api.act(api.post("/tables", body)["id"], {"type": "result", "winner": players[0]})
    assert api.balances()[players[0]] == 200


def test_a_refusal_names_the_rule_and_the_players_and_stores_nothing(api):
    table = shif.seated(api)
    api.act(table.id, table.actions[0])
    size = api.size()
    problem = api.post(f"/tables/{table.id}/actions", table.actions[2], status=422)
    assert (problem["rule"], problem["can_stand"], api.size()) == ("out_of_turn", True, size)
    assert problem["detail"].startswith("Bob acted when it was Ann's turn.")


def test_a_retry_gets_the_first_reply_even_once_its_version_is_stale(api):
    table = shif.seated(api)
    path = f"/tables/{table.id}/actions"
    first = api.post(path, table.actions[0], key="k", expected_version=1)
    assert api.post(path, table.actions[0], key="k", expected_version=1) == first
    assert api.post(path, table.actions[1], key="k", status=422)["rule"] == "key_reused"
    assert api.post(path, table.actions[1], expected_version=1, status=409)["version"] == 2


def test_a_refusal_uses_up_no_key(api):
    table = shif.seated(api)
    api.post(f"/tables/{table.id}/actions", table.actions[1], key="k", status=422)
    assert api.post(f"/tables/{table.id}/actions", table.actions[0], key="k")["step"] == 0


def test_an_entry_keyed_in_later_keeps_when_it_happened(api):
    table = shif.seated(api)
    api.send(
        "POST", f"/tables/{table.id}/actions", 201, {"Happened-At": "2026-03-14T20:15:00+01:00"}, json=table.actions[0]
    )
    assert api.get(f"/tables/{table.id}/replay")["steps"][0]["happened"] == "2026-03-14T19:15:00.000Z"
