"""A duplicate night as anyone may read it."""

import pytest

from tests.support.bridge_files import HAND_RECORD, RANKS, TOMORROW
from tests.support.corrections import audit_errors
from tests.support.databases import on_sqlite
from tests.support.pages import AWKWARD_NAME, Reader
from tests.support.pairs_night import PairsNight

pytestmark = on_sqlite


@pytest.fixture
def night(api):
    """Pair 1 has 4, 2 and 3.5 of 4, which is 79.17%. Board 1 has its hands."""
    api.send("POST", "/imports", 201, data=HAND_RECORD.encode(), query_string={"date": TOMORROW})
    night = PairsNight(api, api.items("/nights")[0]["id"])
    night.score(1, "1", "2", contract="4S", declarer="N", tricks=13, lead="KH")
    night.score(1, "3", "4", score_ns=170)
    night.score(1, "5", "6", score_ns=-50)
    night.play(2, 110, 140, 90)
    night.play(3, 110, 100)
    night.score(3, "5", "6", percentages=[50, 50])
    return night


def public(night, path="", status=200, **query):
    return Reader(night.api, None).read(f"/results/{night.id}{path}", status, **query)


def published(night, **query):
    return night.api.get(f"/published/{night.id}", **query)


def is_outdated(night):
    return night.api.get(f"/nights/{night.id}")["publication"]["outdated"]


def test_the_results_list_pairs_with_their_percentages_to_two_decimals(night):
    night.publish()

    assert "1 Kit & Lou (6) 83.33% 2 Ann & Bob (1) 79.17% 3 Ed & Flo (3) 54.17%" in public(night)
    assert "The night " not in public(night)
    assert (is_outdated(night), audit_errors(night.api)) == (False, [])


def test_a_board_shows_nothing_until_it_is_released(night):
    night.publish()
    night.post("releases", boards=[2])

    shown = published(night)["duplicate"]
    assert ([board["board"] for board in shown["boards"]], shown["held_back"]) == ([2], [1, 3])
    public(night, "/boards/1", 404)
    assert not any(secret in public(night, "/pairs/1") + str(published(night)) for secret in ("4♠", "K♥", "KH", "+510"))
    assert "2 boards appear once the director shows their cards" in public(night)


def test_a_released_board_shows_its_traveller_beside_its_hands_and_on_the_scorecards(night):
    night.publish()

    night.api.post(f"/nights/{night.id}/close")

    board = public(night, "/boards/1")
    assert RANKS.replace("T", "10") in board
    assert "1 2 4♠ N +3 K♥ +510 100.00% 0.00% 3 4 +170 50.00% 50.00% 5 6 −50 0.00% 100.00%" in board
    scorecard = public(night, "/pairs/2")
    assert "E-W · against Ann & Bob 1 4♠ N +3 K♥ −510 0.00% 2 −110 50.00% 3 −110 12.50%" in scorecard
    assert not is_outdated(night)
    public(night, "/pairs/66", 404)


def test_a_version_keeps_its_figures_and_the_next_says_what_changed(night):
    night.post("releases", boards=[1, 2, 3])
    night.publish()
    first = published(night)["duplicate"]

    night.score(2, "1", "2", score_ns=140, reason="Misread")

    assert (is_outdated(night), published(night)["duplicate"]) == (True, first)
    night.publish()
    assert published(night, version=1)["duplicate"] == first
    assert "+110" in public(night, "/boards/2", version=1)
    assert [change["message"] for change in published(night)["changes"][:2]] == [
        "Boards whose results have changed: 2.",
        "Pair 1 had place 2 with 79.17, and now has place 1 with 87.50.",
    ]


def test_a_mend_that_moves_no_place_still_outdates_the_travellers(night):
    night.publish()

    night.score(1, "3", "4", score_ns=200, reason="Misread")

    assert is_outdated(night)
    night.score(1, "3", "4", score_ns=170, reason="It was right")
    assert not is_outdated(night)


def test_a_withdrawn_version_shows_no_pair_or_board(night):
    night.post("releases", boards=[1])
    night.publish()

    night.api.post(f"/nights/{night.id}/publication-withdrawals", {"version": 1, "note": "Being checked"})

    assert published(night)["duplicate"] is None
    public(night, "/boards/1", 404)


def test_names_stay_text_and_go_when_they_are_erased(night):
    ann, bob = night.pairs["1"]
    night.api.post(f"/players/{bob}/rename", {"name": AWKWARD_NAME})
    night.post("releases", boards=[1])
    night.publish()

    night.api.post(f"/players/{ann}/erasure", {"reason": "She asked"})

    for path in ("", "/boards/1", "/pairs/1", "/pairs/2"):
        html = Reader(night.api, None).html(f"/results/{night.id}{path}")
        assert ("Ann" in html, AWKWARD_NAME in html, "&lt;b&gt;&amp;=1+1" in html) == (False, False, True)
