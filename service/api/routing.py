"""What every route of a club shares: its address, the caller, strict bodies and idempotency."""

import json
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Any

import flask_smorest
import orjson
from flask import Request, Response, g, request
from marshmallow import RAISE, Schema, missing
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import RequestEntityTooLarge

from events.refusal import Refusal, TooLarge
from service import strict_json
from service.hosting.requests import installation
from service.usecases.access.authentication import authenticate
from service.usecases.context import Context, Idempotency
from service.usecases.installation import timestamp

PREFIX = "/api/v1/clubs/<club>"
LARGEST_BODY = 256 * 1024
LONGEST_KEY = 255


@cache
def _instance_of(schema: type[Schema]) -> Schema:
    return schema()


class _Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = FlaskParser.DEFAULT_UNKNOWN_BY_LOCATION | {"query": RAISE}

    def _get_schema(self, argmap: Any, req: Any) -> Any:
        """webargs would make a schema of its class anew for every request."""
        return _instance_of(argmap) if isinstance(argmap, type) else super()._get_schema(argmap, req)

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        """Most requests have none, and Werkzeug would raise an error for each field that is not there."""
        return super().load_querystring(req, schema) if req.query_string else missing

    def load_json(self, _request: object, _schema: object) -> Any:
        return json_body() if raw_body() else missing


class Blueprint(flask_smorest.Blueprint):
    """Routes under one club. The caller is known before the body is looked at."""

    ARGUMENTS_PARSER = _Parser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, url_prefix=PREFIX, description=description)
        self.url_value_preprocessor(_take_club_name)
        self.before_request(self.identify)

    def identify(self) -> None:
        given = request.authorization
        token = given.token if given and given.type == "bearer" else None
        g.context = authenticate(installation(), g.club_name, token)


class OpenBlueprint(Blueprint):
    """Routes under one club that take no token."""

    def identify(self) -> None:
        pass


class PublishedBlueprint(OpenBlueprint):
    """Routes of published results, which a script on any site may read."""

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, description)
        self.after_request(_allow_any_origin)


def _allow_any_origin(response: Response) -> Response:
    response.headers["Access-Control-Allow-Origin"] = "*"
    return response


def current_context() -> Context:
    context: Context = g.context
    if request.method == "GET":
        return context
    return replace(context, idempotency=_idempotency(), happened=_happened())


def raw_body(largest: int = LARGEST_BODY) -> bytes:
    if "body" not in g:
        # One byte of slack shows a chunked body that is too long, which Werkzeug would silently cut.
        request.max_content_length = largest + 1
        try:
            g.body = request.get_data()
        except RequestEntityTooLarge:
            raise _too_large(largest) from None
        if len(g.body) > largest:
            raise _too_large(largest)
    body: bytes = g.body
    return body


def _too_large(largest: int) -> TooLarge:
    return TooLarge("too_large", "A body sent here may have at most {most} bytes.", most=largest)


def json_body() -> Any:
    if "json" not in g:
        try:
            g.json = strict_json.parse(raw_body().decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise Refusal("bad_json", "The body is not UTF-8.") from None
    return g.json


def _take_club_name(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.club_name = (values or {}).pop("club")


def _idempotency() -> Idempotency | None:
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return None
    if not 0 < len(key) <= LONGEST_KEY:
        raise Refusal("bad_key", "An idempotency key has 1 to {most} characters.", most=LONGEST_KEY)
    target = orjson.dumps([request.method, request.path, sorted(request.args.items(multi=True))])
    # A retry may spell the same JSON in another way.
    return Idempotency(key, target + (json.dumps(g.json, sort_keys=True).encode() if "json" in g else raw_body()))


def _happened() -> str | None:
    stated = request.headers.get("Happened-At")
    if stated is None:
        return None
    try:
        moment = datetime.fromisoformat(stated)
        if moment.tzinfo:
            return timestamp(moment)
    except (ValueError, OverflowError):
        pass
    raise Refusal("bad_time", "`Happened-At` must be a time with its offset, such as 2026-03-14T20:15:00+01:00.")
