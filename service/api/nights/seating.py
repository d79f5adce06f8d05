"""Routes of seating."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields, validate

from events.nights.drawing import METHODS
from service.api.nights.nights import NamedPlayer
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Created,
    Flag,
    Paging,
    PagingQuery,
    Reply,
    about,
    list_of,
    maybe_figure,
    maybe_text,
    warnings,
    whole,
)
from service.usecases import replies
from service.usecases.nights import seating
from service.usecases.paging import Page

blueprint = Blueprint("seating", "Table sizes, the draw, and opening a round.")

_BOUNDED = validate.Length(max=seating.MOST_PEOPLE)


class SeatingWish(Schema):
    games = fields.List(fields.String(), validate=_BOUNDED, metadata=about("Left out, the night's games."))
    players = fields.List(
        fields.String(), validate=_BOUNDED, metadata=about("Left out, all who are here and not at a table in play.")
    )


class SeatingWishQuery(TypedDict, total=False):
    games: list[str]
    players: list[str]


class TableSize(Schema):
    game = fields.String(required=True)
    people = whole(1, seating.MOST_PEOPLE, required=True, metadata=about("With the caller, if the game has one."))


class NewSeating(SeatingWish):
    method = fields.String(
        validate=validate.OneOf(METHODS), metadata=about("Left out, `draw` for the first round and then `mix`.")
    )
    tables = fields.List(fields.Nested(TableSize), validate=_BOUNDED, metadata=about("Left out, the best proposal."))
    competition = fields.String(
        metadata=about("Or a season: its standings and past meetings count. With a plan, this draws its next round.")
    )
    rematches = Flag(metadata=about("With `standing`: false keeps apart those who have met."))


class NewSeatingBody(SeatingWishQuery, total=False):
    method: str
    tables: list[seating.TableSize]
    competition: str
    rematches: bool


class CreatedSeating(Created):
    warnings = warnings()


class SeatingProposal(Reply):
    tables = fields.List(fields.Nested(TableSize), required=True)
    sitting_out = fields.Integer(required=True)


class SeatingProposals(Reply):
    players = fields.List(fields.Nested(NamedPlayer), required=True)
    sizes = fields.Dict(keys=fields.String(), values=fields.List(fields.Integer()), required=True)
    proposals = fields.List(fields.Nested(SeatingProposal), required=True)


class DrawnTable(Reply):
    game = fields.String(required=True)
    players = fields.List(fields.Nested(NamedPlayer), required=True, metadata=about("Clockwise."))
    offices = fields.List(fields.String(), required=True, metadata=about("Filled by the last of `players`."))
    repeats = fields.Integer(
        required=True, metadata=about("Earlier meetings among those at this table, tonight or in the competition.")
    )
    table = fields.String(required=True, allow_none=True, metadata=about("Its id, once it is open."))
    number = fields.Integer(required=True, allow_none=True)
    physical_number = fields.Integer(required=True, metadata=about("Until it opens, the one that it would get."))


class DrawnSeating(Created):
    night = fields.String(required=True)
    method = fields.String(required=True)
    seed = fields.String(required=True)
    drawn = fields.String(required=True, metadata=about("A time in the club's zone."))
    changes = fields.Integer(required=True, metadata=about("Swaps and moves since the draw."))
    opened = fields.Boolean(required=True)
    competition = maybe_text()
    round = maybe_figure("Of that competition's plan.")
    tables = fields.List(fields.Nested(DrawnTable), required=True)
    sitting_out = fields.List(fields.Nested(NamedPlayer), required=True)


class SeatSwap(Schema):
    players = fields.List(fields.String(), required=True, validate=validate.Length(equal=2))


class SeatSwapBody(TypedDict):
    players: list[str]


class SeatMove(Schema):
    player = fields.String(required=True)
    to = whole(1, required=True, allow_none=True, metadata=about("A table of this seating, from 1; null to sit out."))


class SeatMoveBody(TypedDict):
    player: str
    to: int | None


class OpenedRound(Appended):
    round = fields.Integer(required=True)
    tables = fields.List(fields.String(), required=True)


@blueprint.get("/nights/<night_id>/table-sizes")
@blueprint.arguments(SeatingWish, location="query")
@blueprint.response(HTTPStatus.OK, SeatingProposals)
def propose_tables(query: SeatingWishQuery, night_id: str) -> seating.SizeProposals:
    """Propose legal table sizes, best first."""
    return seating.propose_tables(current_context(), night_id, **query)


@blueprint.post("/nights/<night_id>/seatings")
@blueprint.arguments(NewSeating)
@blueprint.response(HTTPStatus.CREATED, CreatedSeating)
def draw_seating(body: NewSeatingBody, night_id: str) -> seating.DrawnSeating:
    """Draw seats. No table opens yet."""
    return seating.draw_seating(current_context(), night_id, **body)


@blueprint.get("/nights/<night_id>/seatings")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(DrawnSeating))
def list_seatings(query: PagingQuery, night_id: str) -> Page[seating.ShownSeating]:
    """List every draw of a night, used or not."""
    return seating.list_seatings(current_context(), night_id, **query)


@blueprint.get("/seatings/<seating_id>")
@blueprint.response(HTTPStatus.OK, DrawnSeating)
def show_seating(seating_id: str) -> seating.ShownSeating:
    """Show a seating."""
    return seating.show_seating(current_context(), seating_id)


@blueprint.post("/seatings/<seating_id>/swaps")
@blueprint.arguments(SeatSwap)
@blueprint.response(HTTPStatus.CREATED, Appended)
def swap_seats(body: SeatSwapBody, seating_id: str) -> replies.Appended:
    """Let two people change places."""
    return seating.swap_seats(current_context(), seating_id, **body)


@blueprint.post("/seatings/<seating_id>/moves")
@blueprint.arguments(SeatMove)
@blueprint.response(HTTPStatus.CREATED, Appended)
def move_player(body: SeatMoveBody, seating_id: str) -> replies.Appended:
    """Move someone to another table, or out of the round."""
    return seating.move_player(current_context(), seating_id, **body)


@blueprint.post("/seatings/<seating_id>/open")
@blueprint.response(HTTPStatus.CREATED, OpenedRound)
def open_seating(seating_id: str) -> seating.OpenedRound:
    """Open all the tables of a seating."""
    return seating.open_seating(current_context(), seating_id)
