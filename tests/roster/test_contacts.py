"""Federation numbers, email addresses and phone numbers."""

import json
import logging
from base64 import b64decode

import pytest

from service.storage.schema import metadata
from tests.support.access import as_player, as_scorer, with_roles
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.tampering import sql, stored_bytes

DETAILS = {"number": "4123456", "email": "zinnia@example.org", "phone": "+44 1632 960123"}
NONE = dict.fromkeys(DETAILS)


def add(api, name, **details):
    return api.post("/players", {"name": name, **details})["id"]


def details(api, player):
    shown = api.get(f"/players/{player}")
    return {field: shown[field] for field in DETAILS}


def warned(reply):
    return [warning["rule"] for warning in reply.get("warnings", ())]


def test_a_detail_is_changed_cleared_or_left_alone(api):
    ann = add(api, "Ann", **DETAILS)
    api.post(f"/players/{ann}/contact", {"email": " ann@example.org ", "phone": None})

    assert details(api, ann) == {"number": "4123456", "email": "ann@example.org", "phone": None}
    assert api.get(f"/players/{ann}")["history"][-1]["fields"] == ["email", "phone"]
    assert api.post(f"/players/{ann}/contact", {"number": "4123456", "phone": ""}, 422)["rule"] == "no_change"
    assert api.get("/audit")["ok"]


@on_sqlite
@pytest.mark.parametrize(("phone", "rule"), [("1" * 201, "long_text"), ("12\x003", "unwritable_text")])
def test_a_detail_that_cannot_be_stored_adds_nobody(api, phone, rule):
    problem = api.post("/players", {"name": "Ann", "phone": phone}, 422)
    assert (problem["rule"], problem["field"], api.items("/players")) == (rule, "phone", [])


def test_one_number_on_two_people_is_a_doubt(api):
    ann, bob = add(api, "Ann", number="0041 23"), add(api, "Bob", number="0")

    assert warned(api.post("/players", {"name": "Cy", "number": "0"})) == []
    [warning] = api.post(f"/players/{bob}/contact", {"number": "4123"})["warnings"]
    assert (warning["rule"], ann in warning["message"], "4123" in warning["message"].replace(ann, "")) == (
        "number_taken",
        True,
        False,
    )
    assert [other["id"] for other in api.get(f"/players/{ann}")["same_number"]] == [bob]
    assert "have the same federation number: Ann , Bob" in Reader(api).read("/roster")
    assert warned(api.post(f"/players/{bob}/contact", {"email": "bob", "phone": "ask"})) == ["odd_email", "odd_phone"]
    api.post(f"/players/{bob}/merge", {"into": ann})
    assert api.get(f"/players/{ann}")["same_number"] == []


@on_sqlite
def test_a_merge_pools_details_and_undoing_it_parts_them(api):
    kept, twin = add(api, "Ann", number="1", email="ann@example.org"), add(api, "Annie", **DETAILS)

    assert warned(api.post(f"/players/{twin}/merge", {"into": kept})) == ["different_numbers"]
    assert details(api, kept) == {"number": "1", "email": "ann@example.org", "phone": DETAILS["phone"]}
    api.post(f"/players/{kept}/contact", {"phone": "555", "email": None})
    assert details(api, kept) == {"number": "1", "email": None, "phone": "555"}
    assert api.post(f"/players/{twin}/contact", {"phone": "556"}, 422)["rule"] == "merged_player"

    api.post(f"/players/{twin}/unmerge")
    assert details(api, kept) == {"number": "1", "email": None, "phone": "555"}
    assert details(api, twin) == DETAILS | {"email": None}


def test_erasure_takes_every_detail_that_a_person_has_had(api):
    her, twin = add(api, "Zinnia", **DETAILS), add(api, "Z.", email="zed@example.org")
    bob, night = add(api, "Bob"), api.night()
    api.post(f"/players/{her}/contact", {"number": "12", "phone": "07700 900123"})
    api.post(f"/players/{her}/contact", {"email": None, "number": "12"}, key="clearing")
    api.post(f"/players/{twin}/merge", {"into": her})
    for reason in ("Ring +44 1632 960123", "For 12 weeks"):
        api.post("/ledger/entries", {"night": night, "kind": "payment", "player": bob, "amount": 5, "reason": reason})

    api.post(f"/players/{her}/erasure")

    left = stored_bytes(api.installation, *metadata.tables) + api.get("/exports/archive")
    assert [text for text in (*DETAILS.values(), "zed@example.org", "07700 900123") if text.encode() in left] == []
    assert {text for (text,) in sql(api.installation, "SELECT text FROM texts")} == {"Bob", "For 12 weeks"}
    assert sql(api.installation, "SELECT fingerprint FROM retries") == [(None,)]
    assert (details(api, her), api.get("/audit")["ok"]) == (NONE, True)


@on_sqlite
def test_erasing_a_director_leaves_the_details_that_they_entered_for_others(api):
    her = add(api, "Zinnia", **DETAILS)
    spouse = add(with_roles(api, "director", player=her), "Bob", **DETAILS | {"number": "7"})

    api.post(f"/players/{her}/erasure")

    assert details(api, spouse) == DETAILS | {"number": "7"}


@on_sqlite
def test_only_staff_ever_see_details(api, caplog):
    caplog.set_level(logging.INFO, "cardnight.requests")
    players = [add(api, "Ann", **DETAILS), *api.players("Ann", "Cy", "Di", "Ed")]
    ann, night = players[0], api.night()
    table = api.table(night, "shif-shof-shum", players)
    scorer, own = as_scorer(api, table), as_player(api, ann)
    api.act(table, {"type": "result", "winner": ann})
    api.post(f"/nights/{night}/publications")

    seen = [
        Reader(scorer, "table").html(f"/tables/{table}"),
        Reader(own, "player").html("/me"),
        Reader(api).html("/wall"),
        Reader(api, None).html(f"/results/{night}"),
        json.dumps([scorer.get(f"/tables/{table}"), own.post(f"/players/{ann}/receipts", {"table": table})]),
        own.get("/exports/statements-csv").decode(),
        *(b64decode(event["record"]).decode() for event in api.items("/events")),
        caplog.text,
    ]
    assert all("Ann (#1)" in page for page in seen[:4])
    assert [text for text in DETAILS.values() if text in " ".join(seen)] == []
    for outsider in (scorer, own):
        for path in (f"/players/{ann}", "/exports/roster-csv", "/exports/archive"):
            outsider.get(path, 403)
    assert DETAILS["email"] in Reader(with_roles(api, "auditor")).read(f"/roster/{ann}")
