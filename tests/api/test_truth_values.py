"""In a JSON body, only true and false are truth values. Were a word read as one, "no" could mean yes."""

import re

from tests.support import shif
from tests.support.databases import on_sqlite

pytestmark = on_sqlite
OTHERS = ("no", "true", 1, 0)


def truth_fields(schema, document, place=()):
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    if "boolean" in schema.get("type", ()):
        yield place
    for name, inner in schema.get("properties", {}).items():
        yield from truth_fields(inner, document, (*place, name))


def nested(place, value):
    return {place[0]: nested(place[1:], value)} if place else value


def test_every_truth_value_of_a_route_refuses_a_word_or_a_number(api):
    document = api.client.get("/api/v1/openapi.json").json
    fields = [
        (re.sub(r"{\w+}", "0", path.removeprefix("/api/v1/clubs/{club}")), place)
        for path, item in document["paths"].items()
        if (body := item.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json"))
        for place in truth_fields(body["schema"], document)
    ]

    assert {place[-1] for _, place in fields} >= {"end_tables", "guest", "whole_table", "guests"}
    for path, place in fields:
        for other in OTHERS:
            # Other fields are missing too, so the status alone would prove nothing.
            assert f"'{'.'.join(place)}': Not a valid boolean." in api.post(path, nested(place, other), 422)["detail"]


def test_a_truth_value_of_an_action_refuses_a_word_or_a_number(api):
    table = shif.seated(api)

    for other in OTHERS:
        refusal = api.post(f"/tables/{table.id}/actions", table.actions[0] | {"irregular": other}, 422)
        assert (refusal["rule"], refusal["field"]) == ("malformed", "irregular")
