"""Routes of a night's prizes, closing report and chart."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.books.entries import LARGEST_AMOUNT
from events.books.prizes import MOST_PRIZES
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Flag,
    Reply,
    WarnedAppended,
    about,
    by_player,
    figure,
    many,
    maybe_figure,
    maybe_text,
    whole,
)
from service.usecases.books import night_books, prizes, replies

blueprint = Blueprint("night_books", "A night's prizes and totals.")


class NewPrizes(Schema):
    amounts = fields.List(
        whole(0, LARGEST_AMOUNT),
        required=True,
        validate=validate.Length(max=MOST_PRIZES),
        metadata=about("Cash for first place, second place and so on."),
    )
    game = fields.String(metadata=about("By default the night's overall standings decide."))
    paid = Flag(metadata=about("Whether the cash is handed over now. It is not by default."))
    cash_left_box = Flag(
        metadata=about("For a paid prize that is lowered: false corrects the payout. Otherwise the rest is a debt.")
    )


class NewPrizesBody(TypedDict):
    amounts: list[int]
    game: NotRequired[str]
    paid: NotRequired[bool]
    cash_left_box: NotRequired[bool]


class PlayerPrize(Reply):
    game = maybe_text()
    player = fields.String(required=True)
    place = maybe_figure()
    awarded = figure()
    paid = figure("Handed over, less what was paid back.")
    due = figure("By the standings as they are now.")
    difference = figure()


class PrizesPosted(WarnedAppended):
    prizes = fields.List(fields.Nested(PlayerPrize), required=True, metadata=about("As they stood before this entry."))


class PrizeAmounts(Reply):
    game = maybe_text()
    amounts = fields.List(fields.Integer(), required=True)
    kept = figure("What stays with the club: remainders, and places that nobody took.")


class NamedCompetition(Reply):
    id = fields.String(required=True)
    name = fields.String(required=True)


class NightPrizes(Reply):
    lists = fields.List(fields.Nested(PrizeAmounts), required=True)
    prizes = fields.List(fields.Nested(PlayerPrize), required=True)
    settled = fields.Boolean(required=True)
    competitions = many(NamedCompetition, "Those with a plan, whose prizes go by their own standings.")


class ChipsAndCash(Reply):
    chips = figure()
    cash = figure()


class DeskTotal(ChipsAndCash):
    count = figure()


class OpeningAndClosing(Reply):
    opening = figure()
    closing = figure()


class PlayerTotal(ChipsAndCash):
    player = fields.String(required=True)
    cash_balance = figure("With what was carried from other nights.")


class ClosingReport(Reply):
    night = fields.String(required=True)
    date = fields.String(required=True)
    open = fields.Boolean(required=True)
    fees = figure()
    buy_ins = fields.Nested(DeskTotal, required=True)
    cash_outs = fields.Nested(DeskTotal, required=True)
    fines = figure("In chips.")
    prizes = figure()
    write_offs = figure()
    expenses = figure()
    other_income = figure()
    paid_in = figure("To the cash box.")
    paid_out = figure("From the cash box.")
    bank_in = figure("To the current account.")
    bank_out = figure("From the current account.")
    cash_box = fields.Nested(OpeningAndClosing, required=True)
    chip_case = fields.Nested(OpeningAndClosing, required=True)
    chips_out = figure("In stacks and pots.")
    over_short = fields.Nested(ChipsAndCash, required=True, metadata=about("Positive for a surplus."))
    debts = figure("Owed by the night's players.")
    owed_by_club = figure()
    players = fields.List(fields.Nested(PlayerTotal), required=True)
    unsettled_counts = fields.List(fields.Integer(), required=True)
    prizes_settled = fields.Boolean(required=True)


class ChartPoint(Appended):
    time = maybe_text()
    kind = fields.String(required=True)
    in_play = figure()
    stacks = by_player(required=True, metadata=about("The new size of each stack that changed."))


class ChipChart(Reply):
    players = fields.List(fields.String(), required=True)
    points = fields.List(fields.Nested(ChartPoint), required=True)


@blueprint.post("/nights/<night_id>/prizes")
@blueprint.arguments(NewPrizes)
@blueprint.response(HTTPStatus.CREATED, PrizesPosted)
def award_prizes(body: NewPrizesBody, night_id: str) -> replies.PrizesPosted:
    """Award prizes by place."""
    return prizes.award_prizes(current_context(), night_id, **body)


@blueprint.get("/nights/<night_id>/prizes")
@blueprint.response(HTTPStatus.OK, NightPrizes)
def show_prizes(night_id: str) -> replies.NightPrizes:
    """Compare the prizes awarded with the standings."""
    return prizes.show_prizes(current_context(), night_id)


@blueprint.post("/nights/<night_id>/prizes/settlement")
@blueprint.response(HTTPStatus.CREATED, PrizesPosted)
def settle_prizes(night_id: str) -> replies.PrizesPosted:
    """Bring the prizes into line with the standings."""
    return prizes.settle_prizes(current_context(), night_id)


@blueprint.get("/nights/<night_id>/report")
@blueprint.response(HTTPStatus.OK, ClosingReport)
def closing_report(night_id: str) -> replies.ClosingReport:
    """Total a night's books."""
    return night_books.closing_report(current_context(), night_id)


@blueprint.get("/nights/<night_id>/chips")
@blueprint.response(HTTPStatus.OK, ChipChart)
def chips_over_night(night_id: str) -> replies.ChipChart:
    """Follow each stack through a night."""
    return night_books.chips_over_night(current_context(), night_id)
