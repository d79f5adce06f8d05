"""Routes of the door."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields, validate

from events.nights.projections import FEE_TERMS
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Flag,
    Paging,
    PagingQuery,
    Reply,
    WarnedAppended,
    about,
    figure,
    list_of,
    maybe_text,
)
from service.usecases import doubts, replies
from service.usecases.books import charging
from service.usecases.nights import door
from service.usecases.paging import Page

blueprint = Blueprint("door", "Who comes to a night, and who leaves.")


_ACCOUNT = about("Where a fee that is paid goes: `cash-box` by default, or `current-account`.")


class NewCheckIn(Schema):
    player = fields.String()
    name = fields.String(metadata=about("Instead of `player`: adds a guest to the roster."))
    fee = fields.String(validate=validate.OneOf(FEE_TERMS), metadata=about("Needed on a night with an entry fee."))
    account = fields.String(metadata=_ACCOUNT)
    use_credit = Flag(metadata=about("With `paid`: take only what their credit with the club does not cover."))


class NewCheckInBody(TypedDict, total=False):
    player: str
    name: str
    fee: str
    account: str
    use_credit: bool


class CheckInChange(Schema):
    fee = fields.String(validate=validate.OneOf(FEE_TERMS))
    account = fields.String(metadata=_ACCOUNT)
    guest = Flag(metadata=about("Whether they count as a guest on this night."))


class CheckInChangeBody(TypedDict, total=False):
    fee: str
    account: str
    guest: bool


class Recharge(Schema):
    correct_payments = Flag(metadata=about("Whether those who paid at the door really paid the new amount."))


class RechargeBody(TypedDict, total=False):
    correct_payments: bool


class CheckedIn(WarnedAppended):
    player = fields.String(required=True)


class CheckedOut(Appended):
    table = fields.String(required=True, allow_none=True, metadata=about("A table in play that they belong to."))


class _AtTheDoor(Reply):
    player = fields.String(required=True)
    name = fields.String(required=True)
    guest = fields.Boolean(required=True)
    presence = fields.String(required=True, validate=validate.OneOf(("absent", "present", "left")))
    fee = fields.String(required=True, allow_none=True, metadata=about("As the books have it."))
    fee_owed = figure("What is still to be paid of the fee.")
    fee_account = maybe_text("Where the door put what it took.")


class DoorLine(_AtTheDoor):
    recent_nights = fields.Integer(required=True, metadata=about("How many of the ten nights before they came to."))
    credit = figure("How much of the entry fee their credit with the club would cover.")


class CheckIn(_AtTheDoor):
    arrived = fields.String(required=True, metadata=about("A time in the club's zone."))
    left = fields.String(required=True, allow_none=True)
    table = fields.String(required=True, allow_none=True, metadata=about("The table in play at which they sit."))


@blueprint.get("/nights/<night_id>/door")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(DoorLine))
def door_list(query: PagingQuery, night_id: str) -> Page[door.DoorLine]:
    """List the roster for the door, regulars first."""
    return door.door_list(current_context(), night_id, **query)


@blueprint.get("/nights/<night_id>/check-ins")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(CheckIn))
def list_attendance(query: PagingQuery, night_id: str) -> Page[door.CheckIn]:
    """List who came, in order of arrival."""
    return door.list_attendance(current_context(), night_id, **query)


@blueprint.post("/nights/<night_id>/check-ins")
@blueprint.arguments(NewCheckIn)
@blueprint.response(HTTPStatus.CREATED, CheckedIn)
def check_in(body: NewCheckInBody, night_id: str) -> door.CheckedIn:
    """Check someone in, and charge the entry fee."""
    return door.check_in(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/check-ins/<player_id>/changes")
@blueprint.arguments(CheckInChange)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def change_check_in(body: CheckInChangeBody, night_id: str, player_id: str) -> doubts.WarnedAppended:
    """Change how someone's fee stands, or whether they are a guest on this night."""
    return door.change_check_in(current_context(), night_id, player_id, **body)


@blueprint.post("/nights/<night_id>/check-ins/<player_id>/undo")
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def undo_check_in(night_id: str, player_id: str) -> doubts.WarnedAppended:
    """Undo a check-in, with its fee and payment."""
    return door.undo_check_in(current_context(), night_id, player_id)


@blueprint.post("/nights/<night_id>/check-ins/<player_id>/leave")
@blueprint.response(HTTPStatus.CREATED, CheckedOut)
def check_out(night_id: str, player_id: str) -> door.CheckedOut:
    """Record that someone has left. Checking them in again brings them back."""
    return door.check_out(current_context(), night_id, player_id)


@blueprint.post("/nights/<night_id>/fees/recharge")
@blueprint.arguments(Recharge)
@blueprint.response(HTTPStatus.CREATED, Appended)
def recharge_fees(body: RechargeBody, night_id: str) -> replies.Appended:
    """Charge the night's entry fee to everyone who was charged another amount."""
    return charging.recharge_fees(current_context(), night_id, **body)
