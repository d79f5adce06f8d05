"""Routes for figures that an older release left out of date."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    UNITS,
    Appended,
    Paging,
    PagingQuery,
    Reply,
    about,
    figure,
    list_of,
    many,
    maybe_text,
    one_of,
)
from service.api.tables.corrections import Previewing, PreviewingQuery
from service.api.tables.schemas import ChangedCompetition, ChangedFigures
from service.usecases import replies
from service.usecases.decisions import reviewing
from service.usecases.paging import Page

blueprint = Blueprint("decisions", "Figures that do not yet follow the record.")


class LeftDue(Reply):
    kind = fields.String(required=True)
    position = figure("Where in the log to look.")
    message = fields.String(required=True)


class BalanceChange(Reply):
    account = fields.String(required=True)
    player = maybe_text()
    unit = one_of(*UNITS)
    amount = figure()


class SettlementPreview(Reply):
    settles = many(LeftDue)
    night_standings = many(ChangedFigures)
    season_standings = many(ChangedFigures)
    prizes = many(ChangedFigures)
    competitions = many(ChangedCompetition)
    balances = many(BalanceChange, "Empty for a caller who may not read the books.")
    names = fields.Dict(keys=fields.String(), values=fields.String(), required=True)
    basis = fields.String(required=True, metadata=about("Send it back to store exactly this, or get 409."))


class NightSettlement(Schema):
    basis = fields.String(load_default="", metadata=about("From the preview. Needed, except in a preview."))


class NightSettlementBody(TypedDict):
    basis: str


@blueprint.get("/nights/<night_id>/due")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(LeftDue))
def list_due(query: PagingQuery, night_id: str) -> Page[reviewing.LeftDue]:
    """List a night's figures that do not follow its record. Only an older release leaves any."""
    return reviewing.list_due(current_context(), night_id, **query)


@blueprint.post("/nights/<night_id>/settlements")
@blueprint.arguments(NightSettlement)
@blueprint.arguments(Previewing, location="query")
@blueprint.response(HTTPStatus.CREATED, Appended)
@blueprint.alt_response(HTTPStatus.OK, schema=SettlementPreview, description="A preview.", success=True)
def settle_night(
    body: NightSettlementBody, query: PreviewingQuery, night_id: str
) -> tuple[replies.Appended | reviewing.SettlementPreview, int]:
    """Bring those figures up to date, as a preview has shown."""
    if query["preview"]:
        return reviewing.preview_settlement(current_context(), night_id), HTTPStatus.OK
    return reviewing.settle_night(current_context(), night_id, **body), HTTPStatus.CREATED
