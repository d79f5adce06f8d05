"""Routes of users, and of the caller's own sign-in. In paths and schema names a user is called an account."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Created, Flag, Paging, PagingQuery, Reply, about, list_of
from service.hosting.requests import client_address
from service.usecases import replies
from service.usecases.access import actors, signing_in, users
from service.usecases.access.passwords import LONGEST_PASSWORD, SHORTEST_PASSWORD
from service.usecases.callers import STAFF
from service.usecases.paging import Page

blueprint = Blueprint("accounts", "Staff accounts, and who a caller is.")


def roles_field(among: tuple[str, ...] = STAFF, *, required: bool = False) -> fields.List[str]:
    role = fields.String(validate=validate.OneOf(among))
    return fields.List(role, validate=validate.Length(1, len(among)), required=required)


def player_field() -> fields.String:
    return fields.String(allow_none=True, metadata=about("Who they are on the roster, for their seat's view."))


class NewPassword(Schema):
    password = fields.String(required=True, validate=validate.Length(SHORTEST_PASSWORD, LONGEST_PASSWORD))


class NewPasswordBody(TypedDict):
    password: str


class OwnPassword(NewPassword):
    current = fields.String(required=True)


class OwnPasswordBody(NewPasswordBody):
    current: str


class NewAccount(NewPassword):
    login = fields.String(required=True)
    roles = roles_field(required=True)
    player = player_field()


class NewAccountBody(NewPasswordBody):
    login: str
    roles: list[str]
    player: NotRequired[str | None]


class AccountChange(Schema):
    login = fields.String()
    roles = roles_field()
    player = player_field()
    disabled = Flag()


class StaffAccount(Reply):
    id = fields.String(required=True)
    login = fields.String(required=True)
    roles = roles_field(required=True)
    player = fields.String(required=True, allow_none=True)
    disabled = fields.Boolean(required=True)


class NamedActor(Reply):
    actor = fields.String(required=True, metadata=about("The id that events record."))
    name = fields.String(required=True)


class Me(NamedActor):
    roles = fields.List(fields.String(), required=True)
    player = fields.String(required=True, allow_none=True)
    table = fields.String(required=True, allow_none=True)


class SignedOut(Reply):
    signed_out = fields.Boolean(required=True, metadata=about("False for a token that no password began."))


class SignedOutReply(TypedDict):
    signed_out: bool


@blueprint.post("/accounts")
@blueprint.arguments(NewAccount)
@blueprint.response(HTTPStatus.CREATED, Created)
def add_user(body: NewAccountBody) -> replies.Created:
    """Add a user."""
    return users.add_user(current_context(), **body)


@blueprint.get("/accounts")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(StaffAccount))
def list_users(query: PagingQuery) -> Page[users.ListedUser]:
    """List the users, oldest first."""
    return users.list_users(current_context(), **query)


@blueprint.post("/accounts/<account_id>/changes")
@blueprint.arguments(AccountChange)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_user(body: users.UserChanges, account_id: str) -> replies.Appended:
    """Rename, disable or enable a user, or change their roles or their player."""
    return users.change_user(current_context(), account_id, **body)


@blueprint.post("/accounts/<account_id>/password")
@blueprint.arguments(NewPassword)
@blueprint.response(HTTPStatus.CREATED, Appended)
def set_password(body: NewPasswordBody, account_id: str) -> replies.Appended:
    """Give a user a new password, and sign them out elsewhere."""
    return users.set_password(current_context(), account_id, **body)


@blueprint.get("/actors/<actor_id>")
@blueprint.response(HTTPStatus.OK, NamedActor)
def name_actor(actor_id: str) -> actors.NamedActor:
    """Say who an event's actor is."""
    return actors.name_actor(current_context(), actor_id)


@blueprint.get("/me")
@blueprint.response(HTTPStatus.OK, Me)
def who_am_i() -> actors.Me:
    """Say whose token this is."""
    return actors.who_am_i(current_context())


@blueprint.post("/me/password")
@blueprint.arguments(OwnPassword)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_password(body: OwnPasswordBody) -> replies.Appended:
    """Change one's own password, and sign out elsewhere."""
    return signing_in.change_password(current_context(), address=client_address(), **body)


@blueprint.post("/me/sign-out")
@blueprint.response(HTTPStatus.OK, SignedOut)
def sign_out() -> SignedOutReply:
    """End the session that a password began. Other kinds of token stay good."""
    return {"signed_out": signing_in.sign_out(current_context())}
