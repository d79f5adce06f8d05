"""Routes for looking into the log."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import Paging, PagingQuery, Reply, about, list_of
from service.usecases.audit import auditing, history
from service.usecases.paging import Page

blueprint = Blueprint("audit", "The log, and the checks on it.")


class Event(Reply):
    position = fields.Integer(required=True)
    type = fields.String(required=True)
    leaf = fields.String(required=True, metadata=about("The Merkle leaf hash, in base64."))
    record = fields.String(required=True, allow_none=True, metadata=about("The bytes, in base64; for auditors only."))


class AuditFinding(Reply):
    check = fields.String(required=True)
    position = fields.Integer(required=True, allow_none=True)
    severity = fields.String(required=True, metadata={"enum": ["error", "warning"]})
    message = fields.String(required=True)
    night = fields.String(required=True, allow_none=True)
    table = fields.String(required=True, allow_none=True)


class AuditScope(Schema):
    night = fields.String(metadata=about("Only this night's warnings. Errors are never left out."))
    season = fields.String(metadata=about("Only this season's warnings."))


class AuditScopeQuery(TypedDict, total=False):
    night: str
    season: str


class Audit(Reply):
    ok = fields.Boolean(required=True)
    events = fields.Integer(required=True)
    findings = fields.List(fields.Nested(AuditFinding), required=True)


@blueprint.get("/events")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Event))
def list_events(query: PagingQuery) -> Page[history.EventRow]:
    """List the log's events in order."""
    return history.list_events(current_context(), **query)


@blueprint.get("/audit")
@blueprint.arguments(AuditScope, location="query")
@blueprint.response(HTTPStatus.OK, Audit)
def audit(query: AuditScopeQuery) -> auditing.AuditReport:
    """Audit the club, a season or a night, in one snapshot."""
    return auditing.audit(current_context(), **query)
