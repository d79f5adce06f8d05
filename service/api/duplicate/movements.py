"""The route that offers movements."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from events.duplicate.movements.movement import FEWEST_PAIRS, KINDS, MOST_PAIRS
from events.duplicate.movements.offers import FEWEST_BOARDS, MOST_BOARDS
from service.api.routing import Blueprint, current_context
from service.api.schemas import Reply, about, counted, figure, many, one_of
from service.usecases.duplicate import movement_offers

blueprint = Blueprint("movements", "Movements for duplicate pairs.")


class MovementWanted(Schema):
    pairs = counted(FEWEST_PAIRS, MOST_PAIRS, required=True, metadata=about("An odd number makes a half table."))
    boards = counted(FEWEST_BOARDS, MOST_BOARDS, required=True, metadata=about("About how many a pair should play."))
    stationary = counted(0, MOST_PAIRS, load_default=0, metadata=about("How many pairs cannot move."))


class MovementWantedQuery(TypedDict):
    pairs: int
    boards: int
    stationary: int


class OfferedMeeting(Reply):
    table = figure()
    ns = figure()
    ew = figure()
    set = figure("Set 1 has the first `boards_per_round` boards, and so on.")


class OfferedMovement(Reply):
    key = fields.String(required=True, metadata=about("Names this offer when a night's movement is set."))
    kind = one_of(*KINDS)
    title = fields.String(required=True)
    notes = fields.List(fields.String(), required=True)
    fairness = fields.Float(required=True, metadata=about("The quality factor Qf, up to 100."))
    winners = figure("2 ranks North-South and East-West apart.")
    copies = figure("How many of each board are needed.")
    boards_per_round = figure()
    stationary_pairs = fields.List(fields.Integer(), required=True)
    rounds = fields.List(
        fields.List(fields.Nested(OfferedMeeting)), required=True, metadata=about("A sit-out has no row.")
    )


class OfferedMovements(Reply):
    offers = many(OfferedMovement, "Best first. There is none if too many pairs cannot move.")


@blueprint.get("/movements")
@blueprint.arguments(MovementWanted, location="query")
@blueprint.response(HTTPStatus.OK, OfferedMovements)
def list_offers(query: MovementWantedQuery) -> movement_offers.OfferedMovements:
    """The few movements that fit a number of pairs and the boards wanted."""
    return movement_offers.list_offers(current_context(), **query)
