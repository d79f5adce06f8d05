"""Routes of a duplicate night's movement: choosing it, changing it and mending its rounds."""

from dataclasses import replace
from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from service.api.duplicate.round_schemas import MovementLine, MovementRounds
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Flag,
    Reply,
    WarnedAppended,
    about,
    figure,
    many,
    whole,
)
from service.usecases import doubts, replies
from service.usecases.access import table_passes
from service.usecases.callers import DIRECTOR
from service.usecases.duplicate import evening_views, evenings, mending

blueprint = Blueprint("evenings", "A duplicate night's movement.")
MOVEMENT = "/nights/<night_id>/duplicate/movement"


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
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def mend_meeting(body: MeetingMendBody, night_id: str) -> doubts.WarnedAppended:
    """Say that a table played other boards, or sat the wrong way round, for a whole round."""
    return mending.mend_meeting(current_context(), night_id, **body)


@blueprint.post(f"{MOVEMENT}/averages")
@blueprint.arguments(MeetingNamed)
@blueprint.response(HTTPStatus.CREATED, Appended)
def award_averages(body: MeetingNamedBody, night_id: str) -> replies.Appended:
    """Give average-plus for the boards that a pair could not play in a round."""
    return mending.award_averages(current_context(), night_id, **body)
