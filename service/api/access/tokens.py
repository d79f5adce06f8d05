"""Routes of API tokens, table passes and personal links."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from service.api.access.users import player_field, roles_field
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Flag, Paging, PagingQuery, Reply, about, list_of, many, warnings
from service.usecases import replies
from service.usecases.access import table_passes, tokens
from service.usecases.callers import TOKEN_ROLES
from service.usecases.paging import Page

blueprint = Blueprint("tokens", "API tokens, table passes and personal links.")


class NewToken(Schema):
    name = fields.String(required=True, metadata=about("What it is for."))
    roles = roles_field(TOKEN_ROLES, required=True)
    player = player_field()


class NewTokenBody(TypedDict):
    name: str
    roles: list[str]
    player: NotRequired[str | None]


class ShownToken(Reply):
    token = fields.String(required=True, metadata=about("It cannot be shown again."))


class IssuedToken(ShownToken):
    id = fields.String(required=True)


class LinksWanted(Schema):
    players = fields.List(fields.String(), metadata=about("Left out, every member who has no link."))


class LinksWantedBody(TypedDict, total=False):
    players: list[str]


class IssuedLink(ShownToken):
    id = fields.String(required=True, metadata=about("The player's."))
    name = fields.String(required=True)


class IssuedLinks(Reply):
    links = many(IssuedLink)
    warnings = warnings()


class ListedToken(Reply):
    id = fields.String(required=True)
    name = fields.String(required=True, allow_none=True, metadata=about("Null for the token that came with the club."))
    roles = roles_field(TOKEN_ROLES, required=True)
    player = fields.String(required=True, allow_none=True)
    issued = fields.String(required=True)


class TablePassRequest(Schema):
    reissue = Flag(metadata=about("Void the present PIN and QR code."))


class TablePassRequestBody(TypedDict, total=False):
    reissue: bool


class TablePass(Reply):
    table = fields.String(required=True)
    pin = fields.String(required=True)
    secret = fields.String(required=True, metadata=about("For the QR code. It is also a token for this table."))


@blueprint.post("/tokens")
@blueprint.arguments(NewToken)
@blueprint.response(HTTPStatus.CREATED, IssuedToken)
def add_token(body: NewTokenBody) -> tokens.IssuedToken:
    """Issue a token for a program."""
    return tokens.add_token(current_context(), **body)


@blueprint.get("/tokens")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(ListedToken))
def list_tokens(query: PagingQuery) -> Page[tokens.ListedToken]:
    """List the tokens that are still good, oldest first."""
    return tokens.list_tokens(current_context(), **query)


@blueprint.post("/tokens/<token_id>/revocation")
@blueprint.response(HTTPStatus.CREATED, Appended)
def revoke_token(token_id: str) -> replies.Appended:
    """Revoke a token."""
    return tokens.revoke_token(current_context(), token_id)


@blueprint.post("/tables/<table_id>/pass")
@blueprint.arguments(TablePassRequest)
@blueprint.response(HTTPStatus.CREATED, TablePass)
def table_pass(body: TablePassRequestBody, table_id: str) -> table_passes.ShownPass:
    """Give a table's PIN and QR secret: the same each time, unless reissued."""
    ask = table_passes.reissue_table_pass if body.get("reissue") else table_passes.table_pass
    return ask(current_context(), table_id)


@blueprint.post("/players/<player_id>/link")
@blueprint.response(HTTPStatus.CREATED, ShownToken)
def issue_personal_link(player_id: str) -> tokens.ShownToken:
    """Issue the token of a player's personal link, and void their earlier one."""
    return {"token": tokens.issue_personal_link(current_context(), player_id)}


@blueprint.post("/links")
@blueprint.arguments(LinksWanted)
@blueprint.response(HTTPStatus.CREATED, IssuedLinks)
def issue_personal_links(body: LinksWantedBody) -> tokens.IssuedLinks:
    """Issue many personal links at once, and void those players' earlier ones."""
    return tokens.issue_personal_links(current_context(), **body)


@blueprint.post("/players/<player_id>/link/revocation")
@blueprint.response(HTTPStatus.CREATED, Appended)
def revoke_personal_link(player_id: str) -> replies.Appended:
    """Revoke a player's personal link."""
    return tokens.revoke_personal_link(current_context(), player_id)
