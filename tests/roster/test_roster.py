import json

import pytest

from events.refusal import Refusal
from events.roster.projections import GUEST, MEMBER
from service.usecases.callers import DIRECTOR
from service.usecases.context import operator_of, query
from service.usecases.files.importing import import_file
from service.usecases.roster.names import NameIndex

SHIF = "shif-shof-shum"


def won_by_the_first(api, night, players):
    api.act(api.table(night, SHIF, players), {"type": "result", "winner": players[0]})


def tables_played(api):
    return {row["player"]: row["tables"] for row in api.items("/standings")}


def look_up(api, name):
    return query(DIRECTOR)(lambda _context, log: NameIndex(log).find(name))(operator_of(api.installation, api.club))


def test_members_and_guests_are_listed_together_or_apart(api):
    ann, bob = api.players("Ann", "Bob")
    guest = api.post("/players", {"name": "Cy", "status": GUEST})["id"]

    assert [row["id"] for row in api.items("/players", limit=2)] == [ann, bob, guest]
    assert api.send("GET", "/players?status=guest", 200)["items"] == [{"id": guest, "name": "Cy", "status": GUEST}]
    assert [row["id"] for row in api.send("GET", "/players?status=member", 200)["items"]] == [ann, bob]


def test_near_matches_come_likest_first(api):
    longer, same, _ = api.players("Ivan Petrovich Sidorov", "Иван Сидоров", "Olga Sidorova")

    assert [row["id"] for row in api.items("/players/matches", name="ivan sidorov")] == [same, longer]


def test_a_former_name_is_still_found(api):
    ann, *_ = api.players("Ann Hall", "Bob", "Cy", "Di", "Ed")
    api.post(f"/players/{ann}/rename", {"name": "Ann Weber"})
    record = {"game": SHIF, "players": ["ann hall", "Bob", "Cy", "Di", "Ed"], "actions": []}

    (table,) = import_file(operator_of(api.installation, api.club), json.dumps(record).encode())["tables"]

    assert ann in api.get(f"/tables/{table}")["chips"]
    assert api.items("/players/matches", name="Hall") == [
        {"id": ann, "name": "Ann Weber", "status": MEMBER, "matched": "Ann Hall"}
    ]
    shown = api.get(f"/players/{ann}")
    assert shown["former_names"] == ["Ann Hall"]
    assert [change["name"] for change in shown["history"]] == ["Ann Hall", "Ann Weber"]


def test_a_shared_name_is_ambiguous_until_its_bearers_are_merged(api):
    first, second = api.players("Ann", "Ann")
    with pytest.raises(Refusal) as refused:
        look_up(api, "ann")
    assert refused.value.details == {"players": [first, second]}

    api.post(f"/players/{first}/merge", {"into": second})

    assert look_up(api, "ann") == first
    assert look_up(api, "Anne") is None


def test_a_merge_brings_results_together_and_undoing_it_parts_them(api):
    ann, anne, annie, *others = api.players("Ann", "Anne", "Annie", "Bob", "Cy", "Di", "Ed")
    night = api.night()
    for spelling in (ann, anne, annie):
        won_by_the_first(api, night, [spelling, *others])
    before = api.items("/standings")

    api.post(f"/players/{annie}/merge", {"into": anne})
    api.post(f"/players/{anne}/merge", {"into": ann})

    assert tables_played(api) == dict.fromkeys([ann, *others], 3)
    assert [row["id"] for row in api.items("/players")] == [ann, *others]
    assert api.get(f"/players/{annie}")["counts_as"] == ann
    assert api.get(f"/nights/{night}")["came"] == 5

    api.post(f"/players/{anne}/unmerge")
    assert tables_played(api) == {ann: 1, anne: 2} | dict.fromkeys(others, 3)
    api.post(f"/players/{annie}/unmerge")
    assert api.items("/standings") == before
    assert api.get("/audit")["ok"]


def test_merges_that_cannot_be_true_are_refused(api):
    ann, anne, bob, *others = api.players("Ann", "Anne", "Bob", "Cy", "Di", "Ed")
    night = api.night()
    api.table(night, SHIF, [anne, bob, *others])
    api.post(f"/players/{anne}/merge", {"into": ann})
    size = api.size()

    def refusal(path, body=None):
        return api.post(path, body, status=422)["rule"]

    assert refusal(f"/players/{ann}/merge", {"into": bob}) == "sat_together"
    assert refusal(f"/players/{ann}/merge", {"into": ann}) == "same_player"
    assert refusal(f"/players/{ann}/merge", {"into": anne}) == "merged_player"
    assert refusal(f"/players/{ann}/merge", {"into": "nobody"}) == "unknown_player"
    assert refusal(f"/players/{ann}/unmerge") == "not_merged"
    assert refusal(f"/players/{ann}/rename", {"name": " "}) == "blank_text"
    assert refusal("/tables", {"night": night, "game": SHIF, "players": [ann, anne, *others]}) == "repeated_player"
    assert api.size() == size
