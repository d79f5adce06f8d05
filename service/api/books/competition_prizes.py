"""Routes of the prizes of a competition or a season."""

from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields, validate

from events.books.entries import LARGEST_AMOUNT
from events.books.prizes import MOST_PRIZES
from service.api.books.night_books import PlayerPrize, PrizesPosted
from service.api.routing import Blueprint, current_context
from service.api.schemas import Flag, Reply, about, figure, many, maybe_text, whole
from service.usecases.books import competition_prizes, replies

blueprint = Blueprint("competition_prizes", "Prizes by the final standings of a competition or a season.")


class NewCompetitionPrizes(Schema):
    amounts = fields.List(
        whole(0, LARGEST_AMOUNT),
        validate=validate.Length(max=MOST_PRIZES),
        metadata=about("Cash for first place, second place and so on. An empty list withdraws the prizes."),
    )
    percentages = fields.List(
        whole(0, 100),
        validate=validate.Length(max=MOST_PRIZES),
        metadata=about("In place of `amounts`: each place's share of the entry fees."),
    )
    paid = Flag(metadata=about("Whether the cash is handed over now. It is not by default."))
    night = fields.String(metadata=about("The open night on which it is. By default that of the prizes, or none."))
    cash_left_box = Flag(
        metadata=about("For a paid prize that is lowered: false corrects the payout. Otherwise the rest is a debt.")
    )


class NewCompetitionPrizesBody(TypedDict, total=False):
    amounts: list[int]
    percentages: list[int]
    paid: bool
    night: str
    cash_left_box: bool


class CompetitionPrizes(Reply):
    name = fields.String(required=True)
    is_season = fields.Boolean(required=True)
    amounts = fields.List(fields.Integer(), required=True, metadata=about("By place: as stated, or from the fees."))
    percentages = fields.List(fields.Integer(), required=True, allow_none=True)
    fees = figure("Charged on its nights. With a plan, only to entrants and their substitutes.")
    kept = figure("What stays with the club: remainders, and places that nobody took.")
    waiting = fields.Boolean(required=True, metadata=about("Whether a plan has still to be played to its end."))
    cancelled = fields.Boolean(required=True)
    night = maybe_text("The night whose books hold the prizes.")
    prizes = many(PlayerPrize)
    settled = fields.Boolean(required=True)


@blueprint.post("/competitions/<competition_id>/prizes")
@blueprint.arguments(NewCompetitionPrizes)
@blueprint.response(HTTPStatus.CREATED, PrizesPosted)
def award_competition_prizes(body: NewCompetitionPrizesBody, competition_id: str) -> replies.PrizesPosted:
    """State the prizes of a competition or a season."""
    return competition_prizes.award_prizes(current_context(), competition_id, **body)


@blueprint.get("/competitions/<competition_id>/prizes")
@blueprint.response(HTTPStatus.OK, CompetitionPrizes)
def show_competition_prizes(competition_id: str) -> replies.CompetitionPrizes:
    """Show the prizes of a competition or a season, and what has been paid."""
    return competition_prizes.show_prizes(current_context(), competition_id)
