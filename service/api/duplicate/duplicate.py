"""Routes of duplicate nights."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.duplicate.adjustments import IMPS, LARGEST_PENALTY, PERCENT
from events.duplicate.formula import NEWEST_VERSION, ROUNDINGS, TIES
from events.duplicate.methods import METHOD_NAMES
from events.duplicate.travellers import LARGEST_SCORE, MOST_BOARDS
from events.games.bridge.calls import SEATS
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Flag, Reply, WarnedAppended, about, warnings, whole
from service.usecases import doubts, replies
from service.usecases.duplicate import adjusting, scoring, showing
from service.usecases.duplicate.replies import LineScored, NightRanking, Posted

blueprint = Blueprint("duplicate", "Duplicate bridge: boards, pairs and rankings.")


class DuplicateMethod(Schema):
    method = fields.String(required=True, validate=validate.OneOf(METHOD_NAMES))
    field_count = whole(1, 2, data_key="fields", metadata=about("2 ranks North-South and East-West apart."))
    version = whole(1, NEWEST_VERSION, metadata=about("Left out, the night keeps its own."))
    convention = fields.String(metadata=about("One of the method's, such as neuberg or lower-top."))
    rounding = fields.String(validate=validate.OneOf(list(ROUNDINGS)), metadata=about("Of each award."))
    ties = fields.String(validate=validate.OneOf(list(TIES)), metadata=about("How equal two pairs' scores must be."))


class DuplicateMethodBody(scoring.FormulaChoices):
    method: str
    field_count: NotRequired[int]


class DuplicatePartners(Schema):
    pair = fields.String(required=True, metadata=about("A number such as 7, B7 or 7 NS."))
    players = fields.List(fields.String(), required=True, validate=validate.Length(max=2))


class DuplicatePartnersBody(TypedDict):
    pair: str
    players: list[str]


class DuplicateOutcome(Schema):
    weight = whole(1, 99, required=True, metadata=about("In per cent. The weights add up to 100."))
    contract = fields.String()
    declarer = fields.String(validate=validate.OneOf(list(SEATS)))
    tricks = whole(0, 13)
    score_ns = whole(-LARGEST_SCORE, LARGEST_SCORE)


class DuplicateLine(Schema):
    board = whole(1, MOST_BOARDS, required=True)
    ns = fields.String(required=True)
    ew = fields.String(required=True)
    contract = fields.String()
    declarer = fields.String(validate=validate.OneOf(list(SEATS)))
    tricks = whole(0, 13)
    lead = fields.String(metadata=about("The opening lead."))
    score_ns = whole(-LARGEST_SCORE, LARGEST_SCORE)
    score_ew = whole(-LARGEST_SCORE, LARGEST_SCORE, metadata=about("Only for a split score."))
    percentages = fields.List(whole(0, 100), validate=validate.Length(equal=2), metadata=about("N-S, then E-W."))
    weighted = fields.List(fields.Nested(DuplicateOutcome), metadata=about("The outcomes of a weighted score."))
    not_played = Flag(metadata=about("The board counts for neither pair."))
    reason = fields.String(metadata=about("Needed to replace or strike a line."))


class DuplicateLineBody(scoring.BoardResult):
    board: int
    ns: str
    ew: str
    reason: NotRequired[str]


class DuplicateRelease(Schema):
    boards = fields.List(whole(1, MOST_BOARDS), required=True, validate=validate.Length(1, MOST_BOARDS))


class DuplicateReleaseBody(TypedDict):
    boards: list[int]


class DuplicateFouling(Schema):
    board = whole(1, MOST_BOARDS, required=True)
    groups = fields.List(
        fields.List(fields.String()), required=True, metadata=about("The pairs that played each altered form.")
    )
    reason = fields.String(required=True)


class DuplicateFoulingBody(TypedDict):
    board: int
    groups: list[list[str]]
    reason: str


class NewDuplicatePenalty(Schema):
    pair = fields.String(required=True)
    amount = whole(1, LARGEST_PENALTY, required=True, metadata=about("Per cent of a top, or else IMPs."))
    reason = fields.String(required=True)


class NewDuplicatePenaltyBody(TypedDict):
    pair: str
    amount: int
    reason: str


class DuplicatePenaltyWithdrawal(Schema):
    penalty = whole(required=True)
    reason = fields.String(required=True)


class DuplicatePenaltyWithdrawalBody(TypedDict):
    penalty: int
    reason: str


class DuplicateMinimum(Schema):
    share = whole(0, 100, required=True, metadata=about("Per cent of the most boards that any pair played."))


class DuplicateMinimumBody(TypedDict):
    share: int


class DuplicateScored(WarnedAppended):
    score_ns = fields.Integer(required=True, allow_none=True)


class DuplicatePosted(Reply):
    results = fields.List(fields.String(), required=True, metadata=about("The entered results of each field."))
    warnings = warnings()


class DuplicateWeighted(Reply):
    weight = fields.Integer(required=True)
    score_ns = fields.Integer(required=True)


class DuplicatePenalty(Reply):
    id = fields.Integer(required=True)
    pair = fields.String(required=True)
    amount = fields.Integer(required=True)
    unit = fields.String(required=True, validate=validate.OneOf([PERCENT, IMPS]))
    reason = fields.String(required=True, allow_none=True)


class DuplicateAwardedLine(Reply):
    board = fields.Integer(required=True)
    ns = fields.String(required=True)
    ew = fields.String(required=True)
    contract = fields.String(required=True, allow_none=True)
    declarer = fields.String(required=True, allow_none=True)
    tricks = fields.Integer(required=True, allow_none=True)
    score_ns = fields.Integer(required=True, allow_none=True)
    percentages = fields.List(fields.Integer(), required=True, allow_none=True)
    score_ew = fields.Integer(required=True, allow_none=True)
    lead = fields.String(required=True, allow_none=True)
    weighted = fields.List(fields.Nested(DuplicateWeighted), required=True, allow_none=True)
    not_played = fields.Boolean(required=True)
    repeated = fields.Boolean(required=True, metadata=about("Cancelled, as one of its pairs had played the board."))
    group = fields.Integer(required=True, metadata=about("Above 0 for an altered form of a fouled board."))
    award_ns = fields.Float(required=True)
    award_ew = fields.Float(required=True)


class DuplicateResult(DuplicateAwardedLine):
    table = fields.String(required=True, allow_none=True)


class DuplicateBoard(Reply):
    board = fields.Integer(required=True)
    dealer = fields.String(required=True)
    vulnerable = fields.String(required=True)
    prepared = fields.Boolean(required=True)
    released = fields.Boolean(required=True)
    hands = fields.Dict(keys=fields.String(), values=fields.List(fields.String()), required=True, allow_none=True)
    results = fields.List(fields.Nested(DuplicateResult), required=True)
    fouled = fields.List(fields.List(fields.String()), required=True)


class DuplicateStanding(Reply):
    pair = fields.String(required=True)
    field = fields.String(required=True, allow_none=True)
    place = fields.Integer(required=True)
    is_ranked = fields.Boolean(required=True, metadata=about("Pairs with too few boards are not, and come last."))
    score = fields.Float(required=True, metadata=about("Whichever figure decides the place."))
    penalty = fields.Float(required=True, metadata=about("In matchpoints or IMPs. It is not taken off `total`."))
    total = fields.Float(required=True)
    percentage = fields.Float(required=True, allow_none=True)
    factored = fields.Float(required=True, allow_none=True, metadata=about("IMPs, scaled to the most boards played."))
    boards = fields.Integer(required=True)
    players = fields.List(fields.String(), required=True)
    names = fields.List(fields.String(), required=True)


class DuplicateRanking(Reply):
    night = fields.String(required=True)
    method = fields.String(required=True)
    version = fields.Integer(required=True)
    convention = fields.String(required=True)
    rounding = fields.String(required=True)
    ties = fields.String(required=True)
    explanation = fields.List(fields.String(), required=True, metadata=about("The same in plain sentences."))
    field_count = fields.Integer(required=True, data_key="fields")
    posted = fields.String(required=True, validate=validate.OneOf(["no", "current", "outdated"]))
    pairs = fields.List(fields.Nested(DuplicateStanding), required=True)
    boards = fields.List(fields.Nested(DuplicateBoard), required=True)
    penalties = fields.List(fields.Nested(DuplicatePenalty), required=True)
    minimum_share = fields.Integer(required=True)
    held_back = fields.List(
        fields.Integer(),
        required=True,
        metadata=about("Boards left out, which the caller has still to play."),
    )


@blueprint.get("/nights/<night_id>/duplicate")
@blueprint.response(HTTPStatus.OK, DuplicateRanking)
def show_duplicate(night_id: str) -> NightRanking:
    """The night's ranking of pairs, and every board with its results."""
    return showing.show_duplicate(current_context(), night_id)


