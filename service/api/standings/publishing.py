"""Routes by which staff publish a night."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, WarnedAppended, about, whole
from service.api.standings.published import PublishedFigures
from service.usecases.replies import Appended as AppendedReply
from service.usecases.standings import publishing, replies

blueprint = Blueprint("publishing", "Making a night's results public.")

MOST_VERSIONS = 1_000_000


class NewPublication(Schema):
    note = fields.String(metadata=about("Anyone can read it."))


class NewPublicationBody(TypedDict):
    note: NotRequired[str]


class NewPublicationWithdrawal(Schema):
    version = whole(1, MOST_VERSIONS, required=True)
    note = fields.String(required=True, metadata=about("Anyone can read it, in place of the figures."))


class NewPublicationWithdrawalBody(TypedDict):
    version: int
    note: str


class PublicationMade(WarnedAppended):
    version = fields.Integer(required=True)


class PublicationDraft(PublishedFigures):
    published = fields.Integer(required=True, metadata=about("How many versions there are."))
    current = fields.Boolean(required=True, metadata=about("Whether the latest version that stands is still right."))
    held_back = fields.Boolean(required=True, metadata=about("No figures show, as the caller has boards to play."))


@blueprint.post("/nights/<night_id>/publications")
@blueprint.arguments(NewPublication)
@blueprint.response(HTTPStatus.CREATED, PublicationMade)
def publish(body: NewPublicationBody, night_id: str) -> replies.Published:
    """Publish the next version of a night's results."""
    return publishing.publish(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/publication-withdrawals")
@blueprint.arguments(NewPublicationWithdrawal)
@blueprint.response(HTTPStatus.CREATED, Appended)
def withdraw_publication(body: NewPublicationWithdrawalBody, night_id: str) -> AppendedReply:
    """Withdraw a published version, with a public note."""
    return publishing.withdraw_publication(current_context(), night_id, **body)


@blueprint.get("/nights/<night_id>/publication-draft")
@blueprint.response(HTTPStatus.OK, PublicationDraft)
def draft_publication(night_id: str) -> replies.PublicationDraft:
    """Show what the next version would hold, and what it would change."""
    return publishing.draft_publication(current_context(), night_id)
