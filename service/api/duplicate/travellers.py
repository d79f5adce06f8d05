"""Routes for keying a board's traveller, and for checking and moving its lines."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from events.duplicate.travellers import MOST_BOARDS
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Flag,
    Reply,
    WarnedAppended,
    about,
    figure,
    many,
    one_of,
    whole,
)
from service.usecases import doubts, replies
from service.usecases.duplicate import keying, mending, slips, table_results

blueprint = Blueprint("travellers", "Keying, checking and moving the lines of duplicate travellers.")


class LineNamed(Schema):
    board = whole(1, MOST_BOARDS, required=True)
    ns = fields.String(required=True)
    ew = fields.String(required=True)


class LineNamedBody(TypedDict):
    board: int
    ns: str
    ew: str


class LineMove(LineNamed):
    reason = fields.String(required=True)
    to_board = whole(1, MOST_BOARDS)
    turned = Flag(metadata=about("The pairs sat the wrong way round."))


class LineMoveBody(LineNamedBody):
    reason: str
    to_board: NotRequired[int]
    turned: NotRequired[bool]


class TypedLine(Schema):
    ns = fields.String(required=True)
    ew = fields.String(required=True)
    result = fields.String(required=True, metadata=about("Such as 4S N +1."))


class KeyedLine(TypedLine):
    was = fields.Nested(TypedLine, metadata=about("The line that this one replaces, or with no result strikes."))


class KeyedTraveller(Schema):
    board = whole(1, MOST_BOARDS, required=True)
    lines = fields.List(fields.Nested(KeyedLine), required=True)
    reason = fields.String()


class KeyedTravellerBody(TypedDict):
    board: int
    lines: list[keying.KeyedLine]
    reason: NotRequired[str]


class LikelySlip(Reply):
    board = figure()
    ns = fields.String(required=True)
    ew = fields.String(required=True)
    rule = one_of("lead_not_held", "other_side_declared", "few_trumps", "odd_tricks")
    message = fields.String(required=True)


class LikelySlips(Reply):
    items = many(LikelySlip)


@blueprint.post("/nights/<night_id>/duplicate/results/moves")
@blueprint.arguments(LineMove)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def move_line(body: LineMoveBody, night_id: str) -> doubts.WarnedAppended:
    """Move a score to another board, or turn it round."""
    return mending.move_line(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/results/checks")
@blueprint.arguments(LineNamed)
@blueprint.response(HTTPStatus.CREATED, Appended)
def check_line(body: LineNamedBody, night_id: str) -> replies.Appended:
    """Say that a line is right as it stands."""
    return table_results.check_line(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/travellers")
@blueprint.arguments(KeyedTraveller)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def key_traveller(body: KeyedTravellerBody, night_id: str) -> doubts.WarnedAppended:
    """Add, change and strike lines of one board, written as a director keys them."""
    return keying.key_traveller(current_context(), night_id, **body)


@blueprint.get("/nights/<night_id>/duplicate/slips")
@blueprint.response(HTTPStatus.OK, LikelySlips)
def list_slips(night_id: str) -> slips.LikelySlips:
    """The lines that were probably entered wrongly."""
    return slips.list_slips(current_context(), night_id)
