"""The types that routes take and return agree with the schemas that the OpenAPI document is made from.

Besides this, `conftest.py` fails any test in which a reply holds a field that its schema does not declare.
"""

import inspect
from typing import NotRequired, TypedDict, get_origin, get_type_hints, is_typeddict

import pytest
from marshmallow import Schema, fields

from service.api.blueprints import BLUEPRINTS
from tests.support.shapes import disagreements, options_of, reply_schemas, undeclared


@pytest.fixture(params=[blueprint.name for blueprint in BLUEPRINTS])
def views(request, _app):
    found = {name: view for name, view in _app.view_functions.items() if name.startswith(f"{request.param}.")}
    assert found
    return found


def test_a_route_is_typed_with_what_its_schemas_load(views):
    problems = []
    for name, view in views.items():
        loaded = [one["schema"] for one in getattr(view, "_apidoc", {}).get("arguments", {}).get("parameters", [])]
        hints = list(get_type_hints(inspect.unwrap(view)).values())
        # Decorators are applied from the bottom up, and pass their arguments from the top down.
        for hint, schema in zip(hints, reversed(loaded), strict=False):
            problems += disagreements(hint, schema, name, loading=True)
    assert problems == []


def test_a_route_returns_what_one_of_its_schemas_declares(views):
    problems = []
    for name, view in views.items():
        schemas = reply_schemas(view).values()
        for reply in _replies(get_type_hints(inspect.unwrap(view))["return"]) if schemas else ():
            problems += min((list(disagreements(reply, schema, name)) for schema in schemas), key=len)
    assert problems == []


def _replies(hint):
    """A route may return its reply together with a status."""
    for option in options_of(hint):
        if get_origin(option) is tuple:
            yield from _replies(option.__args__[0])
        elif is_typeddict(get_origin(option) or option) or option.__name__ != "Response":
            yield option


class Seat(Schema):
    player = fields.String(required=True)


class Seats(Schema):
    seats = fields.List(fields.Nested(Seat), required=True)
    round = fields.Integer(required=True)


def test_a_leak_a_missing_key_and_a_wrong_type_are_each_named():
    class Leaky(TypedDict):
        player: int
        hand: NotRequired[list[str]]

    class Reply(TypedDict):
        seats: list[Leaky]

    assert sorted(disagreements(Reply, Seats, "")) == [
        ".round: not in Reply",
        ".seats[].hand: not in the schema",
        ".seats[].player: <class 'int'> is not a String",
    ]
    assert list(undeclared({"seats": [{"player": "p", "hand": ["AS"]}], "round": 1}, Seats)) == [".seats[].hand"]
