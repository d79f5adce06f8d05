"""Every failure as an RFC 9457 problem."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from flask import Response, g, jsonify
from marshmallow import fields
from werkzeug.exceptions import HTTPException

from events.refusal import Refusal, Unavailable
from events.wording import quoted
from service.api.schemas import Reply
from service.hosting.statuses import status_of

MEDIA_TYPE = "application/problem+json"


class Problem(Reply):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(required=True, metadata={"description": "A sentence that a person can act on."})
    rule = fields.String(required=True, metadata={"description": "A stable code."})
    field = fields.String(metadata={"description": "The field at fault."})
    can_stand = fields.Boolean(metadata={"description": "An open irregularity: resend it with `irregular` true."})
    step = fields.Integer(metadata={"description": "The action at fault."})
    version = fields.Integer(metadata={"description": "The table's version, when the caller's was stale."})
    misfits = fields.List(fields.Dict(), metadata={"description": "Later actions that a correction leaves unfit."})
    retry_after = fields.Integer(metadata={"description": "Seconds to wait, after too many wrong attempts."})


def problem_for(error: Exception) -> Response:
    if isinstance(error, Unavailable) and error.rule != "busy" and "context" not in g:
        # The cause can name the database's host and user, which a stranger has no need of.
        return _problem(status_of(error), error.rule, "The database failed. The server's log has the cause.")
    if isinstance(error, Refusal):
        return _problem(status_of(error), error.rule, str(error), **error.details)
    if not isinstance(error, HTTPException) or not error.code:
        return _problem(
            HTTPStatus.INTERNAL_SERVER_ERROR, "internal_error", "Cardnight failed. The server's log has the cause."
        )
    status = HTTPStatus(error.code)
    if messages := getattr(error, "data", {}).get("messages"):
        faults = [fault for by_field in messages.values() for fault in _faults(by_field, "")][:10]
        detail = " ".join(f"{quoted(field)}: {message}" if field else message for field, message in faults)
        return _problem(status, "malformed", detail, field=faults[0][0])
    response = _problem(status, status.name.lower(), error.description or status.phrase)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _faults(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if not isinstance(messages, dict):
        yield path, " ".join(map(str, messages))
        return
    for name, inner in messages.items():
        yield from _faults(inner, path if name == "_schema" else f"{path}.{name}".lstrip("."))


def _problem(status: HTTPStatus, rule: str, detail: str, **details: Any) -> Response:
    body = {"type": "about:blank", "title": status.phrase, "status": status.value, "detail": detail, "rule": rule}
    response = jsonify(details | body)
    response.status_code, response.mimetype = status, MEDIA_TYPE
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if "retry_after" in details:
        response.headers["Retry-After"] = details["retry_after"]
    return response
