"""Routes by which staff publish a competition, and its public address."""

from http import HTTPStatus

from flask import g
from marshmallow import fields

from events.competitions.events import STAGE_KINDS
from events.refusal import NotFound
from service.api.routing import Blueprint, PublishedBlueprint, current_context
from service.api.schemas import Appended, Reply, about, figure, many, maybe_figure, maybe_text, one_of
from service.api.standings.published import PublicationWithdrawal, PublishedVersion, VersionChoice, VersionChoiceQuery
from service.api.standings.publishing import (
    NewPublication,
    NewPublicationBody,
    NewPublicationWithdrawal,
    NewPublicationWithdrawalBody,
    PublicationMade,
)
from service.hosting.requests import installation
from service.usecases import replies as common
from service.usecases.access.authentication import public_context
from service.usecases.competitions import publishing, replies
from service.usecases.standings.publishing import not_published
from service.usecases.standings.replies import Published

blueprint = Blueprint("competition_publishing", "Making a competition's standings public.")
open_blueprint = PublishedBlueprint("published_competitions", "Published competitions, which need no token.")


class SheetRow(Reply):
    players = fields.List(fields.String(), required=True)
    name = fields.String(required=True)
    place = maybe_figure("Null for a bye.")
    score = maybe_text("As shown. Null where it would be chips.")
    stage = figure("In the standings, the last that the entrant reached.")
    carried = maybe_text()
    rounds = fields.List(fields.String(allow_none=True), required=True)
    tie_break = maybe_text("In words.")
    withdrawn = fields.Boolean(required=True)


class SheetTable(Reply):
    round = figure()
    number = maybe_figure("Within its round. Null for those who had a bye.")
    rows = many(SheetRow)


class SheetStage(Reply):
    number = figure()
    kind = one_of(*STAGE_KINDS)
    rounds = fields.List(fields.Integer(), required=True)
    rows = many(SheetRow)
    tables = many(SheetTable, "A knockout has these in place of `rows`.")


class CompetitionSheet(Reply):
    name = fields.String(required=True)
    dates = fields.List(fields.Date(), required=True)
    game = maybe_text("Null with no plan.")
    finished = fields.Boolean(required=True)
    cuts_in_doubt = fields.List(
        fields.Integer(), required=True, metadata=about("Rounds that these results would have given to others.")
    )
    standings = many(SheetRow)
    stages = many(SheetStage)
    changes = fields.List(fields.String(), required=True, metadata=about("Since the version before."))
    versions = many(PublishedVersion)


class CompetitionDraft(CompetitionSheet):
    current = fields.Boolean(required=True, metadata=about("Whether the latest version that stands is still right."))


class PublishedCompetition(CompetitionSheet):
    competition = fields.String(required=True)
    version = figure()
    position = figure()
    checkpoint = maybe_text("A signed note that covers it.")
    withdrawn = fields.Nested(PublicationWithdrawal, required=True, allow_none=True)
    changes_since = maybe_figure("The version that `changes` is from.")


@blueprint.post("/competitions/<competition_id>/publications")
@blueprint.arguments(NewPublication)
@blueprint.response(HTTPStatus.CREATED, PublicationMade)
def publish_competition(body: NewPublicationBody, competition_id: str) -> Published:
    """Publish the next version of a competition's standings and stages."""
    return publishing.publish_competition(current_context(), competition_id, **body)


@blueprint.post("/competitions/<competition_id>/publication-withdrawals")
@blueprint.arguments(NewPublicationWithdrawal)
@blueprint.response(HTTPStatus.CREATED, Appended)
def withdraw_competition_version(body: NewPublicationWithdrawalBody, competition_id: str) -> common.Appended:
    """Withdraw a published version of a competition, with a public note."""
    return publishing.withdraw_publication(current_context(), competition_id, **body)


@blueprint.get("/competitions/<competition_id>/publication-draft")
@blueprint.response(HTTPStatus.OK, CompetitionDraft)
def draft_competition_version(competition_id: str) -> replies.CompetitionDraft:
    """Show what a competition's next version would hold, and what it would change."""
    return publishing.draft_publication(current_context(), competition_id)


@open_blueprint.get("/published-competitions/<competition_id>")
@open_blueprint.doc(security=[])
@open_blueprint.arguments(VersionChoice, location="query")
@open_blueprint.response(HTTPStatus.OK, PublishedCompetition)
def show_published_competition(query: VersionChoiceQuery, competition_id: str) -> replies.PublishedCompetition:
    """Read a competition's published standings and stages. A withdrawn version has its note and no figures."""
    try:
        context = public_context(installation(), g.club_name)
    except NotFound:  # a stranger does not learn which clubs exist
        raise not_published() from None
    return publishing.show_publication(context, competition_id, **query)
