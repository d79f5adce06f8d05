"""Routes of a duplicate night's movement, and of its tables' results."""

from dataclasses import replace
from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.duplicate.evening import BOARD_STATES
from events.duplicate.travellers import MOST_BOARDS
from events.games.bridge.calls import SEATS
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Flag,
    Reply,
    WarnedAppended,
    about,
    figure,
    many,
    maybe_figure,
    maybe_text,
    one_of,
    whole,
)
from service.usecases import doubts, replies
from service.usecases.access import table_passes
from service.usecases.callers import DIRECTOR
from service.usecases.duplicate import evening_views, evenings, keying, mending, slips, table_results

blueprint = Blueprint("evenings", "A duplicate night's movement, and results from its tables.")
MOVEMENT = "/nights/<night_id>/duplicate/movement"
TABLE = "/nights/<night_id>/duplicate/tables/<int:table_number>"


class MovementChoice(Schema):
    pairs = whole(1, required=True)
    boards = whole(1, required=True)
    offer = fields.String(metadata=about("The key of an offer. Left out, the best is taken."))
    stationary = whole(metadata=about("How many pairs cannot move."))
    shows_scores = Flag(metadata=about("A table sees a board's earlier scores once it has confirmed its own."))


class MovementChoiceBody(TypedDict):
    pairs: int
    boards: int
    offer: NotRequired[str]
    stationary: NotRequired[int]
    shows_scores: NotRequired[bool]


class MovementChange(Schema):
    last_round = whole(1)
    shows_scores = Flag()


class MovementChangeBody(TypedDict, total=False):
    last_round: int
    shows_scores: bool


class PairAbsence(Schema):
    pair = fields.String(required=True)
    rounds = fields.List(whole(1), required=True, metadata=about("Every round that the pair misses."))


class PairAbsenceBody(TypedDict):
    pair: str
    rounds: list[int]


class LatePair(Schema):
    from_round = whole(1, required=True)


class LatePairBody(TypedDict):
    from_round: int


class LatePairAdded(Appended):
    pair = fields.String(required=True)
    displaced = fields.List(fields.String(), metadata=about("The pairs that now sit out a round."))


class MeetingNamed(Schema):
    round_number = whole(1, required=True, data_key="round")
    table = whole(1, required=True)
    reason = fields.String(required=True)


class MeetingNamedBody(TypedDict):
    round_number: int
    table: int
    reason: str


class MeetingMend(MeetingNamed):
    first_board = whole(1, metadata=about("Of the set that was really played."))
    turned = Flag(metadata=about("The pairs sat the wrong way round."))


class MeetingMendBody(MeetingNamedBody):
    first_board: NotRequired[int]
    turned: NotRequired[bool]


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


class BoardAtTable(Schema):
    board = whole(1, MOST_BOARDS, required=True)
    pairs = fields.List(fields.String(), required=True, validate=validate.Length(equal=2))


class BoardAtTableBody(TypedDict):
    board: int
    pairs: list[str]


class BoardPlayed(BoardAtTable):
    contract = fields.String(required=True)
    declarer = fields.String(validate=validate.OneOf(list(SEATS)))
    tricks = whole(0, 13)
    lead = fields.String()


class BoardEntered(BoardPlayed):
    mends = Flag(metadata=about("Replace a result that is not confirmed yet."))


class BoardEnteredBody(table_results.TableResult):
    mends: NotRequired[bool]


class MovementLine(Reply):
    board = figure()
    ns = fields.String(required=True)
    ew = fields.String(required=True)
    contract = maybe_text()
    declarer = maybe_text()
    tricks = maybe_figure()
    lead = maybe_text()
    score_ns = maybe_figure()
    percentages = fields.List(fields.Integer(), required=True, allow_none=True)
    typed = fields.String(required=True, metadata=about("As a director would key it."))


class BoardTaken(Reply):
    state = one_of(*BOARD_STATES)
    score_ns = maybe_figure("Of the result that was sent.")


class BoardConfirmed(BoardTaken):
    traveller = fields.List(fields.Nested(MovementLine), metadata=about("If the night shows earlier scores."))


class MovementBoard(Reply):
    board = figure()
    state = one_of(*BOARD_STATES)
    line = fields.Nested(MovementLine, required=True, allow_none=True)
    rival = fields.Nested(MovementLine, required=True, allow_none=True)


class MovementSeat(Reply):
    pair = fields.String(required=True)
    round = figure()
    table = figure()
    direction = one_of("NS", "EW")


