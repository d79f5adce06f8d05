"""Routes of the door."""

from http import HTTPStatus

from marshmallow import Schema, fields, validate

from events.nights.projections import FEE_TERMS
from events.wording import Json
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Flag, Paging, Reply, about, list_of
from service.usecases.nights import door

blueprint = Blueprint("door", "Who comes to a night, and who leaves.")


class NewCheckIn(Schema):
    player = fields.String()
    name = fields.String(metadata=about("Instead of `player`: adds a guest to the roster."))
    fee = fields.String(validate=validate.OneOf(FEE_TERMS), metadata=about("Needed on a night with an entry fee."))


class CheckInChange(Schema):
    fee = fields.String(validate=validate.OneOf(FEE_TERMS))
    guest = Flag(metadata=about("Whether they count as a guest on this night."))


class CheckedIn(Appended):
    player = fields.String(required=True)


class CheckedOut(Appended):
    table = fields.String(required=True, allow_none=True, metadata=about("A table in play that they belong to."))


class _AtTheDoor(Reply):
    player = fields.String(required=True)
    name = fields.String(required=True)
    guest = fields.Boolean(required=True)
    presence = fields.String(required=True, validate=validate.OneOf(("absent", "present", "left")))
    fee = fields.String(required=True, allow_none=True, metadata=about("As it was taken at the door."))


class DoorLine(_AtTheDoor):
    recent_nights = fields.Integer(required=True, metadata=about("How many of the ten nights before they came to."))


class CheckIn(_AtTheDoor):
    arrived = fields.String(required=True, metadata=about("A time in the club's zone."))
    left = fields.String(required=True, allow_none=True)
    table = fields.String(required=True, allow_none=True, metadata=about("The table in play at which they sit."))


@blueprint.get("/nights/<night_id>/door")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(DoorLine))
def door_list(query: Json, night_id: str) -> Json:
    """List the roster for the door, regulars first."""
    return door.door_list(current_context(), night_id, **query)


@blueprint.get("/nights/<night_id>/check-ins")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(CheckIn))
def list_attendance(query: Json, night_id: str) -> Json:
    """List who came, in order of arrival."""
    return door.list_attendance(current_context(), night_id, **query)


@blueprint.post("/nights/<night_id>/check-ins")
@blueprint.arguments(NewCheckIn)
@blueprint.response(HTTPStatus.CREATED, CheckedIn)
def check_in(body: Json, night_id: str) -> Json:
    """Check someone in, and charge the entry fee."""
    return door.check_in(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/check-ins/<player_id>/changes")
@blueprint.arguments(CheckInChange)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_check_in(body: Json, night_id: str, player_id: str) -> Json:
    """Change how someone's fee stands, or whether they are a guest on this night."""
    return door.change_check_in(current_context(), night_id, player_id, **body)


@blueprint.post("/nights/<night_id>/check-ins/<player_id>/undo")
@blueprint.response(HTTPStatus.CREATED, Appended)
def undo_check_in(night_id: str, player_id: str) -> Json:
    """Undo a check-in, with its fee and payment."""
    return door.undo_check_in(current_context(), night_id, player_id)


@blueprint.post("/nights/<night_id>/check-ins/<player_id>/leave")
@blueprint.response(HTTPStatus.CREATED, CheckedOut)
def check_out(night_id: str, player_id: str) -> Json:
    """Record that someone has left. Checking them in again brings them back."""
    return door.check_out(current_context(), night_id, player_id)
