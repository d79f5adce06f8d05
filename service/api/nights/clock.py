"""Routes of the round clock."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from events.nights.clock import MOST_MINUTES
from events.nights.physical_tables import MOST_REUSED
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Reply, WarnedAppended, about, figure, many, one_of, whole
from service.usecases import doubts, replies
from service.usecases.nights import clock

blueprint = Blueprint("clock", "A night's round clock.")


class ClockStart(Schema):
    minutes = whole(1, MOST_MINUTES, required=True)
    warning_minutes = whole(0, MOST_MINUTES, metadata=about("Left out, five, or half of a short round."))


class ClockStartBody(TypedDict):
    minutes: int
    warning_minutes: NotRequired[int]


class MoreTime(Schema):
    minutes = whole(-MOST_MINUTES, MOST_MINUTES, required=True, metadata=about("Negative to take away."))
    physical_number = whole(1, MOST_REUSED, metadata=about("Left out, the whole round."))


class MoreTimeBody(TypedDict):
    minutes: int
    physical_number: NotRequired[int]


class ExtraTime(Reply):
    physical_number = figure()
    seconds = figure()


class RoundClock(Reply):
    state = one_of(*clock.STATES)
    left_ms = figure("As the reply was made. It is negative once the time is up.")
    was_started = fields.Boolean(required=True, metadata=about("At any time tonight."))
    minutes = figure("Of the latest start, or else the usual.")
    warning_minutes = figure()
    extra = many(ExtraTime)
    waiting_for = fields.List(fields.Integer(), required=True, metadata=about("The physical tables still in play."))


@blueprint.get("/nights/<night_id>/clock")
@blueprint.response(HTTPStatus.OK, RoundClock)
def show_clock(night_id: str) -> clock.ShownClock:
    """Read the round clock."""
    return clock.show_clock(current_context(), night_id)


@blueprint.post("/nights/<night_id>/clock/start")
@blueprint.arguments(ClockStart)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def start_clock(body: ClockStartBody, night_id: str) -> doubts.WarnedAppended:
    """Start the clock, in place of any earlier one."""
    return clock.start_clock(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/clock/pause")
@blueprint.response(HTTPStatus.CREATED, Appended)
def pause_clock(night_id: str) -> replies.Appended:
    """Pause the clock."""
    return clock.pause_clock(current_context(), night_id)


@blueprint.post("/nights/<night_id>/clock/resume")
@blueprint.response(HTTPStatus.CREATED, Appended)
def resume_clock(night_id: str) -> replies.Appended:
    """Let a paused clock run on."""
    return clock.resume_clock(current_context(), night_id)


@blueprint.post("/nights/<night_id>/clock/extra-time")
@blueprint.arguments(MoreTime)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def add_time(body: MoreTimeBody, night_id: str) -> doubts.WarnedAppended:
    """Add time for one table, or for the round. Once the time is up, it counts from now."""
    return clock.add_time(current_context(), night_id, **body)


@blueprint.post("/nights/<night_id>/clock/last-hand")
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def call_time(night_id: str) -> doubts.WarnedAppended:
    """End the round's time now, so that the tables finish their hands."""
    return clock.call_time(current_context(), night_id)


@blueprint.post("/nights/<night_id>/clock/stop")
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def stop_clock(night_id: str) -> doubts.WarnedAppended:
    """Put the clock away."""
    return clock.stop_clock(current_context(), night_id)
