from tests.support import shif
from tests.support.corrections import audit_errors, bridge_table, misrecorded_rubber, result, sides, signed_in
from tests.support.databases import on_sqlite
from tests.support.seasons import open_season

END = {"type": "end"}


def correct(api, table, *changes, status=201, **query):
    return api.post(f"/tables/{table.id}/corrections", {"reason": "A slip", "changes": changes}, status, **query)


def test_the_late_correction_gives_920_to_160_and_keeps_the_sheet_as_it_stood(api):
    table = misrecorded_rubber(api)
    assert sides(api.get(table.path)) == (220, 110)
    size = api.size()

    preview = api.post(f"{table.path}/corrections", table.mend, 200, key="one", preview="true")

    assert api.size() == size
    assert (sides(preview["before"]), sides(preview["after"])) == ((220, 110), (920, 160))
    assert [hand["vulnerable"] for hand in preview["after"]["hands"]] == ["None", "NS", "NS", "NS"]
    assert (preview["before"]["view"]["phase"], preview["after"]["view"]["phase"]) == ("deal", "seat")
    assert [(step["after"]["step"], step["change"]) for step in preview["steps"]] == [
        (1, "replaced"),
        (3, "rescored"),
        (4, "rescored"),
    ]
    assert preview["points"][table.north] == (920 - 160) - (220 - 110)

    stored = api.post(f"{table.path}/corrections", table.mend | {"basis": preview["basis"]}, key="one")

    assert stored["position"] == size
    assert sides(api.get(table.path)) == (920, 160)
    assert sides(api.get(f"{table.path}/replay", as_of=table.position)) == (220, 110)
    assert audit_errors(api) == []


def test_a_fifth_hand_is_named_and_kept_once_the_director_says_where_it_belongs(api):
    table = misrecorded_rubber(api)
    api.act(table.id, result("1NT", table.west, 7), result("1C", table.west, 7))

    refused = api.post(f"{table.path}/corrections", table.mend, 422, preview="true")

    assert (refused["step"], refused["rule"]) == (5, "seat_due")
    assert [misfit["step"] for misfit in refused["misfits"]] == [5, 6]
    correct(api, table, *table.mend["changes"], {"before": 5, "insert": [table.seat]})
    assert sides(api.get(table.path)) == (920, 160 + 40 + 20)


def test_a_basis_is_stale_once_the_table_or_the_changes_differ_but_not_for_play_elsewhere(api):
    table, other = misrecorded_rubber(api), bridge_table(api)
    path = f"{table.path}/corrections"
    basis = api.post(path, table.mend, 200, preview="true")["basis"]

    api.post(path, {"reason": "Another", "changes": [{"step": 2, "with": None}], "basis": basis}, 409)
    api.act(table.id, result("1NT", table.west, 7))
    assert api.post(path, table.mend | {"basis": basis}, 409)["rule"] == "stale_basis"

    api.post(f"{table.path}/take-back")
    basis = api.post(path, table.mend, 200, preview="true")["basis"]
    api.act(other.id, result("1NT", other.west, 7))
    api.post(path, table.mend | {"basis": basis})


def test_a_preview_shows_the_standings_and_is_stale_once_they_would_come_out_otherwise(api):
    table = misrecorded_rubber(api)
    api.act(table.id, END)
    body = {"reason": "Wrong side", "changes": [{"step": 4, "with": result("6NT", table.east, 12)}]}
    preview = api.post(f"{table.path}/corrections", body, 200, preview="true")
    [east] = [row for row in preview["night_standings"] if row["player"] == table.east]
    assert (east["before"]["place"], east["after"]["place"]) == (3, 1)

    api.act(api.table(table.night, "bridge", table.players), table.seat, result("7NT", table.north, 13), END)

    api.post(f"{table.path}/corrections", body | {"basis": preview["basis"]}, 409)


def test_a_preview_shows_the_season_and_the_prizes_and_they_are_then_stored(api):
    table = misrecorded_rubber(api)
    season = open_season(api)
    api.act(table.id, END)
    api.post(f"/nights/{table.night}/prizes", {"amounts": [600, 400]})
    body = {"reason": "Wrong side", "changes": [{"step": 4, "with": result("6NT", table.east, 12)}]}

    preview = api.post(f"{table.path}/corrections", body, 200, preview="true")
    stored = api.post(f"{table.path}/corrections", body | {"basis": preview["basis"]})

    prizes = {row["player"]: (row["before"], row["after"]) for row in preview["prizes"]}
    assert (prizes[table.north], prizes[table.east]) == (({"cash": 500}, None), (None, {"cash": 500}))
    assert api.balances("cash") == {table.east: 500, table.west: 500, "prizes": -1000}
    places = {row["player"]: row["place"] for row in api.items("/standings", season=season)}
    assert places == {table.east: 1, table.west: 1, table.north: 3, table.south: 3}
    assert {row["player"]: row["after"]["place"] for row in preview["season_standings"]} == places
    assert api.get(f"{table.path}/replay", as_of=stored["position"])["places"][table.east] == 1


