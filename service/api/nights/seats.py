"""Routes that tell players where to sit."""

from http import HTTPStatus

from marshmallow import fields

from service.api.nights.nights import NamedPlayer
from service.api.routing import Blueprint, current_context
from service.api.schemas import Paging, PagingQuery, Reply, about, list_of, many, maybe_figure, maybe_text
from service.usecases.nights import seats
from service.usecases.paging import Page

blueprint = Blueprint("seats", "Where each player sits now, or next.")


class PlayerSeat(NamedPlayer):
    physical_number = maybe_figure("Null for someone who sits the round out.")
    is_next = fields.Boolean(required=True, metadata=about("It is drawn, and its table has not opened yet."))


class OwnSeat(Reply):
    night = maybe_text("The open night at which they are.")
    seat = fields.Nested(PlayerSeat, required=True, allow_none=True)
    others = many(NamedPlayer, "At the same table.")


@blueprint.get("/nights/<night_id>/seats")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(PlayerSeat))
def list_seats(query: PagingQuery, night_id: str) -> Page[seats.Seat]:
    """List a night's seats by name."""
    return seats.list_seats(current_context(), night_id, **query)


@blueprint.get("/players/<player_id>/seat")
@blueprint.response(HTTPStatus.OK, OwnSeat)
def find_own_seat(player_id: str) -> seats.OwnSeat:
    """Find a player's seat tonight."""
    return seats.find_own_seat(current_context(), player_id)
