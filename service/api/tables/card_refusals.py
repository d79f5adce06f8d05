"""Routes for the cards that tables' phones were refused."""

from http import HTTPStatus

from marshmallow import fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Paging, PagingQuery, Reply, about, list_of
from service.usecases import replies
from service.usecases.paging import Page
from service.usecases.tables import card_refusals

blueprint = Blueprint("card_refusals", "Cards that did not fit a table's hidden hands.")


class RefusedCards(Reply):
    table = fields.String(required=True)
    number = fields.Integer(required=True)
    physical_number = fields.Integer(required=True)
    count = fields.Integer(required=True, metadata=about("In all the table's rounds."))
    needs_director = fields.Boolean(required=True, metadata=about("Its phones can enter no more cards in this round."))


@blueprint.get("/nights/<night_id>/card-refusals")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(RefusedCards))
def list_refused_cards(query: PagingQuery, night_id: str) -> Page[card_refusals.RefusedCards]:
    """List the tables whose phones sent cards that do not fit a hidden hand."""
    return card_refusals.list_refused_cards(current_context(), night_id, **query)


@blueprint.post("/tables/<table_id>/card-refusals/clearance")
@blueprint.response(HTTPStatus.CREATED, Appended)
def clear_refusals(table_id: str) -> replies.Appended:
    """Let a table's phones enter cards again."""
    return card_refusals.clear_refusals(current_context(), table_id)
