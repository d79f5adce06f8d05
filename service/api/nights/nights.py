"""Routes of nights."""

from http import HTTPStatus

from marshmallow import Schema, fields

from events.games.fields import MOST_CHIPS
from events.nights.settings import MOST_CHIP_VALUE
from events.wording import Json
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Created, Flag, Paging, Reply, about, list_of, whole
from service.usecases.nights import closing, nights

blueprint = Blueprint("nights", "Club nights.")


class NightGame(Schema):
    game = fields.String(required=True)
    options = fields.Dict(metadata=about("The game's options, apart from those that name a player."))
    chip_value = whole(0, MOST_CHIP_VALUE)


class NightSettings(Schema):
    entry_fee = whole(0, MOST_CHIPS, metadata=about("In minor units of cash."))
    buy_in_chips = whole(0, MOST_CHIPS)
    buy_in_price = whole(0, MOST_CHIPS, metadata=about("In minor units of cash."))
    games = fields.List(fields.Nested(NightGame))


class PinnedSettings(Reply, NightSettings):
    pass


class NightChange(Schema):
    date = fields.Date()
    name = fields.String(allow_none=True)
    settings = fields.Nested(NightSettings, metadata=about("Only those that differ."))


class NewNight(NightChange):
    date = fields.Date(required=True)


class NightsWanted(Paging):
    is_open = fields.Boolean(data_key="open", metadata=about("Only open nights, or with false only closed ones."))


class NightDate(Schema):
    date = fields.Date(metadata=about("Left out, the date of this evening in the club's time zone."))


class NightDraft(Reply):
    date = fields.Date(required=True)
    settings = fields.Nested(PinnedSettings, required=True)


class NightSummary(Created):
    date = fields.Date(required=True)
    name = fields.String(required=True, allow_none=True)
    open = fields.Boolean(required=True)


class NightReopened(Appended):
    time = fields.String(required=True)
    reason = fields.String(required=True, allow_none=True)


class NightDetail(NightSummary):
    settings = fields.Nested(PinnedSettings, required=True)
    opened = fields.String(required=True, metadata=about("A time in the club's zone."))
    closed = fields.String(required=True, allow_none=True)
    came = fields.Integer(required=True)
    present = fields.Integer(required=True)
    tables = fields.Integer(required=True)
    round = fields.Integer(required=True)
    unfinished = fields.Integer(required=True)
    reopenings = fields.List(fields.Nested(NightReopened), required=True)


class NamedPlayer(Created):
    name = fields.String(required=True)


class NightTable(Created):
    number = fields.Integer(required=True)
    round = fields.Integer(required=True)
    game = fields.String(required=True)
    players = fields.List(fields.Nested(NamedPlayer), required=True)
    finished = fields.Boolean(required=True)
    void = fields.Boolean(required=True)


class NightDispute(Created):
    table = fields.String(required=True)
    number = fields.Integer(required=True, metadata=about("The table's number."))
    status = fields.String(required=True)


class _BooksAtClosing(Reply):
    unsettled_counts = fields.List(fields.Integer(), required=True, metadata=about("Positions of counts that are off."))
    prizes_settled = fields.Boolean(required=True)


class NightReview(_BooksAtClosing):
    tables = fields.List(fields.Nested(NightTable), required=True, metadata=about("Those still in play."))
    disputes = fields.List(fields.Nested(NightDispute), required=True)
    unrecorded_fees = fields.List(fields.Nested(NamedPlayer), required=True)


class NightClosing(Schema):
    end_tables = Flag(metadata=about("End the tables still in play. Otherwise they stop the closing."))


class NightClosed(Appended, _BooksAtClosing):
    ended = fields.List(fields.String(), required=True, metadata=about("The tables that this closing ended."))
    disputes = fields.List(fields.String(), required=True, metadata=about("Those still open."))
    unrecorded_fees = fields.List(fields.String(), required=True, metadata=about("Players who never passed the door."))


class NightReopening(Schema):
    reason = fields.String(required=True)


@blueprint.post("/nights")
@blueprint.arguments(NewNight)
@blueprint.response(HTTPStatus.CREATED, Created)
def open_night(body: Json) -> Json:
    """Open a night, with the settings of the night before it."""
    return nights.open_night(current_context(), **body)


@blueprint.get("/nights")
@blueprint.arguments(NightsWanted, location="query")
@blueprint.response(HTTPStatus.OK, list_of(NightSummary))
def list_nights(query: Json) -> Json:
    """List the nights, latest first."""
    return nights.list_nights(current_context(), **query)


@blueprint.get("/nights/draft")
@blueprint.arguments(NightDate, location="query")
@blueprint.response(HTTPStatus.OK, NightDraft)
def draft_night(query: Json) -> Json:
    """Show the date and settings that a new night would have."""
    return nights.draft_night(current_context(), **query)


@blueprint.get("/nights/<night_id>")
@blueprint.response(HTTPStatus.OK, NightDetail)
def show_night(night_id: str) -> Json:
    """Show a night."""
    return nights.show_night(current_context(), night_id)


@blueprint.post("/nights/<night_id>/changes")
@blueprint.arguments(NightChange)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_night(body: Json, night_id: str) -> Json:
    """Change an open night's date, name or settings."""
    return nights.change_night(current_context(), night_id, **body)


@blueprint.get("/nights/<night_id>/tables")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(NightTable))
def list_tables(query: Json, night_id: str) -> Json:
    """List a night's tables, with their numbers and rounds."""
    return nights.list_night_tables(current_context(), night_id, **query)


@blueprint.get("/nights/<night_id>/unfinished")
@blueprint.response(HTTPStatus.OK, NightReview)
def review_night(night_id: str) -> Json:
    """List what is unfinished, disputed or unrecorded."""
    return closing.review_night(current_context(), night_id)


@blueprint.post("/nights/<night_id>/close")
@blueprint.arguments(NightClosing)
@blueprint.response(HTTPStatus.CREATED, NightClosed)
def close_night(body: Json, night_id: str) -> Json:
    """Close a night. That also signs a checkpoint and takes a backup."""
    return closing.close_night(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/reopen")
@blueprint.arguments(NightReopening)
@blueprint.response(HTTPStatus.CREATED, Appended)
def reopen_night(body: Json, night_id: str) -> Json:
    """Reopen a closed night, with a reason."""
    return closing.reopen_night(current_context(), night_id, **body)
