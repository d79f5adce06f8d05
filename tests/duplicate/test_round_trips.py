"""A night's adjustments go out in a file and come back, and whatever a file cannot hold is warned of."""

import pytest
from endplay.parsers import pbn

from service.usecases.duplicate.file_ranking import rank_file
from tests.support.api import Api
from tests.support.corrections import audit_errors
from tests.support.databases import on_sqlite
from tests.support.pairs_night import PairsNight

pytestmark = on_sqlite
REASON = {"reason": "Law 12"}


def upload(api, content):
    return api.send("POST", "/imports", 201, data=content)


def places(ranking):
    return [(one["pair"], one["field"], one["score"], one["is_ranked"]) for one in ranking["pairs"]]


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
def test_adjustments_reach_another_club_and_a_corrected_copy_replaces_them(api, kind):
    night, other = PairsNight(api), Api.for_new_club(api.installation, "hillside", api.app)
    api.post(night.path, {"method": "matchpoints", "fields": 2})
    night.play(1, 420, 170, -50)
    night.play(2, 110, 140)
    night.post("fouled-boards", board=1, groups=[["6"]], **REASON)
    night.post("minimum", share=60)
    for amount in (25, 10):
        penalty = night.post("penalties", pair="2", amount=amount, reason="Slow play")["position"]
        content = api.get(f"/exports/{kind}", night=night.id)

        warnings = upload(other, content).get("warnings")

        [copy] = other.items("/nights")
        shown = other.get(f"/nights/{copy['id']}/duplicate")
        assert (warnings, b"Slow play" in content) == (None, False)
        assert places(shown) == places(rank_file(content)) == places(night.shown())
        assert [one["amount"] for one in shown["penalties"]] == [amount]
        assert (shown["boards"][0]["fouled"], shown["minimum_share"]) == ([["6"]], 60)
        night.post("penalty-withdrawals", penalty=penalty, **REASON)
    assert (upload(other, content)["events"], audit_errors(other)) == (0, [])


@pytest.mark.parametrize("kind", ["usebio", "pbn"])
def test_a_corrected_copy_withdraws_the_only_penalty(api, kind):
    night, other = PairsNight(api), Api.for_new_club(api.installation, "hillside", api.app)
    night.play(1, 420, 170, -50)
    penalty = night.post("penalties", pair="1", amount=25, **REASON)["position"]
    upload(other, api.get(f"/exports/{kind}", night=night.id))
    night.post("penalty-withdrawals", penalty=penalty, **REASON)

    warnings = upload(other, api.get(f"/exports/{kind}", night=night.id)).get("warnings")

    [copy] = other.items("/nights")
    shown = other.get(f"/nights/{copy['id']}/duplicate")
    assert (warnings, shown["penalties"], places(shown)) == (None, [], places(night.shown()))


def test_an_import_of_pbn_warns_of_what_the_file_could_not_hold(api):
    night, other = PairsNight(api), Api.for_new_club(api.installation, "hillside", api.app)
    api.post(night.path, {"method": "matchpoints", "convention": "lower-top"})
    night.at_a_table("5", "6", 1, 10)
    night.post("penalties", pair="5", amount=25, **REASON)
    at_tables = api.get("/exports/pbn", night=night.id)
    night.score(2, "1", "2", weighted=[{"weight": 30, "score_ns": 650}, {"weight": 70, "score_ns": -100}])

    [unused] = upload(other, at_tables)["warnings"]
    penalty, weighted, convention = upload(other, api.get("/exports/pbn", night=night.id))["warnings"]

    assert all("does not fit the file’s travellers" in warning for warning in (unused, penalty))
    assert "Board 2 had a weighted score" in weighted
    assert "not scored by the usual convention" in convention
    assert [board.board_num for board in pbn.loads(at_tables.decode().replace('"?"', '"N:- - - -"'))] == [1]


def test_a_spreadsheet_of_pairs_does_not_count_a_partner_as_a_tied_opponent(api):
    rules = {"formula": {"name": "beaten"}}
    season = api.post("/seasons", {"name": "Spring", "starts": "2020-01-01", "ends": "2020-06-30", "rules": rules})
    rows = "".join(f"2020-01-02,bridge,{pair}\n" for pair in ("Ann,Bob,60", "Cy,Di,50", "Ed,Flo,40"))

    upload(api, f"Date,Game,Player,Partner,%\n{rows}".encode())

    # One point for playing, and one for each pair beaten.
    assert [row["score"] for row in api.items("/standings", season=season["id"])] == [3, 3, 2, 2, 1, 1]
