"""Routes for disputes and their testimony."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.disputes.projections import STATUSES
from events.games.game import Action
from events.wording import Json
from service.api.disputes.schemas import CaseFile, DisputeSummary, SideBySide
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Created, Flag, Paging, PagingQuery, WarnedAppended, about, list_of, whole
from service.api.tables.corrections import BASIS, CHANGES, Previewing, PreviewingQuery, TableAmended
from service.api.tables.schemas import TablePreview
from service.usecases import doubts
from service.usecases import replies as common
from service.usecases.disputes import cases, disputing, hearing, moving, replies
from service.usecases.paging import Page
from service.usecases.tables import correcting
from service.usecases.tables import replies as table_replies

blueprint = Blueprint("disputes", "Disputes, and each side's account. They leave the record alone.")


class DisputeWords(Schema):
    text = fields.String(required=True)


class DisputeWordsBody(TypedDict):
    text: str


class OptionalDisputeWords(Schema):
    text = fields.String()


class OptionalDisputeWordsBody(TypedDict):
    text: NotRequired[str]


class NewDispute(DisputeWords):
    step = whole(required=True, metadata=about("The disputed action's."))


class NewDisputeBody(DisputeWordsBody):
    step: int


class NewDisputeAccount(OptionalDisputeWords):
    by = fields.String(metadata=about("Whose account it is."))
    actions = fields.List(fields.Dict(), metadata=about("Remembered actions that led up to the disputed one."))
    instead = Flag(metadata=about("The `actions` happened in place of the disputed one."))
    changes = fields.List(fields.Dict(), metadata=CHANGES)
    hands = fields.Dict(metadata=about("By player, some or all of the cards dealt in the disputed round."))


class NewDisputeAccountBody(OptionalDisputeWordsBody):
    by: NotRequired[str]
    actions: NotRequired[list[Action]]
    instead: NotRequired[bool]
    changes: NotRequired[list[Json]]
    hands: NotRequired[Json]


class DisputeMove(Schema):
    step = whole(required=True, metadata=about("The action that it was about."))
    basis = fields.String(load_default=None, metadata=BASIS)


class DisputeMoveBody(TypedDict):
    step: int
    basis: str | None


class DisputeFilter(Paging):
    night = fields.String()
    table = fields.String()
    status = fields.String(validate=validate.OneOf(STATUSES))


class DisputeFilterQuery(PagingQuery):
    night: NotRequired[str]
    table: NotRequired[str]
    status: NotRequired[str]


class TwoAccounts(Schema):
    left = fields.String(required=True, metadata=about("An account's id, or `record`."))
    right = fields.String(load_default=hearing.RECORD, metadata=about("The same, for the other side."))


class TwoAccountsQuery(TypedDict):
    left: str
    right: str


class GivenAccount(Created, Appended):
    pass


@blueprint.post("/tables/<table_id>/disputes")
@blueprint.arguments(NewDispute)
@blueprint.response(HTTPStatus.CREATED, Created)
def raise_dispute(body: NewDisputeBody, table_id: str) -> common.Created:
    """Raise a dispute about one action. Play goes on."""
    return disputing.raise_dispute(current_context(), table_id, **body)


@blueprint.post("/tables/<table_id>/director-calls")
@blueprint.arguments(OptionalDisputeWords, required=False)
@blueprint.response(HTTPStatus.CREATED, Created)
def call_director(body: OptionalDisputeWordsBody, table_id: str) -> common.Created:
    """Call the director. The call is a dispute about the latest action."""
    return disputing.call_director(current_context(), table_id, **body)


@blueprint.get("/disputes")
@blueprint.arguments(DisputeFilter, location="query")
@blueprint.response(HTTPStatus.OK, list_of(DisputeSummary))
def list_disputes(query: DisputeFilterQuery) -> Page[replies.DisputeSummary]:
    """List disputes and calls, oldest first."""
    return cases.list_disputes(current_context(), **query)


@blueprint.get("/disputes/<dispute_id>")
@blueprint.response(HTTPStatus.OK, CaseFile)
def case_file(dispute_id: str) -> replies.CaseFile:
    """Show the case file: judged accounts, replay, rulings, their effect and log positions."""
    return cases.case_file(current_context(), dispute_id)


@blueprint.post("/disputes/<dispute_id>/accounts")
@blueprint.arguments(NewDisputeAccount)
@blueprint.response(HTTPStatus.CREATED, GivenAccount)
def give_testimony(body: NewDisputeAccountBody, dispute_id: str) -> replies.GivenTestimony:
    """Add one side's account, in words and as remembered actions or cards."""
    return disputing.give_testimony(current_context(), dispute_id, **body)


@blueprint.get("/disputes/<dispute_id>/side-by-side")
@blueprint.arguments(TwoAccounts, location="query")
@blueprint.response(HTTPStatus.OK, SideBySide)
def side_by_side(query: TwoAccountsQuery, dispute_id: str) -> replies.SideBySide:
    """Replay two accounts, or one and the record, from where they part."""
    return hearing.side_by_side(current_context(), dispute_id, **query)


@blueprint.post("/disputes/<dispute_id>/moves")
@blueprint.arguments(DisputeMove)
@blueprint.arguments(Previewing, location="query")
@blueprint.response(HTTPStatus.CREATED, TableAmended)
@blueprint.alt_response(HTTPStatus.OK, schema=TablePreview, description="A preview.", success=True)
def move_dispute(
    body: DisputeMoveBody, query: PreviewingQuery, dispute_id: str
) -> tuple[table_replies.TableAmended | correcting.TablePreview, int]:
    """Move a call or a dispute to the action that it was about. Its ruling goes with it."""
    if query["preview"]:
        return moving.preview_move(current_context(), dispute_id, body["step"]), HTTPStatus.OK
    return moving.move_dispute(current_context(), dispute_id, **body), HTTPStatus.CREATED


@blueprint.post("/disputes/<dispute_id>/appeals")
@blueprint.arguments(DisputeWords)
@blueprint.response(HTTPStatus.CREATED, Appended)
def appeal(body: DisputeWordsBody, dispute_id: str) -> common.Appended:
    """Appeal. The ruling holds until another replaces it."""
    return disputing.appeal(current_context(), dispute_id, **body)


@blueprint.post("/disputes/<dispute_id>/withdrawal")
@blueprint.arguments(OptionalDisputeWords, required=False)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def withdraw_dispute(body: OptionalDisputeWordsBody, dispute_id: str) -> doubts.WarnedAppended:
    """Drop a dispute, a call or an appeal without a ruling."""
    return disputing.withdraw_dispute(current_context(), dispute_id, **body)
