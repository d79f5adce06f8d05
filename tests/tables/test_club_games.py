"""Lotto, Members Only and picket, from the API to the books."""

from random import Random

import pytest

from events.games.verdict import check_record
from service.simulation import simulator
from tests.support.records import act


@pytest.mark.parametrize("game", ["card-lotto", "members-only", "picket"])
def test_a_simulated_table_is_stored_with_the_verdict_that_checking_gives(api, game):
    record = simulator(game).simulate(Random(1), api.players("Ann", "Bob", "Cy", "Di"), 1)
    table = api.table(api.night(), game, record["players"], **record["options"])
    api.act(table, *record["actions"])

    expected, stored = check_record(record), api.get(f"/tables/{table}/replay")
    assert {field: stored[field] for field in expected} == expected
    assert api.get("/audit")["ok"]


def test_a_newcomer_wins_at_picket_with_the_clubs_own_pack(api):
    ann, bob, cy = api.players("Ann", "Bob", "Cy")
    cards = [f"карта-{number}" for number in range(24)]
    pack = [{"card": card, "value": 1} for card in cards]
    table = api.table(api.night(), "picket", [ann, bob], ante=4, pack=pack, picket=cards[:6])

    api.act(table, act("join", player=cy), act("leave", player=ann), act("deal", cy), act("fold", bob), act("end"))

    assert {player: api.balances().get(player, 0) for player in (ann, bob, cy)} == {ann: 0, bob: -4, cy: 4}
    assert api.get(f"/tables/{table}")["places"] == {cy: 1, ann: 2, bob: 3}
