"""The public lists of what has been published, for a club's own site to read."""

from http import HTTPStatus

from flask import g
from marshmallow import fields

from events.refusal import NotFound
from service.api.routing import PublishedBlueprint
from service.api.schemas import Paging, PagingQuery, Reply, about, figure, list_of, many, maybe_text
from service.api.standings.published import PublishedRow
from service.hosting.requests import installation
from service.usecases.access.authentication import public_context
from service.usecases.competitions import publishing as competitions
from service.usecases.competitions import replies as competition_replies
from service.usecases.paging import Page
from service.usecases.standings import publishing, replies

blueprint = PublishedBlueprint("published_index", "What has been published, which needs no token.")


class PublicationHeading(Reply):
    night = fields.String(required=True, metadata=about("Its results are at `/published/NIGHT`."))
    date = fields.Date(required=True)
    name = maybe_text()
    version = figure()
    winners = many(PublishedRow, "Whoever has first place on the night.")
    players = fields.Integer(required=True, metadata=about("How many have a place on the night."))


class CompetitionHeading(Reply):
    competition = fields.String(required=True, metadata=about("It is at `/published-competitions/COMPETITION`."))
    name = fields.String(required=True)
    version = figure()


@blueprint.get("/published")
@blueprint.doc(security=[])
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(PublicationHeading))
def list_publications(query: PagingQuery) -> Page[replies.PublicationHeading]:
    """List the nights whose results are published, latest first."""
    try:
        context = public_context(installation(), g.club_name)
    except NotFound:  # a stranger does not learn which clubs exist
        return {"items": [], "next": None}
    return publishing.list_publications(context, **query)


@blueprint.get("/published-competitions")
@blueprint.doc(security=[])
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(CompetitionHeading))
def list_published_competitions(query: PagingQuery) -> Page[competition_replies.CompetitionHeading]:
    """List the competitions and seasons that are published by themselves, newest first."""
    try:
        context = public_context(installation(), g.club_name)
    except NotFound:
        return {"items": [], "next": None}
    return competitions.list_publications(context, **query)
