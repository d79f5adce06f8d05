"""The public address of a night's results."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from flask import g
from marshmallow import Schema, fields

from events.refusal import NotFound
from service.api.duplicate.published import PublishedDuplicate
from service.api.routing import PublishedBlueprint
from service.api.schemas import Reply, about, counted
from service.hosting.requests import installation
from service.usecases.access.authentication import public_context
from service.usecases.standings import publishing, replies

blueprint = PublishedBlueprint("published", "Published results, which need no token.")


class PublishedPlace(Reply):
    place = fields.Integer(required=True, allow_none=True)
    score = fields.String(required=True, allow_none=True, metadata=about("As shown. Null where it would be chips."))


class PublishedRow(PublishedPlace):
    player = fields.String(required=True)
    name = fields.String(required=True)


class PublishedTable(Reply):
    table = fields.String(required=True)
    game = fields.String(required=True)
    number = fields.Integer(required=True)
    physical_number = fields.Integer(required=True, allow_none=True)
    round = fields.Integer(required=True, allow_none=True)
    is_ranking = fields.Boolean(required=True, metadata=about("It is a duplicate ranking, in place of its tables."))
    rows = fields.List(fields.Nested(PublishedRow), required=True)


class PublishedChange(Reply):
    part = fields.String(required=True, metadata=about("night, table, season, name or duplicate."))
    player = fields.String(required=True, metadata=about("Empty for a pair or a board."))
    message = fields.String(required=True)
    table = fields.String(allow_none=True)
    before = fields.Nested(PublishedPlace, allow_none=True)
    after = fields.Nested(PublishedPlace, allow_none=True)


class PublishedFigures(Reply):
    standings = fields.List(fields.Nested(PublishedRow), required=True)
    tables = fields.List(fields.Nested(PublishedTable), required=True)
    season = fields.List(fields.Nested(PublishedRow), required=True, metadata=about("As it stood after this night."))
    changes = fields.List(fields.Nested(PublishedChange), required=True, metadata=about("Since the version before."))
    unfinished = fields.Integer(required=True, metadata=about("Tables still in play, which are left out."))


class PublicationWithdrawal(Reply):
    time = fields.DateTime(required=True)
    note = fields.String(required=True, allow_none=True)


class PublishedVersion(Reply):
    withdrawn = fields.Nested(PublicationWithdrawal, required=True, allow_none=True)
    version = fields.Integer(required=True)
    published = fields.DateTime(required=True)
    note = fields.String(required=True, allow_none=True)


class PublishedNight(PublishedFigures):
    night = fields.String(required=True)
    date = fields.Date(required=True)
    name = fields.String(required=True, allow_none=True)
    season_name = fields.String(required=True, allow_none=True)
    version = fields.Integer(required=True)
    position = fields.Integer(required=True)
    checkpoint = fields.String(required=True, allow_none=True, metadata=about("A signed note that covers it."))
    withdrawn = fields.Nested(PublicationWithdrawal, required=True, allow_none=True)
    duplicate = fields.Nested(PublishedDuplicate, required=True, allow_none=True)
    changes_since = fields.Integer(
        required=True, allow_none=True, metadata=about("The version that `changes` is from.")
    )
    versions = fields.List(fields.Nested(PublishedVersion), required=True)


class VersionChoice(Schema):
    version = counted(1, metadata=about("The latest that stands, unless given."))


class VersionChoiceQuery(TypedDict):
    version: NotRequired[int]


@blueprint.get("/published/<night_id>")
@blueprint.doc(security=[])
@blueprint.arguments(VersionChoice, location="query")
@blueprint.response(HTTPStatus.OK, PublishedNight)
def show_publication(query: VersionChoiceQuery, night_id: str) -> replies.PublishedNight:
    """Read a night's published results. A withdrawn version has its note and no figures."""
    try:
        context = public_context(installation(), g.club_name)
    except NotFound:  # a stranger does not learn which clubs exist
        raise publishing.not_published() from None
    return publishing.show_publication(context, night_id, **query)
