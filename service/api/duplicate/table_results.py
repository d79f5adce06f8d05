"""Routes for the tables and the pairs of a movement."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.duplicate.evening import BOARD_STATES
from events.duplicate.travellers import MOST_BOARDS
from events.games.bridge.calls import SEATS
from service.api.duplicate.round_schemas import MovementLine, MovementRounds
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Flag,
    Reply,
    about,
    maybe_figure,
    one_of,
    whole,
)
from service.usecases import replies
from service.usecases.duplicate import calls, evening_views, table_results

blueprint = Blueprint("table_results", "Results from the tables of a duplicate movement.")
TABLE = "/nights/<night_id>/duplicate/tables/<int:table_number>"


class BoardAtTable(Schema):
    board = whole(1, MOST_BOARDS, required=True)
    pairs = fields.List(fields.String(), required=True, validate=validate.Length(equal=2))


class BoardAtTableBody(TypedDict):
    board: int
    pairs: list[str]


class ContractPlayed(Schema):
    contract = fields.String(required=True)
    declarer = fields.String(validate=validate.OneOf(list(SEATS)))
    tricks = whole(0, 13)
    lead = fields.String()


class BoardPlayed(BoardAtTable, ContractPlayed):
    pass


class BoardEntered(BoardPlayed):
    replaces = fields.Nested(ContractPlayed, metadata=about("The unconfirmed result that this one corrects."))


class BoardEnteredBody(table_results.TableResult):
    replaces: NotRequired[table_results.Played]


class TableCall(Schema):
    waiting = Flag(metadata=about("False ends the call."))


class TableCallBody(TypedDict, total=False):
    waiting: bool


class BoardTaken(Reply):
    state = one_of(*BOARD_STATES)
    score_ns = maybe_figure("Of the result that was sent.")


class BoardConfirmed(BoardTaken):
    traveller = fields.List(fields.Nested(MovementLine), metadata=about("If the night shows earlier scores."))


@blueprint.get("/nights/<night_id>/duplicate/own-rounds")
@blueprint.response(HTTPStatus.OK, MovementRounds)
def show_own_rounds(night_id: str) -> evening_views.ShownRounds:
    """Where the holder of a personal link sits in each round, with their pair's results."""
    return evening_views.show_own_rounds(current_context(), night_id)


@blueprint.get(TABLE)
@blueprint.response(HTTPStatus.OK, MovementRounds)
def show_table_rounds(night_id: str, table_number: int) -> evening_views.ShownRounds:
    """A table's rounds and the state of each board. It holds no result, since others will sit there later."""
    return evening_views.show_table_rounds(current_context(), night_id, table_number)


@blueprint.post(f"{TABLE}/results")
@blueprint.arguments(BoardEntered)
@blueprint.response(HTTPStatus.CREATED, BoardTaken)
def enter_result(body: BoardEnteredBody, night_id: str, table_number: int) -> table_results.ResultTaken:
    """Enter a board's result. If another stands, this one waits beside it for the director."""
    return table_results.enter_result(current_context(), night_id, table_number, **body)


@blueprint.post(f"{TABLE}/confirmations")
@blueprint.arguments(BoardPlayed)
@blueprint.response(HTTPStatus.CREATED, BoardConfirmed)
def confirm_result(body: table_results.TableResult, night_id: str, table_number: int) -> evening_views.ResultConfirmed:
    """Confirm a board's result by stating it."""
    return evening_views.confirm_and_compare(current_context(), night_id, table_number, **body)


@blueprint.post(f"{TABLE}/take-backs")
@blueprint.arguments(BoardAtTable)
@blueprint.response(HTTPStatus.CREATED, Appended)
def take_back_result(body: BoardAtTableBody, night_id: str, table_number: int) -> replies.Appended:
    """Strike a result that is not confirmed yet."""
    return table_results.take_back_result(current_context(), night_id, table_number, **body)


@blueprint.post(f"{TABLE}/calls")
@blueprint.arguments(TableCall)
@blueprint.response(HTTPStatus.CREATED, Appended)
def call_to_movement_table(body: TableCallBody, night_id: str, table_number: int) -> replies.Appended:
    """Call the director to a table, or end the call."""
    return calls.call_director(current_context(), night_id, table_number, **body)
