"""Routes of the club's own settings."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import Reply, WarnedAppended, about, whole
from service.usecases import doubts
from service.usecases.club import settings

blueprint = Blueprint("settings", "The club's title, time zone and currency.")


class ClubSettingsChange(Schema):
    title = fields.String(metadata=about("The club's name for people, in any alphabet."))
    time_zone = fields.String(metadata=about("An IANA name, such as Europe/Paris."))
    currency = fields.String(metadata=about("An ISO 4217 code, such as EUR."))
    minor_digits = whole(0, settings.MOST_MINOR_DIGITS, metadata=about("Left out, the currency's usual number."))


class ClubSettingsChangeBody(TypedDict, total=False):
    title: str
    time_zone: str
    currency: str
    minor_digits: int


class ClubSettings(Reply):
    title = fields.String(required=True)
    time_zone = fields.String(required=True, allow_none=True, metadata=about("Null follows the server's clock."))
    currency = fields.String(required=True, allow_none=True)
    minor_digits = fields.Integer(required=True)
    today = fields.Date(required=True)
    tonight = fields.Date(required=True, metadata=about("Yesterday's date until six in the morning."))


@blueprint.get("/settings")
@blueprint.response(HTTPStatus.OK, ClubSettings)
def show_settings() -> settings.ShownSettings:
    """Show the club's settings."""
    return settings.show_settings(current_context())


@blueprint.post("/settings")
@blueprint.arguments(ClubSettingsChange)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def change_settings(body: ClubSettingsChangeBody) -> doubts.WarnedAppended:
    """Change the club's title, time zone or currency."""
    return settings.change_settings(current_context(), **body)
