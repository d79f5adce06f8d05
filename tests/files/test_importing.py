import json
from dataclasses import replace

import pytest

from events.refusal import Refusal
from service.usecases.files.importing import import_file
from tests.support import shif
from tests.support.needs import shared

GAME = shif.RECORD.json


def lines(*records):
    return "\n".join(map(json.dumps, records)).encode()


def test_repeats_within_a_file_count_and_a_second_import_adds_nothing(club):
    assert len(import_file(club, lines(GAME, GAME))["tables"]) == 2
    assert import_file(club, lines(GAME, GAME)) == {"tables": [], "events": 0, "skipped": 2}
    assert import_file(club, lines(GAME, GAME, GAME))["skipped"] == 2


def test_players_are_found_by_name_whatever_the_case(api, club):
    [di] = api.players("DI")
    import_file(club, lines(GAME))
    assert (len(api.items("/players")), api.balances()[di]) == (5, 12)


def test_one_refused_record_rejects_its_whole_file(api, club):
    with pytest.raises(Refusal, match="Line 2, action 1: Bob acted when it was Ann's turn"):
        import_file(club, lines(GAME, GAME | {"actions": GAME["actions"][::2]}))
    assert api.size() == 1


def test_a_dry_run_counts_and_stores_nothing(api, club):
    planned = import_file(replace(club, dry_run=True), lines(GAME))
    assert api.size() == 1
    assert import_file(club, lines(GAME))["events"] == planned["events"]


def test_a_real_match_is_imported_and_replays_card_by_card(api, club):
    name = "ebl2021_online_qualifier.pbn"
    content = shared(f"bridge/{name}").read_bytes()
    games = [
        game
        for game in map(json.loads, shared("bridge/expected.jsonl").read_bytes().splitlines())
        if game["file"] == name
    ]

    tables = import_file(club, content)["tables"]

    for table, game in zip(tables, games, strict=True):
        [hand] = api.get(f"/tables/{table}")["hands"]
        assert (hand["contract"], hand["ns"] - hand["ew"]) == (game["contract"], game["score_ns"])
    assert api.get(f"/tables/{tables[1]}/replay", step=9)["view"]["trick"] == [
        {"seat": "E", "card": "4D"},
        {"seat": "S", "card": "JD"},
    ]
    assert import_file(club, content) == {"tables": [], "events": 0, "skipped": 299}
