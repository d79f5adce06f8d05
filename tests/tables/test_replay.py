import json

from click.testing import CliRunner

from service.cli.commands.replay import replay
from tests.support.corrections import bridge_table, misrecorded_rubber, played, result, sides, signed_in
from tests.support.databases import on_sqlite


def dealt(api, table, *tricks, **deal):
    contract = {"type": "contract", "contract": "3NT", "declarer": table.south}
    return api.act(table.id, {"type": "deal", "by": table.north, **deal}, contract, *played(table, tricks))


@on_sqlite
def test_unknown_hands_are_filled_in_from_later_play_in_the_same_round(api):
    table = bridge_table(api)
    after_two_tricks = dealt(api, table, "W:4C 9C 2H AC", "S:KC 5C 3C JC")["position"]
    api.act(table.id, result("3NT", table.south, 9), {"type": "deal", "by": table.east})
    api.act(table.id, {"type": "contract", "contract": "1S", "declarer": table.north}, *played(table, ["E:7D"]))

    def deduced(step, **query):
        return api.get(f"{table.path}/replay", step=step, **query)["deduced"]

    assert (deduced(1), deduced(2)[table.east], deduced(7)[table.east]) == ({}, ["2H", "JC"], ["JC"])
    assert deduced(2, seat=table.west) == {table.west: ["4C", "5C"]}
    assert deduced(2, as_of=after_two_tricks - 4)[table.east] == ["2H"]
    assert deduced(13) == {table.east: ["7D"]}


@on_sqlite
def test_a_replay_jumps_between_rounds_findings_and_corrections_and_says_who_entered_each_step(api):
    table = bridge_table(api)
    dealt(api, table, "W:4C 9C 2H AC", "S:KC 5C 3C JC")
    api.act(table.id, result("3NT", table.south, 9), result("1S", table.east, 7), result("1H", table.east, 7))
    changes = [{"step": 12, "with": None}]
    api.post(f"{table.path}/corrections", {"reason": "Entered twice", "changes": changes})

    shown = api.get(f"{table.path}/replay", step=6)

    assert shown["marks"] == {"round": [0, 12, 13], "finding": [6], "correction": [13]}
    assert shown["jumps"]["round"] == {"previous": 0, "next": 12}
    assert shown["jumps"]["finding"] == {"previous": None, "next": None}
    assert (shown["steps"][5]["words"], shown["steps"][5]["actor_name"]) == ("East plays 2H.", api.get("/me")["name"])
    assert [correction["reason"] for correction in shown["corrections"]] == ["Entered twice"]


@on_sqlite
def test_the_difference_between_two_versions_runs_either_way(api):
    table = misrecorded_rubber(api)
    changes = [*table.mend["changes"], {"step": 2, "with": None}]
    corrected = api.post(f"{table.path}/corrections", table.mend | {"changes": changes})["position"]

    forward = api.get(f"{table.path}/difference", **{"from": table.position})
    backward = api.get(f"{table.path}/difference", **{"from": corrected, "to": table.position})

    assert (sides(forward["before"]), sides(forward["after"])) == ((220, 110), (920, 100))
    assert sorted(step["change"] for step in forward["steps"]) == ["replaced", "rescored", "rescored", "struck"]
    assert "added" in [step["change"] for step in backward["steps"]]
    assert forward["points"][table.north] == -backward["points"][table.north] == 710
    api.get(f"{table.path}/difference", 404, **{"from": 0})


@on_sqlite
def test_an_earlier_version_shows_no_hand_that_is_live_now(api):
    table = bridge_table(api)
    phone, north = signed_in(api, "scorer", table=table.id), signed_in(api, "director", player=table.north)
    dealt(phone, table, hands={table.north: [rank + "S" for rank in "AKQJT98765432"]})
    ended = phone.act(table.id, {"type": "end"})["position"]
    phone.post(f"{table.path}/take-back")

    def sees_the_ace(caller):
        versions = (
            caller.get(f"{table.path}/replay", as_of=ended),
            caller.get(f"{table.path}/difference", **{"from": ended}),
        )
        return '"AS"' in json.dumps(versions)

    assert (sees_the_ace(phone), sees_the_ace(north)) == (False, True)
    api.post(f"{table.path}/corrections", {"reason": "Seats", "changes": [{"swap": [table.north, table.east]}]})
    assert not sees_the_ace(north)


@on_sqlite
def test_the_command_prints_corrections_and_rulings(api):
    table = misrecorded_rubber(api)
    api.post(f"{table.path}/corrections", table.mend)
    fine = {"kind": "fine", "step": 1, "player": table.east, "amount": 2, "reason": "Late"}
    api.post(f"{table.path}/rulings", fine)

    printed = CliRunner().invoke(replay, [table.id, "--club", api.club, "--seat", table.east]).output

    assert "[replaced]" in printed
    assert "Corrected (It was four hearts)" in printed
    assert f"--as-of {table.position}" in printed
    assert "Ruling (fine)" in printed
