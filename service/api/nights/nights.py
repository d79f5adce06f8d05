"""Routes of nights."""

import datetime
from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from events.games.fields import MOST_CHIPS
from events.tables.changes import MOST_CHIP_VALUE
from events.wording import Json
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
    list_of,
    warnings,
    whole,
)
from service.usecases import doubts, replies
from service.usecases.nights import cancelling, closing, nights
from service.usecases.paging import Page

blueprint = Blueprint("nights", "Club nights.")


class NightGame(Schema):
    game = fields.String(required=True)
    options = fields.Dict(metadata=about("The game's options, apart from those that name a player."))
    chip_value = whole(0, MOST_CHIP_VALUE)


class NightGameBody(TypedDict):
    game: str
    options: NotRequired[Json]
    chip_value: NotRequired[int]


class NightSettings(Schema):
    entry_fee = whole(0, MOST_CHIPS, metadata=about("In minor units of cash."))
    buy_in_chips = whole(0, MOST_CHIPS)
    buy_in_price = whole(0, MOST_CHIPS, metadata=about("In minor units of cash."))
    games = fields.List(fields.Nested(NightGame))


class NightSettingsBody(TypedDict, total=False):
    entry_fee: int
    buy_in_chips: int
    buy_in_price: int
    games: list[NightGameBody]


class PinnedSettings(Reply, NightSettings):
    pass


class NightChange(Schema):
    date = fields.Date()
    name = fields.String(allow_none=True)
    settings = fields.Nested(NightSettings, metadata=about("Only those that differ."))


class NightChangeBody(TypedDict, total=False):
    date: datetime.date
    name: str | None
    settings: NightSettingsBody


class NewNight(NightChange):
    date = fields.Date(required=True)
    template = fields.String(metadata=about("By default that of its weekday, if there is one."))


class NewNightBody(TypedDict):
    date: datetime.date
    name: NotRequired[str | None]
    settings: NotRequired[NightSettingsBody]
    template: NotRequired[str]


class NightsWanted(Paging):
    is_open = fields.Boolean(data_key="open", metadata=about("Only open nights, or with false only closed ones."))
    cancelled = fields.Boolean(metadata=about("With true, the cancelled nights in place of the others."))


class NightsWantedQuery(PagingQuery):
    is_open: NotRequired[bool]
    cancelled: NotRequired[bool]


class NightDate(Schema):
    date = fields.Date(metadata=about("Left out, the date of this evening in the club's time zone."))
    template = fields.String(metadata=about("By default that of its weekday, if there is one."))


class NightDateQuery(TypedDict, total=False):
    date: datetime.date
    template: str


class NightTemplate(Created):
    name = fields.String(required=True)
    weekday = fields.Integer(required=True, allow_none=True)
    settings = fields.Nested(PinnedSettings, required=True)


class NightDraft(Reply):
    date = fields.Date(required=True)
    template = fields.Nested(NightTemplate, required=True, allow_none=True)
    settings = fields.Nested(PinnedSettings, required=True)


class NightCreated(Created):
    warnings = warnings()


class PublicationState(Reply):
    version = fields.Integer(required=True, metadata=about("The one that readers get."))
    withdrawn = fields.Boolean(required=True, metadata=about("Whether every version has been withdrawn."))
    outdated = fields.Boolean(required=True, metadata=about("Whether publishing again would change anything."))


class NightCancellation(Reply):
    time = fields.String(required=True)
    reason = fields.String(required=True, allow_none=True)


class NightSummary(Created):
    date = fields.Date(required=True)
    name = fields.String(required=True, allow_none=True)
    open = fields.Boolean(required=True)
    cancelled = fields.Boolean(required=True)
    publication = fields.Nested(
        PublicationState, required=True, allow_none=True, metadata=about("Null until it is published.")
    )


class NightReopened(Appended):
    time = fields.String(required=True)
    reason = fields.String(required=True, allow_none=True)


class NightDetail(NightSummary):
    cancellation = fields.Nested(NightCancellation, required=True, allow_none=True)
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
    number = fields.Integer(required=True, metadata=about("It runs on through the night."))
    physical_number = fields.Integer(required=True, metadata=about("On its card; the same in every round."))
    round = fields.Integer(required=True, metadata=about("The night's, or a competition's if played for its plan."))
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


class BoardsLeft(Reply):
    missing = fields.Integer(required=True)
    unconfirmed = fields.Integer(required=True)
    contested = fields.Integer(required=True)