class MovementSitting(Reply):
    round = figure()
    table = figure()
    ns = fields.String(required=True)
    ew = fields.String(required=True)
    off = fields.Boolean(required=True, metadata=about("A pair is away, or the round was dropped."))
    boards = many(MovementBoard)
    moves = many(MovementSeat, "Where each pair next plays.")


class MovementPlayer(Reply):
    id = fields.String(required=True)
    name = fields.String(required=True)


class MovementPair(Reply):
    pair = fields.String(required=True)
    players = many(MovementPlayer)
    away = fields.List(fields.Integer(), required=True)


class MovementRounds(Reply):
    night = fields.String(required=True)
    round = maybe_figure("The one in play.")
    last_round = figure()
    shows_scores = fields.Boolean(required=True)
    pairs = many(MovementPair)
    sittings = many(MovementSitting)


class NightMovement(MovementRounds):
    kind = fields.String(required=True)
    rounds = figure()
    tables = figure()
    boards_per_round = figure()
    copies = figure("How many of each board the club needs.")
    absent = fields.List(fields.String(), required=True)
    stationary = fields.List(fields.String(), required=True, metadata=about("The pairs that never change table."))
    strays = many(MovementLine, "Scores that the movement has no place for.")


class MovementPass(Reply):
    physical_number = figure()
    pin = fields.String(required=True)
    secret = fields.String(required=True, metadata=about("A scorer's token for that table."))


class MovementPasses(Reply):
    items = many(MovementPass)


class MovementPassesReply(TypedDict):
    items: list[table_passes.PassAhead]


@blueprint.get(MOVEMENT)
@blueprint.response(HTTPStatus.OK, NightMovement)
def show_movement(night_id: str) -> evening_views.ShownMovement:
    """Every round at every table, with what is missing, unconfirmed or contested."""
    return evening_views.show_movement(current_context(), night_id)


@blueprint.post(MOVEMENT)
@blueprint.arguments(MovementChoice)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def choose_movement(body: MovementChoiceBody, night_id: str) -> doubts.WarnedAppended:
    """Set the night's movement. Scores that are in already stay."""
    return evenings.choose_movement(current_context(), night_id, **body)


@blueprint.post(f"{MOVEMENT}/passes")
@blueprint.response(HTTPStatus.CREATED, MovementPasses)
def movement_passes(night_id: str) -> MovementPassesReply:
    """Each table's PIN and QR secret. They are made when first asked for, and serve the whole evening."""
    context = replace(current_context(), idempotency=None)
    context.caller.must_have(DIRECTOR)
    tables = evening_views.show_movement(context, night_id)["tables"]
    return {"items": table_passes.movement_passes(context, night_id, tables)}


@blueprint.post(f"{MOVEMENT}/changes")
@blueprint.arguments(MovementChange)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_movement(body: MovementChangeBody, night_id: str) -> replies.Appended:
    """Drop rounds at the end, or change whether tables see earlier scores."""
    return evenings.change_movement(current_context(), night_id, **body)


@blueprint.post(f"{MOVEMENT}/absences")
@blueprint.arguments(PairAbsence)
@blueprint.response(HTTPStatus.CREATED, Appended)
def set_absence(body: PairAbsenceBody, night_id: str) -> replies.Appended:
    """Say which rounds a pair misses."""
    return evenings.set_absence(current_context(), night_id, **body)


@blueprint.post(f"{MOVEMENT}/late-pairs")
@blueprint.arguments(LatePair)
@blueprint.response(HTTPStatus.CREATED, LatePairAdded)
def add_late_pair(body: LatePairBody, night_id: str) -> evenings.PairAdded:
    """Make room for one more pair, at a half table or in a different pair's seat each round."""
    return evenings.add_late_pair(current_context(), night_id, **body)


@blueprint.post(f"{MOVEMENT}/mends")
@blueprint.arguments(MeetingMend)
@blueprint.response(HTTPStatus.CREATED, Appended)
def mend_meeting(body: MeetingMendBody, night_id: str) -> replies.Appended:
    """Say that a table played other boards, or sat the wrong way round, for a whole round."""
    return mending.mend_meeting(current_context(), night_id, **body)


@blueprint.post(f"{MOVEMENT}/averages")
@blueprint.arguments(MeetingNamed)
@blueprint.response(HTTPStatus.CREATED, Appended)
def award_averages(body: MeetingNamedBody, night_id: str) -> replies.Appended:
    """Give average-plus for the boards that a pair could not play in a round."""
    return mending.award_averages(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/results/moves")
@blueprint.arguments(LineMove)
@blueprint.response(HTTPStatus.CREATED, Appended)
def move_line(body: LineMoveBody, night_id: str) -> replies.Appended:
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
