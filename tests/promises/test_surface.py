import pytest

from tests.promises.surface import breaks, commands, of_commands, of_openapi, released
from tests.support.databases import on_sqlite

PLAYERS = "/api/v1/clubs/{club}/players"


@on_sqlite
def test_no_released_route_has_changed_for_the_worse(api):
    current = api.client.get("/api/v1/openapi.json").json
    assert breaks(of_openapi(released("openapi.json")), of_openapi(current)) == []


def test_no_released_command_or_function_has_changed_for_the_worse():
    assert breaks(of_commands(released("commands.json")), of_commands(commands())) == []


def body_of_new_player(document):
    reference = document["paths"][PLAYERS]["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
    return document["components"]["schemas"][reference.rpartition("/")[2]]


@pytest.mark.parametrize(
    ("change", "is_break"),
    [
        (lambda document: document["paths"][PLAYERS].pop("get"), True),
        (lambda document: body_of_new_player(document)["required"].append("status"), True),
        (lambda document: body_of_new_player(document)["properties"]["status"]["enum"].pop(), True),
        (lambda document: document["components"]["schemas"]["Audit"]["properties"]["ok"].update(type="string"), True),
        (lambda document: document["components"]["schemas"]["Audit"]["required"].pop(), True),
        (lambda document: body_of_new_player(document)["properties"].update(motto={"type": "string"}), False),
        (lambda document: document["paths"].update({"/new": document["paths"][PLAYERS]}), False),
    ],
)
def test_a_break_is_told_from_an_addition(change, is_break):
    changed = released("openapi.json")
    change(changed)
    assert bool(breaks(of_openapi(released("openapi.json")), of_openapi(changed))) == is_break


def test_a_lost_flag_and_a_new_demand_are_breaks():
    changed = released("commands.json")
    changed["cardnight audit"]["--scope"] = changed["cardnight audit"].pop("--night") | {"required": True}
    assert breaks(of_commands(released("commands.json")), of_commands(changed)) == [
        "cardnight audit now needs --scope",
        "no longer: cardnight audit --night",
        "no longer: cardnight audit --night a value",
    ]
