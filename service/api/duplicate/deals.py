"""Routes for a night's deals, and for what best play would bring."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.duplicate.travellers import MOST_BOARDS
from events.duplicate.turning_points import CLAIM, REVOKE, UNFINISHED
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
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
from service.usecases.duplicate import advice, dealing
from service.usecases.duplicate.solver import STATES

blueprint = Blueprint("deals", "Bridge deals and their double-dummy analysis.")


def _hands(*, allow_none: bool = False) -> fields.Dict:
    return fields.Dict(keys=fields.String(), values=fields.List(fields.String()), required=True, allow_none=allow_none)


class DealsToDiscard(Schema):
    boards = fields.List(whole(1, MOST_BOARDS), required=True, validate=validate.Length(1, dealing.MOST_DEALT))


class DealsToDiscardBody(TypedDict):
    boards: list[int]


class BoardsToDeal(DealsToDiscard):
    again = Flag(metadata=about("Replace the cards of boards that have some. Otherwise those are left alone."))


class BoardsToDealBody(DealsToDiscardBody):
    again: NotRequired[bool]


class DealsChanged(WarnedAppended):
    boards = fields.List(fields.Integer(), required=True)


class ParContract(Reply):
    contract = fields.String(required=True)
    declarer = fields.String(required=True)
    tricks = figure()


class MakeableContracts(Reply):
    tricks = fields.Dict(
        keys=fields.String(),
        values=fields.Dict(keys=fields.String(), values=fields.Integer()),
        required=True,
        metadata=about("By declarer's seat, and then by strain."),
    )
    par_ns = figure()
    par_contracts = many(ParContract)


class DealAnalysis(Reply):
    state = one_of(*STATES)
    best_play = fields.Nested(MakeableContracts, required=True, allow_none=True)


class DealtBoard(Reply):
    board = figure()
    dealer = fields.String(required=True)
    vulnerable = fields.String(required=True)
    released = fields.Boolean(required=True)
    hands = _hands(allow_none=True)
    analysis = fields.Nested(DealAnalysis, required=True, allow_none=True)


class NightDeals(Reply):
    boards = many(DealtBoard)
    in_play = figure("How many boards the night's movement has, or 0 without one.")


class NextCard(Reply):
    card = fields.String(required=True)
    loses = figure("Tricks, compared with the best card.")


class BestPlay(Reply):
    ns = figure("Of the remaining tricks.")
    ew = figure()
    declarer_total = figure()
    next_cards = many(NextCard)


class AdvisedPoint(Reply):
    kind = one_of(CLAIM, REVOKE, UNFINISHED)
    trick = figure()
    contract = fields.String(required=True)
    declarer = fields.String(required=True)
    to_play = fields.String(required=True)
    on_the_table = fields.List(fields.String(), required=True)
    hands = _hands()
    revoke = maybe_text("The card that did not follow suit.")
    recorded_total = maybe_figure("Declarer's tricks as the hand was scored, before any ruling.")
    state = one_of(*STATES)
    best_play = fields.Nested(BestPlay, required=True, allow_none=True)


class DisputeAdvice(Reply):
    cards = maybe_text("`known`, `hidden` or `unknown`; null where there is no claim or revoke.")
    points = many(AdvisedPoint)


@blueprint.get("/nights/<night_id>/duplicate/deals")
@blueprint.response(HTTPStatus.OK, NightDeals)
def list_deals(night_id: str) -> dealing.NightDeals:
    """The boards that have cards, with the hands that the caller may see. Ask again while an analysis is `working`."""
    return dealing.list_deals(current_context(), night_id)


@blueprint.post("/nights/<night_id>/duplicate/deals")
@blueprint.arguments(BoardsToDeal)
@blueprint.response(HTTPStatus.CREATED, DealsChanged)
def deal_boards(body: BoardsToDealBody, night_id: str) -> dealing.BoardsChanged:
    """Deal boards from the system's random source. Their cards stay hidden until they are released."""
    return dealing.deal_boards(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/duplicate/deals/discards")
@blueprint.arguments(DealsToDiscard)
@blueprint.response(HTTPStatus.CREATED, DealsChanged)
def discard_deals(body: DealsToDiscardBody, night_id: str) -> dealing.BoardsChanged:
    """Take boards' cards off the record, because other cards were played."""
    return dealing.discard_deals(current_context(), night_id, **body)


@blueprint.get("/disputes/<dispute_id>/advice")
@blueprint.response(HTTPStatus.OK, DisputeAdvice)
def advise(dispute_id: str) -> advice.Advice:
    """What best play would bring from a disputed hand's claim or revoke. Ask again while a point is `working`."""
    return advice.advise(current_context(), dispute_id)
