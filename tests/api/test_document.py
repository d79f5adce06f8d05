import pytest

from events.games.play import read_action
from events.games.registry import PACKAGES, find_game
from tests.support.databases import on_sqlite

pytestmark = on_sqlite
CLUB = "/api/v1/clubs/{club}"


@pytest.fixture
def document(api):
    return api.client.get("/api/v1/openapi.json").json


def test_every_game_has_examples_that_its_rules_can_read(document):
    body = document["paths"][CLUB + "/tables/{table_id}/actions"]["post"]["requestBody"]
    examples = body["content"]["application/json"]["examples"]
    assert {f"{game}.{action}" for game in PACKAGES for action in ("deal", "result")} <= set(examples)
    for name, example in examples.items():
        assert read_action(find_game(name.partition(".")[0]), example["value"]) == example["value"]
        assert name in document["components"]["schemas"]


def test_the_games_are_named_and_every_query_parameter_is_explained(document):
    game = document["components"]["schemas"]["NewTable"]["properties"]["game"]
    assert all(name in game["description"] for name in PACKAGES)
    unexplained = [
        (path, parameter["name"])
        for path, item in document["paths"].items()
        for method in {"get", "post"} & set(item)
        for parameter in item[method].get("parameters", [])
        if not parameter.get("description")
    ]
    assert unexplained == []


def test_the_openapi_document_is_open_and_describes_actions(document):
    assert CLUB + "/tables/{table_id}/actions" in document["paths"]
    assert set(document["components"]["schemas"]["shif-shof-shum.play"]["required"]) == {"type", "by", "card"}
