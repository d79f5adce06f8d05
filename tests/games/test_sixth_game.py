from dataclasses import replace

from events.games.registry import PACKAGES
from tests.support import high_card
from tests.support.records import act


def test_a_sixth_game_needs_only_its_line_in_the_registry(api, monkeypatch):
    monkeypatch.setitem(PACKAGES, "high-card", "tests.support.high_card")
    ann, bob = api.players("Ann", "Bob")
    table = api.table(api.night(), "high-card", [ann, bob])

    api.act(table, act("turn", ann, card="K♠"))
    assert api.get(f"/tables/{table}")["next"] == [{"type": "turn", "choices": {"by": [bob]}, "needs": ["card"]}]
    assert api.post(f"/tables/{table}/actions", act("turn", ann, card="2S"), status=422)["rule"] == "turned_already"
    api.act(table, act("turn", bob, card="9h"), act("end"))
    assert api.balances() == {ann: 1, bob: -1}

    changes = [{"step": 1, "with": act("turn", bob, card="AH")}]
    api.post(f"/tables/{table}/corrections", {"reason": "It was the ace.", "changes": changes})
    assert [(row["player"], row["chips"]) for row in api.items("/standings")] == [(bob, 1), (ann, -1)]
    assert api.get("/audit")["ok"]


def test_only_a_previewed_correction_moves_a_table_to_newer_rules(api, monkeypatch):
    monkeypatch.setitem(PACKAGES, "high-card", "tests.support.high_card")
    ann, bob = api.players("Ann", "Bob")
    table = api.table(api.night(), "high-card", [ann, bob])
    played = api.act(table, act("turn", ann, card="KS"), act("turn", bob, card="2H"), act("end"))["position"]
    path, move = f"/tables/{table}/corrections", {"reason": "A trick is worth two.", "changes": [{"rules": 2}]}
    assert api.post(path, move, 422)["rule"] == "unknown_rules"

    def doubled(state, turn, step):
        state, outcome = high_card.apply_turn(state, turn, step)
        return state, outcome._replace(chips={player: 2 * chips for player, chips in outcome.chips.items()})

    [first] = high_card.VERSIONS
    second = replace(first, version=2, moves=first.moves | {"turn": replace(first.moves["turn"], apply=doubled)})
    monkeypatch.setattr("events.games.registry._versions", lambda _package: (first, second))
    assert api.post(path, move, 422)["rule"] == "preview_due"
    assert api.balances() == {ann: 1, bob: -1}

    api.post(path, move | {"basis": api.post(path, move, 200, preview="true")["basis"]})
    assert api.balances() == {ann: 2, bob: -2}
    then, now = api.get(f"/tables/{table}/replay", as_of=played), api.get(f"/tables/{table}")
    assert [(shown["rules"], shown["chips"][ann]) for shown in (then, now)] == [(1, 1), (2, 2)]
    assert api.post(path, move | {"changes": [{"rules": 1}]}, 422, preview="true")["rule"] == "older_rules"
    assert api.get("/audit")["ok"]
