"""Routes that need no token, since they are how one comes by a token."""

from http import HTTPStatus
from typing import TypedDict

from flask import g
from marshmallow import Schema, fields

from service.api.routing import OpenBlueprint
from service.api.schemas import Reply, about
from service.hosting.requests import client_address, installation
from service.usecases.access import signing_in
from service.usecases.access.tokens import ShownToken

blueprint = OpenBlueprint("sessions", "Signing in. Too many wrong attempts get a 429.")


class SignIn(Schema):
    login = fields.String(required=True)
    password = fields.String(required=True)


class SignInBody(TypedDict):
    login: str
    password: str


class TableSignIn(Schema):
    pin = fields.String(required=True, metadata=about("The table's PIN, or the secret in its QR code."))


class TableSignInBody(TypedDict):
    pin: str


class SignedIn(Reply):
    token = fields.String(required=True)


@blueprint.post("/sessions")
@blueprint.doc(security=[])
@blueprint.arguments(SignIn)
@blueprint.response(HTTPStatus.CREATED, SignedIn)
def sign_in(body: SignInBody) -> ShownToken:
    """Sign in as a user, with a login and a password."""
    return {"token": signing_in.sign_in(installation(), g.club_name, address=client_address(), **body)}


@blueprint.post("/table-sessions")
@blueprint.doc(security=[])
@blueprint.arguments(TableSignIn)
@blueprint.response(HTTPStatus.CREATED, SignedIn)
def enter_table(body: TableSignInBody) -> ShownToken:
    """Sign in to record one table."""
    return {"token": signing_in.enter_table(installation(), g.club_name, body["pin"], client_address())}
