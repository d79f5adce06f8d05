import pytest

from events.audit.rules import RuleChecks
from tests.support import shif
from tests.support.corrections import audit_errors, bridge_table, misrecorded_rubber, result
from tests.support.databases import on_sqlite, reading

END = {"type": "end"}


def rule(api, table, kind, step=1, status=201, **terms):
    return api.post(f"/tables/{table.id}/rulings", {"kind": kind, "step": step, "reason": "Law", **terms}, status)


def withdraw(api, table, ruling, status=201):
    return api.post(f"/tables/{table.id}/rulings/{ruling['id']}/withdrawal", {"reason": "Mistaken"}, status)


def standings(api):
    return {row["player"]: (row["place"], row["points"]) for row in api.items("/standings")}


def second_opinion(api, alter=lambda event: event):
    with reading(api) as log:
        checks = RuleChecks(log.stream)
        found = [finding for at in range(log.size) for finding in checks.outcomes(alter(log.event(at)))]
        return [(finding.check, finding.position) for finding in (*found, *checks.end())]


def test_an_adjustment_counts_in_the_standings_outlasts_a_correction_and_can_be_withdrawn(api):
    table = misrecorded_rubber(api)
    ruling = rule(api, table, "adjusted", points={table.east: 2000})
    api.act(table.id, END)
    assert (standings(api)[table.east], standings(api)[table.north]) == ((1, 2000 - 410), (2, 410))
    assert api.get(table.path)["places"][table.east] == 3

    preview = api.post(f"{table.path}/corrections", table.mend, 200, preview="true")
    assert [listed["id"] for listed in preview["rulings"]] == [ruling["id"]]
    api.post(f"{table.path}/corrections", table.mend)
    assert standings(api)[table.east] == (1, 2000 - 760)

    withdraw(api, table, ruling)
    assert standings(api)[table.east] == (3, -760)
    assert withdraw(api, table, ruling, 422)["rule"] == "already_withdrawn"
    assert audit_errors(api) == []


def test_a_void_table_is_out_of_standings_and_books_until_the_ruling_is_withdrawn(api):
    table = shif.seated(api)
    ann, bob, *_ = table.players
    api.act(table.id, *table.actions[:4])
    rule(api, table, "adjusted", chips={ann: 1, bob: -1})

    void = rule(api, table, "void", whole_table=True)
    api.act(table.id, *table.actions[4:])
    assert (api.balances(), api.items("/standings"), api.get(f"/tables/{table.id}")["void"]) == ({}, [], True)

    withdraw(api, table, void)
    # Four players lose their three chips each to the winner.
    chips = dict(zip(table.players, (-3 + 1, -3 - 1, -3, 12, -3), strict=True))
    assert api.balances() == {row["player"]: row["chips"] for row in api.items("/standings")} == chips
    assert audit_errors(api) == []


@on_sqlite
def test_a_void_hand_gives_back_its_points_and_is_stored_as_previewed(api):
    table = misrecorded_rubber(api)
    api.act(table.id, END)
    body = {"kind": "void", "step": 2, "reason": "The pack had 51 cards"}

    preview = api.post(f"{table.path}/rulings", body, 200, preview="true")
    api.post(f"{table.path}/rulings", body | {"step": 3, "basis": preview["basis"]}, 409)
    api.post(f"{table.path}/rulings", body | {"basis": preview["basis"]})

    assert {row["player"]: row["after"]["points"] for row in preview["night_standings"]}[table.north] == 410 + 60
    assert standings(api)[table.north] == (1, 410 + 60)
    assert rule(api, table, "void", 2, 422)["rule"] == "already_void"
    assert audit_errors(api) == []


@on_sqlite
def test_a_ruling_that_makes_no_sense_is_refused(api):
    table = misrecorded_rubber(api)
    size = api.size()
    faults = [
        ("adjusted", {}, "no_adjustment"),
        ("adjusted", {"chips": {table.east: 1}}, "unbalanced"),
        ("adjusted", {"points": {"nobody": 1}}, "unknown_player"),
        ("adjusted", {"remedy": True}, "no_remedy"),
        ("stands", {"points": {table.east: 1}}, "unknown_field"),
        ("stands", {"step": 5}, "out_of_range"),
        ("stands", {"step": None}, "missing_field"),
        ("fine", {"amount": 3}, "missing_field"),
        ("corrected", {}, "malformed"),
        ("corrected", {"account": "7"}, "unknown_account"),
    ]

    assert [rule(api, table, kind, status=422, **terms)["rule"] for kind, terms, _ in faults] == [
        code for *_, code in faults
    ]
    assert api.size() == size


@on_sqlite
def test_the_audit_warns_of_an_irregularity_for_as_long_as_no_ruling_is_in_force(api):
    table = bridge_table(api)
    position = api.act(table.id, {"type": "deal", "by": table.east, "irregular": True})["position"]
    api.act(table.id, result("1NT", table.west, 7), END)
    assert second_opinion(api) == [("unruled", position)]

    ruling = rule(api, table, "stands")
    assert second_opinion(api) == []

    withdraw(api, table, ruling)
    assert second_opinion(api) == [("unruled", position)]


@on_sqlite
def test_the_audit_works_out_corrections_and_rulings_for_itself(api):
    table = misrecorded_rubber(api)
    api.act(table.id, END)
    corrected = api.post(f"{table.path}/corrections", table.mend)["position"]
    fine = rule(api, table, "fine", player=table.east, amount=2)
    withdrawn = withdraw(api, table, fine)["position"]
    restated = rule(api, table, "adjusted", points={table.east: 10})["position"]
    forged = {corrected: {"outcome": {}}, withdrawn - 1: {"action": "0"}, restated: {"ruled": {}}}

    found = second_opinion(api, lambda event: event._replace(data=event.data | forged.get(event.position, {})))

    assert (second_opinion(api), found) == ([], [("outcomes", position) for position in forged])


@on_sqlite
@pytest.mark.parametrize("before_the_end", [True, False])
def test_adjusted_points_are_paid_for_at_the_stake(api, before_the_end):
    table = bridge_table(api, scoring="duplicate", stake={"chips": 1, "per_points": 10})
    api.act(table.id, result("3NT", table.north, 9) | {"board": 1}, *([] if before_the_end else [END]))
    ruling = rule(api, table, "adjusted", step=0, points={table.north: -400})
    if before_the_end:
        api.act(table.id, END)

    # The scores are 0, -400, 400 and -400, whose average is -100.
    due = dict(zip(table.players, (10, -30, 50, -30), strict=True))
    assert api.balances() == {row["player"]: row["chips"] for row in api.items("/standings")} == due
    withdraw(api, table, ruling)
    assert api.balances() == dict(zip(table.players, (40, -40, 40, -40), strict=True))
    assert audit_errors(api) == []


@on_sqlite
def test_a_void_round_gives_back_its_share_of_the_stake(api):
    table = bridge_table(api, scoring="duplicate", stake={"chips": 1, "per_points": 10})
    api.act(table.id, result("3NT", table.north, 9) | {"board": 1}, result("1NT", table.east, 7) | {"board": 2}, END)
    rule(api, table, "void", step=0)
    assert api.balances() == dict(zip(table.players, (-9, 9, -9, 9), strict=True))
    assert audit_errors(api) == []