class NightReview(_BooksAtClosing):
    tables = fields.List(fields.Nested(NightTable), required=True, metadata=about("Those still in play."))
    disputes = fields.List(fields.Nested(NightDispute), required=True)
    unrecorded_fees = fields.List(fields.Nested(NamedPlayer), required=True)
    unnamed_pairs = fields.List(fields.String(), required=True, metadata=about("Pairs with scores and no players."))
    boards_left = fields.Nested(BoardsLeft, required=True, metadata=about("Of a duplicate movement."))


class NightClosing(Schema):
    end_tables = Flag(metadata=about("End the tables still in play. Otherwise they stop the closing."))


class NightClosingBody(TypedDict, total=False):
    end_tables: bool


class NightClosed(Appended, _BooksAtClosing):
    ended = fields.List(fields.String(), required=True, metadata=about("The tables that this closing ended."))
    disputes = fields.List(fields.String(), required=True, metadata=about("Those still open."))
    unrecorded_fees = fields.List(fields.String(), required=True, metadata=about("Players who never passed the door."))


class NightReopening(Schema):
    reason = fields.String(required=True)


class NightReopeningBody(TypedDict):
    reason: str


class NightCancelling(Schema):
    reason = fields.String(required=True)


class NightCancellingBody(TypedDict):
    reason: str


@blueprint.post("/nights")
@blueprint.arguments(NewNight)
@blueprint.response(HTTPStatus.CREATED, NightCreated)
def open_night(body: NewNightBody) -> nights.NightCreated:
    """Open a night, with the settings of the night before it."""
    return nights.open_night(current_context(), **body)


@blueprint.get("/nights")
@blueprint.arguments(NightsWanted, location="query")
@blueprint.response(HTTPStatus.OK, list_of(NightSummary))
def list_nights(query: NightsWantedQuery) -> Page[nights.ListedNight]:
    """List the nights, latest first."""
    return nights.list_nights(current_context(), **query, with_publications=True)


@blueprint.get("/nights/draft")
@blueprint.arguments(NightDate, location="query")
@blueprint.response(HTTPStatus.OK, NightDraft)
def draft_night(query: NightDateQuery) -> nights.NightDraft:
    """Show the date and settings that a new night would have."""
    return nights.draft_night(current_context(), **query)


@blueprint.get("/nights/<night_id>")
@blueprint.response(HTTPStatus.OK, NightDetail)
def show_night(night_id: str) -> nights.NightDetail:
    """Show a night."""
    return nights.show_night(current_context(), night_id)


@blueprint.post("/nights/<night_id>/changes")
@blueprint.arguments(NightChange)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def change_night(body: NightChangeBody, night_id: str) -> doubts.WarnedAppended:
    """Change an open night's date, name or settings."""
    return nights.change_night(current_context(), night_id, **body)


@blueprint.get("/nights/<night_id>/tables")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(NightTable))
def list_tables(query: PagingQuery, night_id: str) -> Page[nights.NightTable]:
    """List a night's tables, with their numbers and rounds."""
    return nights.list_night_tables(current_context(), night_id, **query)


@blueprint.get("/nights/<night_id>/unfinished")
@blueprint.response(HTTPStatus.OK, NightReview)
def review_night(night_id: str) -> closing.NightReview:
    """List what is unfinished, disputed or unrecorded."""
    return closing.review_night(current_context(), night_id)


@blueprint.post("/nights/<night_id>/close")
@blueprint.arguments(NightClosing)
@blueprint.response(HTTPStatus.CREATED, NightClosed)
def close_night(body: NightClosingBody, night_id: str) -> closing.ClosedNight:
    """Close a night. That also signs a checkpoint and takes a backup."""
    return closing.close_night(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/reopen")
@blueprint.arguments(NightReopening)
@blueprint.response(HTTPStatus.CREATED, Appended)
def reopen_night(body: NightReopeningBody, night_id: str) -> replies.Appended:
    """Reopen a closed night, with a reason."""
    return closing.reopen_night(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/cancel")
@blueprint.arguments(NightCancelling)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def cancel_night(body: NightCancellingBody, night_id: str) -> doubts.WarnedAppended:
    """Cancel a night that was opened by mistake."""
    return cancelling.cancel_night(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/restore")
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def restore_night(night_id: str) -> doubts.WarnedAppended:
    """Bring a cancelled night back."""
    return cancelling.restore_night(current_context(), night_id)
