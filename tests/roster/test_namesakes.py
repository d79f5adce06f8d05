"""Two people with one name."""

import json
import re

import pytest

from events.refusal import Refusal
from service.usecases.context import operator_of
from service.usecases.files.importing import import_file
from service.usecases.installation import Installation
from service.usecases.proofs.archives import import_archive
from tests.support.access import add_user, as_scorer, sign_in
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.pages import Reader
from tests.support.proofs import saved
from tests.support.seasons import enter, open_season
from tests.support.tampering import sql

SHIF = "shif-shof-shum"


def labels(api):
    return {player["id"]: player["label"] for player in api.items("/players") if "label" in player}


def imported(api, record):
    return import_file(operator_of(api.installation, api.club), json.dumps(record).encode())


@on_sqlite
def test_no_page_or_sheet_shows_a_namesake_without_a_label(api):
    players = api.players("Ann Lee", "Bob", "Ann Lee", "Di", "Ed")
    season, night = open_season(api), api.night()
    table = api.table(night, SHIF, players)
    api.act(table, {"type": "result", "winner": players[2]})
    api.post(f"/nights/{night}/publications")
    api.post("/ledger/entries", {"night": night, "kind": "issue", "player": players[0], "amount": 5})
    api.post(f"/nights/{night}/seatings", {"tables": [{"game": SHIF, "people": 5}]})
    staff, desk = Reader(api), f"/nights/{night}"
    paths = ["/roster", desk, f"{desk}/door", f"{desk}/seating", f"{desk}/seating/by-hand/{SHIF}", "/wall", "/books"]
    paths += [f"/books/{night}", f"/seasons/{season}", f"/tables/{table}", f"/roster/{players[1]}", "/club/staff"]

    shown = {path: staff.html(path) for path in paths}
    live = api.table(night, SHIF, players)
    shown["pad"] = Reader(as_scorer(api, live), "table").html(f"/tables/{live}")
    shown["results"] = Reader(api, None).html(f"/results/{night}")
    for kind in ("roster-csv", "standings-csv", "statements-csv", "ledger-csv", "records"):
        shown[kind] = api.get(f"/exports/{kind}").decode()

    found = {place: set(re.findall(r"Ann Lee(?: \(#\d+\))?", text)) for place, text in shown.items()}
    assert {place: names for place, names in found.items() if names != {"Ann Lee (#1)", "Ann Lee (#3)"}} == {}
    assert not any("Bob (#" in text for text in shown.values())


@on_sqlite
def test_the_api_and_the_journal_keep_plain_names(api):
    players, night = api.players("Ann Lee", "Ann Lee", "Cy", "Di", "Ed"), api.night()
    table = api.table(night, SHIF, players)
    api.act(table, {"type": "result", "winner": players[0]})
    api.post(f"/nights/{night}/publications")

    assert [player["name"] for player in api.items("/players")][:2] == ["Ann Lee", "Ann Lee"]
    for path in (f"/tables/{table}/replay", f"/nights/{night}/door", f"/nights/{night}/tables", "/exports/hledger"):
        assert set(re.findall(r"Ann Lee(?: \(#)?", str(api.get(path)))) == {"Ann Lee"}


def test_a_label_lasts_while_there_is_a_namesake_and_never_changes(api):
    first, second, third, fourth = api.players("Pat O'Neil-Ray", "pat o’neil–ray", "Pat O'Neil-Ray", "Pat O'Neil-Ray")
    assert list(labels(api)) == [first, second, third, fourth]

    api.post(f"/players/{first}/erasure")
    api.post(f"/players/{third}/merge", {"into": fourth})
    assert labels(api) == {second: "pat o’neil–ray (#2)", fourth: "Pat O'Neil-Ray (#4)"}
    api.post(f"/players/{second}/rename", {"name": "Pat Ray"})
    assert labels(api) == {}
    api.post(f"/players/{third}/unmerge")
    assert labels(api) == {third: "Pat O'Neil-Ray (#3)", fourth: "Pat O'Neil-Ray (#4)"}


def test_labels_come_back_with_a_rebuild_and_with_an_archive(api, tmp_path):
    api.players("Ann", "Ann")
    before = labels(api)
    sql(api.installation, "UPDATE texts SET search_code = NULL")
    Reader(api).send("/audit/rebuild")
    assert (labels(api), len(before)) == (before, 2)

    with Installation(tmp_path / "other") as other:
        token = import_archive(other, saved(api, tmp_path / "archive", "/exports/archive"), "copy")["token"]
        assert labels(Api(other, "copy", token)) == before


@on_sqlite
def test_published_results_keep_two_namesakes_apart_after_one_is_renamed(api):
    (first, second), night = api.players("Ann", "Ann"), api.night()
    enter(api, night, {first: 5, second: 3})
    api.post(f"/nights/{night}/publications")
    api.post(f"/players/{second}/rename", {"name": "Annie"})

    assert re.search(r"Ann \(#1\).*Ann \(#2\)", Reader(api, None).read(f"/results/{night}"))


@on_sqlite
def test_the_desk_and_the_pad_show_a_merged_guest_under_the_name_that_stays(api):
    (member, *others), night = api.players("Margaret Hall", "Bob", "Cy", "Di", "Ed"), api.night()
    guest = api.post(f"/nights/{night}/check-ins", {"name": "Maggie"})["player"]
    table = api.table(night, SHIF, [guest, *others])
    api.post(f"/players/{guest}/merge", {"into": member})

    for path in (f"/nights/{night}", f"/tables/{table}", "/wall"):
        assert set(re.findall("Maggie|Margaret Hall", Reader(api).read(path))) == {"Margaret Hall"}
    api.post(f"/players/{guest}/unmerge")
    assert "Maggie" in Reader(api).read(f"/nights/{night}")


@on_sqlite
def test_an_import_needs_a_label_to_find_a_namesake(api):
    _, second, *_ = api.players("Ann", "Ann", "Bob", "Cy", "Di", "Ed")
    with pytest.raises(Refusal, match=r"instead: Ann \(#1\), Ann \(#2\)"):
        imported(api, {"game": SHIF, "players": ["Ann", "Bob", "Cy", "Di", "Ed"], "actions": []})

    [table] = imported(api, {"game": SHIF, "players": ["Ann (#2)", "Bob", "Cy", "Di", "Ed"], "actions": []})["tables"]

    assert (second in api.get(f"/tables/{table}")["chips"], len(api.items("/players"))) == (True, 6)


@on_sqlite
def test_a_login_with_a_curly_apostrophe_is_still_its_own(api):
    curly, straight = add_user(api, "o’neil", "director"), add_user(api, "o'neil", "auditor")
    assert [sign_in(api, login).get("/me")["actor"] for login in ("O’Neil", "O'Neil")] == [curly, straight]
