"""USEBIO files into a club, and out of it."""

from io import BytesIO
from xml.etree import ElementTree

import pytest

from tests.support.access import with_roles
from tests.support.api import Api
from tests.support.bridge_files import DEAL, HAND_RECORD, LIN, TOMORROW
from tests.support.corrections import audit_errors
from tests.support.databases import on_sqlite
from tests.support.needs import shared
from tests.support.pages import Reader, words
from tests.support.usebio_files import board, handset, line, numbered, pair, participants, usebio

pytestmark = on_sqlite
BOARDS = (
    board(1, line(1, 2, 420, CONTRACT="4S", PLAYED_BY="N", TRICKS=10), line(3, 4, 170), line(5, 6, -50)),
    board(2, line(1, 4, 100), line(3, 2, 50)),
)
LOWER_TOP = ("100.00", "33.33", "33.33", "33.33", "0.00", "100.00")
SESSION = usebio(numbered(6, LOWER_TOP), *BOARDS, hands=handset(1, DEAL.removeprefix("N:")))


def upload(api, content, status=201, **query):
    return api.send("POST", "/imports", status, data=content, query_string=query)


def only_night(api):
    [night] = api.items("/nights")
    return night["id"]


def whole_session(api):
    """Give all that another club should get from a file: the ranking with its names, and the boards."""
    shown = api.get(f"/nights/{only_night(api)}/duplicate")
    numbers = {player["id"]: player.get("number") for player in api.items("/players")}
    pairs = [
        {**one, "players": dict(zip(one["names"], map(numbers.get, one["players"]), strict=True))}
        for one in shown["pairs"]
    ]
    return [{**one, "names": sorted(one["names"])} for one in pairs], shown["boards"]


def passed_on(api):
    """Export a club's only night, and import it into a new club."""
    other = Api.for_new_club(api.installation, "hillside", api.app)
    upload(other, api.get("/exports/usebio", night=only_night(api)))
    return other


def test_an_import_pins_and_says_the_convention_and_counts_in_the_standings(api):
    reply = upload(api, SESSION)

    shown = api.get(f"/nights/{only_night(api)}/duplicate")
    assert "A short board has a lower top." in reply["convention"]
    assert (shown["convention"], shown["version"], shown["posted"]) == ("lower-top", 2, "current")
    assert [(night["date"], night["name"]) for night in api.items("/nights")] == [("2026-02-03", "Tuesday pairs")]
    assert [one["names"] for one in shown["pairs"] if one["place"] == 1] == [["Ann", "Bob"], ["Kit", "Lou"]]
    assert shown["boards"][0]["hands"]["N"][:2] == ["AS", "KS"]
    assert audit_errors(api) == []


def test_the_same_file_adds_nothing_and_a_corrected_copy_replaces_its_scores(api):
    upload(api, SESSION)
    assert upload(api, SESSION.replace(b"\n", b"\r\n"))["events"] == 0

    assert upload(api, SESSION.replace(b">-50<", b">450<"))["results"] == 1

    assert [result["award_ns"] for result in whole_session(api)[1][0]["results"]] == [2, 0, 4]


def test_a_member_is_found_by_number_before_name(api):
    ann = api.post("/players", {"name": "Annabel Lee", "number": "4711"})["id"]

    upload(api, usebio(participants(pair(1, "Ann Bob", ("4711", "12"))), BOARDS[0]))

    assert ann in api.get(f"/nights/{only_night(api)}/duplicate")["pairs"][0]["players"]
    assert sorted(player["name"] for player in api.items("/players")) == ["Annabel Lee", "Bob"]


def test_a_line_with_lin_replays_and_counts_once(api):
    played = line(1, 2, 1390, CONTRACT="4SX", PLAYED_BY="N", TRICKS=13, LIN_DATA=LIN)
    listed = participants(pair(1, "Ann Cy"), pair(2, "Bob Di"), pair(3, "Ed Flo"), pair(4, "Gus Hal"))

    [table] = upload(api, usebio(listed, board(2, played, line(3, 4, 710))))["tables"]

    pairs, [shown] = whole_session(api)
    assert [one["boards"] for one in pairs] == [1, 1, 1, 1]
    assert shown["hands"]["E"][0] == "AH"
    assert "Ann" in Reader(api).read(f"/tables/{table}/replay")
    assert sum(b'"play"' in part for part in api.get("/exports/records").split(b"{")) == 8


def test_a_refused_file_stores_nothing(api):
    assert upload(api, usebio(*BOARDS, kind="TEAMS"), 422)["rule"] == "not_pairs"
    assert upload(api, SESSION[:-40], 422)["rule"] == "broken_xml"
    assert api.size() == 1


def test_the_page_previews_the_convention_and_the_differences(api):
    page = Reader(api)
    sent = {"csrf": page.csrf, "back": "/riverside/club/import", "form": "import"}
    sent["file"] = BytesIO(SESSION.replace(b">0.00<", b">9.00<")), "night.xml"

    preview = words(page.client.post("/riverside/club/import", data=sent).text)

    for expected in ("A short board has a lower top.", "Pair 5: the file gives 9", "3 Feb 2026", "Ann & Bob"):
        assert expected in preview
    assert api.size() == 1


def test_an_export_has_the_ranking_and_the_members_numbers(api):
    upload(api, usebio(participants(pair(1, "Ann<&> Bob", ("4711", None))), *BOARDS))

    root = ElementTree.fromstring(api.get("/exports/usebio", night=only_night(api)))

    pairs = {one.findtext("PAIR_NUMBER"): one for one in root.iter("PAIR")}
    assert (root.get("Version"), root.findtext("EVENT/DATE")) == ("1.2", "03/02/2026")
    assert [pairs["1"].findtext(tag) for tag in ("PLACE", "PERCENTAGE")] == ["2", "93.75"]
    assert [pairs["1"].findtext(f"PLAYER/{tag}") for tag in ("PLAYER_NAME", "NATIONAL_ID_NUMBER")] == ["Ann<&>", "4711"]
    assert pairs["3"].findtext("PLACE") == "4="


def test_an_export_holds_no_unreleased_hand(api):
    upload(api, HAND_RECORD.encode(), date=TOMORROW)
    night = only_night(api)
    api.post(f"/nights/{night}/duplicate/results", {"board": 1, "ns": "1", "ew": "2", "score_ns": 420})
    director = with_roles(api, "director")

    assert b"HANDSET" not in director.get("/exports/usebio", night=night)
    api.post(f"/nights/{night}/duplicate/releases", {"boards": [1]})
    assert b"AKQJT98765432" in director.get("/exports/usebio", night=night)


def test_a_night_goes_to_another_club_unchanged(api):
    upload(api, SESSION)

    assert whole_session(passed_on(api)) == whole_session(api)


@pytest.mark.parametrize("name", ["brian_v10_average", "ebuscore_two_winners_average"])
def test_a_real_session_goes_to_another_club_unchanged(api, name):
    upload(api, shared(f"duplicate/{name}.xml").read_bytes())

    assert whole_session(passed_on(api)) == whole_session(api)
