"""Putting the API on an app, with its OpenAPI document."""

import re
from functools import cache
from http import HTTPStatus
from importlib import metadata
from threading import Lock
from typing import Any

import flask_smorest
from flask import Flask, Response, jsonify

from events.wording import Json
from service.api import guide
from service.api.blueprints import BLUEPRINTS
from service.api.history.event_schemas import document_events
from service.api.problems import MEDIA_TYPE, Problem
from service.api.routing import LONGEST_KEY
from service.api.tables.game_schemas import document_games

WRITE_HEADERS = [
    {
        "name": "Idempotency-Key",
        "in": "header",
        "description": "A retry with the same key gets the first reply, and stores nothing more.",
        "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY},
    },
    {
        "name": "Happened-At",
        "in": "header",
        "description": "When it happened, for an entry that is keyed in later.",
        "schema": {"type": "string", "format": "date-time"},
    },
]
PROBLEM = {"description": "A problem.", "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}}


class _Api(flask_smorest.Api):
    def _register_error_handlers(self) -> None:
        """The app has one handler of its own."""


def mount_api(app: Flask) -> None:
    app.config.update(API_TITLE="Cardnight", API_VERSION=metadata.version("cardnight"), OPENAPI_VERSION="3.1.0")
    api = _Api(app, spec_kwargs={"security": [{"token": []}]})
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    # Writing the document would slow every start, so it waits for its first reader. It can be written only once.
    document, writing = cache(lambda: _document(app, api)), Lock()

    @app.get("/api/v1/openapi.json")
    def openapi() -> Response:
        with writing:
            return jsonify(document())


def _document(app: Flask, api: _Api) -> Json:
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    api.spec.components.schema("Problem", schema=Problem)
    for blueprint in BLUEPRINTS:
        blueprint.register_views_in_doc(api, app, api.spec, name=blueprint.name, parameters=None)
        api.spec.tag({"name": blueprint.name, "description": blueprint.description})
    document_games(api.spec)
    document = api.spec.to_dict()
    document_events(document)
    _name_operations(app, document)
    return _with_guide(_with_shared_parts(document))


def _name_operations(app: Flask, document: Json) -> None:
    """Name each operation after its blueprint and its view, as in `tables_record_action`."""
    for rule in app.url_map.iter_rules():
        for method, operation in document["paths"].get(re.sub(r"<(?:[^<>]+:)?(\w+)>", r"{\1}", rule.rule), {}).items():
            if method.upper() in (rule.methods or ()):
                operation["operationId"] = rule.endpoint.replace(".", "_")


def _with_guide(document: Json) -> Json:
    document["info"]["description"] = guide.INTRODUCTION
    recording = document["paths"]["/api/v1/clubs/{club}/tables/{table_id}/actions"]["post"]
    recording["requestBody"]["content"]["application/json"]["examples"] = guide.action_examples()
    for path in document["paths"].values():
        for holder in (path, path.get("get", {}), path.get("post", {})):
            for parameter in holder.get("parameters", []):
                if parameter["name"] in guide.PARAMETERS:
                    parameter.setdefault("description", guide.PARAMETERS[parameter["name"]])
    return document


def _with_shared_parts(document: Json) -> Json:
    """Say once, for every operation, what a failure looks like and which headers a write takes."""
    document["components"]["responses"] = {"Problem": PROBLEM}
    for unused in ("Error", "PaginationMetadata"):
        document["components"]["schemas"].pop(unused, None)
    for path in document["paths"].values():
        operations: dict[str, Any] = {method: operation for method, operation in path.items() if method != "parameters"}
        for method, operation in operations.items():
            successes = {
                code: reply
                for code, reply in operation["responses"].items()
                if code < str(HTTPStatus.BAD_REQUEST.value)
            }
            operation["responses"] = successes | {"default": {"$ref": "#/components/responses/Problem"}}
            if method != "get":
                operation["parameters"] = [*operation.get("parameters", []), *WRITE_HEADERS]
    return document
