"""Finding one's seat on a phone: in the night's list, or on one's own page."""

from hashlib import sha256

import orjson
from flask import render_template
from flask.typing import ResponseReturnValue

from service.pages.routing import Pages
from service.pages.visitor import PLAYER_PASS, STAFF_PASS, TABLE_PASS, current_context
from service.usecases.callers import PLAYER
from service.usecases.nights import seats

blueprint = Pages("seats", (STAFF_PASS, TABLE_PASS))
own_blueprint = Pages("own_seat", (PLAYER_PASS,))


@blueprint.app_template_global()
def own_seat() -> seats.OwnSeat:
    context = current_context()
    context.caller.must_have(PLAYER)
    return seats.find_own_seat(context, context.caller.player or "")


@blueprint.app_template_filter()
def seat_mark(shown: object) -> str:
    """Make a mark that changes only with the seats, so that a hall of phones is not redrawn for every entry."""
    return sha256(orjson.dumps(shown)).hexdigest()[:16]


@blueprint.get("/nights/<night_id>/seats")
def everyone(night_id: str) -> ResponseReturnValue:
    return render_template("nights/seats.html", night=night_id, seats=_seats(night_id))


@blueprint.get("/nights/<night_id>/seats/news")
def poll(night_id: str) -> ResponseReturnValue:
    return seat_mark(_seats(night_id))


@own_blueprint.get("/me/seat/news", endpoint="poll")
def poll_own() -> ResponseReturnValue:
    return seat_mark(own_seat())


def _seats(night_id: str) -> list[seats.Seat]:
    return seats.list_seats(current_context(), night_id)["items"]