def test_striking_the_last_action_reopens_a_finished_table_and_gives_its_chips_back(api):
    table = shif.seated(api)
    api.act(table.id, *table.actions[:-1])
    before = api.balances()
    api.act(table.id, table.actions[-1])

    correct(api, table, {"step": len(table.actions) - 1, "with": None})

    assert api.get(f"/tables/{table.id}")["status"] == "in_progress"
    assert (api.balances(), api.items("/standings")) == (before, [])
    api.act(table.id, table.actions[-1])
    assert api.items("/standings")[0]["player"] == table.players[3]
    assert audit_errors(api) == []


def test_a_replacement_inherits_the_id_and_can_itself_be_corrected(api):
    table = misrecorded_rubber(api)
    ids = [step["id"] for step in api.get(f"{table.path}/replay")["steps"]]

    correct(api, table, {"before": 1, "insert": [{"type": "result", "contract": "pass"}]}, *table.mend["changes"])
    correct(api, table, {"step": 1, "with": None}, {"step": 2, "with": result("3H", table.north, 10)})

    shown = api.get(f"{table.path}/replay")
    assert [step["id"] for step in shown["steps"]] == ids
    assert [step["origin"] for step in shown["steps"]] == ["entered", "replaced", "entered", "entered", "entered"]
    assert (sides(shown), shown["version"]) == ((220, 110), 8)


def test_one_swap_mends_every_hand_and_a_wrong_player_can_be_replaced(api):
    table = misrecorded_rubber(api)
    api.act(table.id, END)
    [right] = api.players("Right")

    correct(api, table, {"swap": [table.north, table.east]}, {"replace_player": [table.west, right]})

    # 220 to 110, and 300 for the only game of the unfinished rubber.
    points = {table.east: 410, table.south: 410, table.north: -410, right: -410}
    assert api.get(table.path)["points"] == points
    assert {row["player"]: row["points"] for row in api.items("/standings")} == points
    assert audit_errors(api) == []


def test_a_closed_night_takes_a_correction_but_no_take_back(api):
    table = misrecorded_rubber(api)
    api.act(table.id, END)
    api.post(f"/nights/{table.night}/close")

    assert api.post(f"{table.path}/take-back", status=422)["rule"] == "night_closed"
    api.post(f"{table.path}/corrections", table.mend)

    assert sides(api.get(table.path)) == (920, 160)


def test_only_its_maker_takes_back_the_latest_entry_and_only_that_one(api):
    table = misrecorded_rubber(api)
    phone, other = (signed_in(api, "scorer", table=table.id) for _ in range(2))
    phone.act(table.id, result("1NT", table.west, 7), END)
    path = f"{table.path}/take-back"

    assert other.post(path, status=422)["rule"] == "not_your_entry"
    phone.post(path, status=409, expected_version=3)
    phone.post(path)

    assert phone.post(path, status=422)["rule"] == "not_latest_entry"
    assert (phone.get(table.path)["status"], phone.get(table.path)["step"]) == ("in_progress", 6)
    assert api.items("/events")[-1]["type"] == "table.taken_back"
    phone.post(f"{table.path}/corrections", table.mend, 403)
    phone.post(f"{table.path}/corrections", table.mend, 403, preview="true")


@on_sqlite
def test_a_malformed_correction_is_refused_and_stores_nothing(api):
    table = misrecorded_rubber(api)
    size, strike = api.size(), {"step": 1, "with": None}
    faults = [
        ([], "malformed"),
        ([{"step": 1}], "malformed"),
        ([{"step": True, "with": None}], "malformed"),
        ([{"step": -1, "with": None}], "malformed"),
        ([{"step": 5, "with": None}], "out_of_range"),
        ([{"before": 6, "insert": [END]}], "out_of_range"),
        ([{"before": 1, "insert": []}], "malformed"),
        ([{"step": 1, "with": {"type": "dance"}}], "unknown_action"),
        ([{"step": 1, "with": result("4H", "nobody", 10)}], "unknown_player"),
        ([{"before": 1, "insert": [{"type": "join", "player": "nobody"}]}], "unknown_player"),
        ([strike, strike], "changed_twice"),
        ([{"swap": [table.north, table.north]}], "repeated_player"),
        ([{"swap": [table.north, "nobody"]}], "unknown_player"),
        ([{"replace_player": [table.north, "nobody"]}], "unknown_player"),
        ([{"replace_player": [table.north, table.east]}], "repeated_player"),
    ]

    assert [correct(api, table, *changes, status=422)["rule"] for changes, _ in faults] == [rule for _, rule in faults]
    assert api.post(f"{table.path}/corrections", {"changes": [strike]}, 422)["field"] == "reason"
    correct(api, table, *[strike] * 1001, status=413)
    assert api.size() == size
