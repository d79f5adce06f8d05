from service.api.routing import LARGEST_BODY
from tests.support import shif
from tests.support.api import Api
from tests.support.databases import on_sqlite
from tests.support.processes import serving

BAD_BODIES = {
    b'{"name": "A", "name": "B"}': "twice",
    b'{"name": NaN}': "NaN",
    b'{"name": "\\ud800"}': "surrogate",
    b'{"name": "a\\u0000b"}': "control character",
    b'{"name": "  "}': "blank",
    b'{"name": 7}': "name",
    b'{"nmae": "A"}': "nmae",
    b"[" * 100_000: "nested",
    b"[]": "Invalid input",
    b"\xff\xfe": "UTF-8",
    b"{": "line 1, column 2",
    b"": "name",
}


def test_a_bad_body_gets_a_problem_that_names_the_cause(api):
    for body, cause in BAD_BODIES.items():
        reply = api.client.post(
            f"{api.prefix}/players", data=body, headers=api.headers, content_type="application/json"
        )
        assert (reply.status_code, reply.mimetype) == (422, "application/problem+json"), body[:40]
        assert cause in reply.json["detail"]
    assert api.size() == 1


def test_a_bad_table_is_refused_whole(api):
    players, night = api.players(*shif.NAMES), api.night()
    size, good = api.size(), {"night": night, "game": "shif-shof-shum", "players": players}
    changes = {
        "unknown_night": {"night": "\x00"},
        "unknown_game": {"game": "snap"},
        "unknown_player": {"players": [*players, "é"]},
        "repeated_player": {"players": [*players, players[0]]},
        "table_size": {"players": players[:4]},
        "malformed": {"options": {"chips": 2.5}},
    }
    assert [api.post("/tables", good | change, status=422)["rule"] for change in changes.values()] == list(changes)
    assert api.size() == size


def test_a_list_of_ids_may_hold_what_no_database_can_store(api):
    assert api.post("/competitions", {"name": "Cup", "nights": ["\x00"]}, 422)["rule"] == "unknown_night"


def test_out_of_range_and_unknown_things_are_told_apart(api):
    table = shif.played(api)
    for query in ({"step": 99}, {"step": -1}, {"as_of": 999}, {"as_of": 10**30}, {"setp": 1}):
        api.get(f"/tables/{table.id}/replay", status=422, **query)
    for stranger in ("nothing", "%00", table.night):
        assert api.get(f"/tables/{stranger}", status=404)["rule"] == "unknown_table"


def test_a_token_opens_its_own_club_only(api):
    other = Api.for_new_club(api.installation, "hilltop")
    assert api.client.get(f"{api.prefix}/players").status_code == 401
    assert api.with_token(other.token).get("/players", status=401) == api.with_token("wrong").get(
        "/players", status=401
    )


@on_sqlite
def test_a_long_body_is_refused_even_when_it_comes_in_chunks(api):
    body = b'{"name": "Ann"}' + b" " * LARGEST_BODY
    with serving(api.installation.folder) as server:
        for sent in (body, iter([body])):
            assert server.request("POST", f"{api.prefix}/players", sent, api.headers)[0] == 413
    assert api.size() == 1
