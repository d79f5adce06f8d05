"""Routes of a competition's entrants."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.competitions.plans import MOST_ENTRANTS
from service.api.nights.nights import NamedPlayer
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Created,
    Flag,
    Paging,
    PagingQuery,
    Reply,
    WarnedAppended,
    about,
    figure,
    list_of,
    many,
    maybe_figure,
    whole,
)
from service.usecases import doubts
from service.usecases import replies as common
from service.usecases.competitions import entering, replies
from service.usecases.paging import Page

blueprint = Blueprint("entrants", "Who is in a competition with a plan.")

LAST_ROUND = 1000


class NewEntrants(Schema):
    entrants = fields.List(
        fields.List(fields.String(), validate=validate.Length(1, 2)),
        required=True,
        validate=validate.Length(1, MOST_ENTRANTS),
        metadata=about("Each is a list of one player, or of two partners."),
    )


class NewEntrantsBody(TypedDict):
    entrants: list[list[str]]


class EnteredEntrants(Appended):
    entrants = fields.List(fields.String(), required=True, metadata=about("Their ids, in the order given."))


class EntrantChange(Schema):
    players = fields.List(
        fields.String(), required=True, validate=validate.Length(max=2), metadata=about("Empty strikes the entry.")
    )


class EntrantChangeBody(TypedDict):
    players: list[str]


class EntrantWithdrawal(Schema):
    withdrawn = Flag(metadata=about("False brings the entrant back."))


class EntrantWithdrawalBody(TypedDict):
    withdrawn: NotRequired[bool]


class NewSubstitute(Schema):
    player = fields.String(required=True, metadata=about("The entrant's own player ends a substitution."))
    instead_of = fields.String(metadata=about("Needed for a partnership."))
    first = whole(1, LAST_ROUND, metadata=about("By default the round in play, or else the next."))
    last = whole(1, LAST_ROUND, allow_none=True, metadata=about("By default to the end."))


class NewSubstituteBody(TypedDict):
    player: str
    instead_of: NotRequired[str]
    first: NotRequired[int]
    last: NotRequired[int | None]


class Substitution(Reply):
    player = fields.String(required=True)
    instead_of = fields.String(required=True)
    first = figure()
    last = maybe_figure()


class NamedEntrant(Created):
    players = many(NamedPlayer)


class Entrant(NamedEntrant):
    first_round = figure()
    withdrawn = fields.Boolean(required=True)
    substitutions = many(Substitution)


@blueprint.post("/competitions/<competition_id>/entrants")
@blueprint.arguments(NewEntrants)
@blueprint.response(HTTPStatus.CREATED, EnteredEntrants)
def enter(body: NewEntrantsBody, competition_id: str) -> entering.Entered:
    """Enter players or partnerships, until the first cut."""
    return entering.enter(current_context(), competition_id, **body)


@blueprint.get("/competitions/<competition_id>/entrants")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Entrant))
def list_entrants(query: PagingQuery, competition_id: str) -> Page[replies.ListedEntrant]:
    """List the entrants in the order of their entry."""
    return entering.list_entrants(current_context(), competition_id, **query)


@blueprint.post("/competitions/<competition_id>/entrants/<entrant>/changes")
@blueprint.arguments(EntrantChange)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def change_entrant(body: EntrantChangeBody, competition_id: str, entrant: str) -> doubts.WarnedAppended:
    """Mend who was entered, or strike an entry that was a mistake."""
    return entering.change_entrant(current_context(), competition_id, entrant, **body)


@blueprint.post("/competitions/<competition_id>/entrants/<entrant>/withdrawal")
@blueprint.arguments(EntrantWithdrawal)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def withdraw(body: EntrantWithdrawalBody, competition_id: str, entrant: str) -> doubts.WarnedAppended:
    """Withdraw an entrant, or bring one back."""
    return entering.withdraw(current_context(), competition_id, entrant, **body)


@blueprint.post("/competitions/<competition_id>/entrants/<entrant>/substitutes")
@blueprint.arguments(NewSubstitute)
@blueprint.response(HTTPStatus.CREATED, Appended)
def name_substitute(body: NewSubstituteBody, competition_id: str, entrant: str) -> common.Appended:
    """Let someone play for an entrant, for some rounds or to the end."""
    return entering.name_substitute(current_context(), competition_id, entrant, **body)
