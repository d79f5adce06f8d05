"""Marked cards, amounts and contact details reach only those who may see them."""

import json

import pytest

from tests.support.databases import on_sqlite
from tests.support.marks import MARKS, marks_in, plant_marks
from tests.support.pages import Reader

pytestmark = on_sqlite

SCORES, MONEY = {"table's score", "traveller's score"}, {"own money", "money"}
HANDS = {"folded hand", "live hand"}
IN_THE_FEED = {
    "admin": SCORES | {"stake"},
    "director": SCORES | {"stake"},
    "treasurer": SCORES | MONEY | {"stake"},
    "auditor": MARKS.keys() - {"contact details", "board's lead"},
    "results": set(),
    "playing director": {"stake"},
    "playing auditor": HANDS | MONEY | {"stake"},
    "phone that played": {"board's play", "table's score"},
    "waiting phone": set(),
    "phone at picket": set(),
    "Mia": {"folded hand", "own money", "stake"},
    "her opponent": {"stake"},
    "waiting player": set(),
}
ON_THE_PAGE = {
    "admin": SCORES,
    "director": SCORES,
    "treasurer": SCORES | {"own money", "money"},
    "auditor": SCORES | MONEY | {"board's play"},
    "playing director": set(),
    "playing auditor": MONEY,
}


@pytest.fixture
def planted(api):
    return plant_marks(api)


def marks_in_feed(caller):
    return marks_in(json.dumps(caller.items("/feed", limit=1000), ensure_ascii=False))


def test_the_feed_gives_each_caller_only_their_own_marks(planted):
    assert {who: marks_in_feed(caller) for who, caller in planted.callers.items()} == IN_THE_FEED


def test_the_history_page_gives_each_caller_only_their_own_marks(planted):
    scopes = [{"night": planted.open}, {"night": planted.published}, {"player": planted.mia}, {"kind": "money"}, {}]

    def marks_on_pages(caller):
        return marks_in("".join(Reader(caller).html("/history", details="yes", **scope) for scope in scopes))

    assert {who: marks_on_pages(planted.callers[who]) for who in ON_THE_PAGE} == ON_THE_PAGE
    for who in planted.callers.keys() - ON_THE_PAGE.keys():
        reply = Reader(planted.callers[who]).client.get(f"/{planted.callers[who].club}/history")
        assert reply.status_code == 403
        assert marks_in(reply.text) == set()


def test_a_board_that_was_struck_still_waits_and_shows_once_it_is_released(api, planted):
    website = planted.callers["results"]
    strikes = [{"step": step, "with": None} for step in range(4)]
    api.post(f"/tables/{planted.played}/corrections", {"reason": "The wrong table", "changes": strikes})
    assert marks_in_feed(website) == set()
    assert website.get("/standings", night=planted.published)["items"]

    api.post(f"/nights/{planted.open}/duplicate/releases", {"boards": [1]})

    assert SCORES <= marks_in_feed(website) <= SCORES | {"board's play", "board's hands"}


def test_a_token_for_results_gets_no_standings_that_give_a_board_away(api, planted):
    website = planted.callers["results"]
    api.act(planted.played, {"type": "end"})

    assert website.get("/standings", 409)["rule"] == "boards_in_play"
    assert website.get("/standings", 409, table=planted.played)["rule"] == "boards_in_play"
    assert marks_in_feed(website) == set()

    api.post(f"/nights/{planted.open}/duplicate/postings")
    assert website.get("/standings") == api.get("/standings")
