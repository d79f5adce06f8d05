import json

from events.games.verdict import check_record
from tests.support import shif


def test_an_exported_record_has_names_and_gives_the_same_verdict(api):
    table = shif.played(api)
    record = json.loads(api.get("/exports/records", night=table.night))
    assert (record["date"], record["actions"]) == ("2026-03-14", shif.whole_game(*shif.NAMES))
    assert check_record(record)["winners"] == ["Di"]