@blueprint.post("/nights/<night_id>/duplicate")
@blueprint.arguments(DuplicateMethod)
@blueprint.response(HTTPStatus.CREATED, Appended)
def set_method(body: DuplicateMethodBody, night_id: str) -> replies.Appended:
    """Pin how the night is ranked."""
    return scoring.set_method(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/pairs")
@blueprint.arguments(DuplicatePartners)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def name_pair(body: DuplicatePartnersBody, night_id: str) -> doubts.WarnedAppended:
    """Say who a pair is."""
    return scoring.name_pair(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/results")
@blueprint.arguments(DuplicateLine)
@blueprint.response(HTTPStatus.CREATED, DuplicateScored)
def score_board(body: DuplicateLineBody, night_id: str) -> LineScored:
    """Write, replace or strike one line of a board's traveller."""
    return scoring.score_board(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/fouled-boards")
@blueprint.arguments(DuplicateFouling)
@blueprint.response(HTTPStatus.CREATED, Appended)
def foul_board(body: DuplicateFoulingBody, night_id: str) -> replies.Appended:
    """Have a fouled board scored in groups. With no groups, it is whole again."""
    return adjusting.foul_board(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/penalties")
@blueprint.arguments(NewDuplicatePenalty)
@blueprint.response(HTTPStatus.CREATED, Appended)
def give_penalty(body: NewDuplicatePenaltyBody, night_id: str) -> replies.Appended:
    """Penalise a pair. The reply's position is the penalty's id."""
    return adjusting.give_penalty(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/penalty-withdrawals")
@blueprint.arguments(DuplicatePenaltyWithdrawal)
@blueprint.response(HTTPStatus.CREATED, Appended)
def withdraw_penalty(body: DuplicatePenaltyWithdrawalBody, night_id: str) -> replies.Appended:
    """Withdraw a penalty."""
    return adjusting.withdraw_penalty(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/minimum")
@blueprint.arguments(DuplicateMinimum)
@blueprint.response(HTTPStatus.CREATED, Appended)
def set_minimum(body: DuplicateMinimumBody, night_id: str) -> replies.Appended:
    """Set the share of boards that a pair needs to be ranked."""
    return adjusting.set_minimum(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/releases")
@blueprint.arguments(DuplicateRelease)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def release_boards(body: DuplicateReleaseBody, night_id: str) -> doubts.WarnedAppended:
    """Say that these boards have been played everywhere, so that their cards may be shown."""
    return scoring.release_boards(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/postings")
@blueprint.response(HTTPStatus.CREATED, DuplicatePosted)
def post_ranking(night_id: str) -> Posted:
    """Release the scored boards, and count the ranking even if it would not count by itself."""
    return scoring.post_ranking(current_context(), night_id)
