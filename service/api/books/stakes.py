"""Routes of a table that plays for money."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Created, Reply, about, counted, figure, many, maybe_figure, maybe_text
from service.usecases import replies
from service.usecases.books import stakes

blueprint = Blueprint("stakes", "Playing for money.")


class Settling(Schema):
    way = fields.String(required=True, validate=validate.OneOf(stakes.WAYS))
    expected_version = counted(metadata=about("Refuse with 409 unless the table is at this version."))


class SettlingBody(TypedDict):
    way: str
    expected_version: NotRequired[int]


class Winnings(Created):
    name = fields.String(required=True)
    won = figure("In minor units; negative for a loss.")
    received = figure("From the other players, hand to hand.")
    on_account = figure()


class DuePayment(Reply):
    payer = fields.String(required=True)
    payee = fields.String(required=True)
    amount = figure()


class TableStakes(Reply):
    table = fields.String(required=True)
    game = fields.String(required=True)
    number = figure()
    version = figure()
    cash = maybe_figure()
    per_points = maybe_figure()
    is_finished = fields.Boolean(required=True)
    settled = maybe_text("The way in which the table last settled up.")
    players = many(Winnings)
    payments = many(DuePayment, "The fewest that settle what is left.")
    may_settle = fields.Boolean(required=True)
    may_put_on_account = fields.Boolean(required=True)


@blueprint.get("/tables/<table_id>/stakes")
@blueprint.response(HTTPStatus.OK, TableStakes)
def show_stakes(table_id: str) -> stakes.TableStakes:
    """Show what each player has won so far. Only the table's own players and those who read the books may see it."""
    return stakes.show_stakes(current_context(), table_id)


@blueprint.post("/tables/<table_id>/stakes/settlement")
@blueprint.arguments(Settling)
@blueprint.response(HTTPStatus.CREATED, Appended)
def settle_up(body: SettlingBody, table_id: str) -> replies.Appended:
    """Record that the players have paid one another `directly`, or put what is left `on_account`."""
    return stakes.settle_up(current_context(), table_id, **body)


@blueprint.post("/tables/<table_id>/stakes/undo")
@blueprint.response(HTTPStatus.CREATED, Appended)
def undo_settling(table_id: str) -> replies.Appended:
    """Take back the latest settling up."""
    return stakes.undo_settling(current_context(), table_id)
