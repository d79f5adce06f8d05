"""Routes of the float and of counts."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.books.discrepancies import KINDS
from events.books.entries import LARGEST_AMOUNT
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    UNITS,
    Appended,
    Flag,
    Paging,
    PagingQuery,
    Reply,
    about,
    figure,
    list_of,
    maybe_figure,
    maybe_text,
    whole,
)
from service.usecases import replies as common
from service.usecases.books import counting, floats, replies
from service.usecases.paging import Page

blueprint = Blueprint("counts", "The float, and blind counts of chips and cash.")

MOST_STACKS = 500


def _chips_by_id() -> fields.Dict:
    return fields.Dict(keys=fields.String(), values=whole(0, LARGEST_AMOUNT), validate=validate.Length(max=MOST_STACKS))


class NewFloat(Schema):
    cash = whole(0, LARGEST_AMOUNT)
    chips = whole(0, LARGEST_AMOUNT)


class NewFloatBody(TypedDict, total=False):
    cash: int
    chips: int


class NewCount(Schema):
    stacks = _chips_by_id()
    pots = _chips_by_id()
    in_play = whole(0, LARGEST_AMOUNT, metadata=about("All stacks and pots as one number, in place of each."))
    chip_case = whole(0, LARGEST_AMOUNT)
    cash_box = whole(0, LARGEST_AMOUNT)


class NewCountBody(TypedDict, total=False):
    stacks: dict[str, int]
    pots: dict[str, int]
    in_play: int
    chip_case: int
    cash_box: int


class NewSettlement(Schema):
    reason = fields.String()


class NewSettlementBody(TypedDict, total=False):
    reason: str


class NewExplanation(Schema):
    entry = whole(0, required=True, metadata=about("The position of a transaction after the count."))
    explains = Flag(metadata=about("False says that it really happened after the count. It is true by default."))


class NewExplanationBody(TypedDict):
    entry: int
    explains: NotRequired[bool]


class CountSheet(Reply):
    stacks = fields.List(fields.String(), required=True, metadata=about("Players."))
    pots = fields.List(fields.String(), required=True, metadata=about("Tables."))


class CountLine(Reply):
    holder = fields.String(required=True)
    player = maybe_text()
    table = maybe_text()
    unit = fields.String(required=True, metadata={"enum": UNITS})
    counted = figure()
    expected = figure()
    difference = figure("Positive for a surplus.")
    unexplained = figure("The difference as the record now stands. Only this can be accepted.")


class CountSummary(Appended):
    matches = fields.Boolean(required=True, metadata=about("When it was taken."))
    matches_now = fields.Boolean(required=True, metadata=about("Nothing is unexplained."))
    explained_by = fields.List(
        fields.Integer(), required=True, metadata=about("The later transactions that change what it should expect.")
    )
    lines = fields.List(fields.Nested(CountLine), required=True)
    settled_at = maybe_figure("The position of the entry that accepted its differences.")


class CountWindow(Reply):
    after = maybe_figure("The last count without the difference; null for the start of the night.")
    before = figure("The first count with it.")


class CountSuggestion(Reply):
    kind = fields.String(required=True, metadata={"enum": list(KINDS)})
    amount = figure()
    unit = fields.String(required=True, metadata={"enum": UNITS})
    entry = maybe_figure("A position; null for an omission.")
    accounts = fields.List(fields.String(), required=True)
    message = fields.String(required=True)


class CountResult(CountSummary):
    night = fields.String(required=True)
    between = fields.Nested(CountWindow, required=True, allow_none=True)
    suggestions = fields.List(fields.Nested(CountSuggestion), required=True)


@blueprint.post("/nights/<night_id>/float")
@blueprint.arguments(NewFloat)
@blueprint.response(HTTPStatus.CREATED, Appended)
def record_float(body: NewFloatBody, night_id: str) -> common.Appended:
    """Record the cash and chips with which a night begins."""
    return floats.record_float(current_context(), night_id, **body)


@blueprint.get("/nights/<night_id>/count-sheet")
@blueprint.response(HTTPStatus.OK, CountSheet)
def count_sheet(night_id: str) -> replies.CountSheet:
    """List the stacks and pots to count, with no figures."""
    return counting.count_sheet(current_context(), night_id)


@blueprint.post("/nights/<night_id>/counts")
@blueprint.arguments(NewCount)
@blueprint.response(HTTPStatus.CREATED, CountResult)
def take_count(body: NewCountBody, night_id: str) -> replies.CountResult:
    """Record a count, and see how it compares with the books."""
    return counting.take_count(current_context(), night_id, **body)


@blueprint.get("/nights/<night_id>/counts")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(CountSummary))
def list_counts(query: PagingQuery, night_id: str) -> Page[replies.CountSummary]:
    """List a night's counts."""
    return counting.list_counts(current_context(), night_id, **query)


@blueprint.get("/counts/<int:position>")
@blueprint.response(HTTPStatus.OK, CountResult)
def show_count(position: int) -> replies.CountResult:
    """Show a count, and where to look if it does not match."""
    return counting.show_count(current_context(), position)


@blueprint.post("/counts/<int:position>/settlement")
@blueprint.arguments(NewSettlement)
@blueprint.response(HTTPStatus.CREATED, Appended)
def settle_count(body: NewSettlementBody, position: int) -> common.Appended:
    """Book a count's unexplained difference to `over-short`. If there is none, the position is the count's own."""
    return counting.settle_count(current_context(), position, **body)


@blueprint.post("/counts/<int:position>/explanations")
@blueprint.arguments(NewExplanation)
@blueprint.response(HTTPStatus.CREATED, Appended)
def explain_count(body: NewExplanationBody, position: int) -> common.Appended:
    """Say whether a later entry was missing from the books at a count."""
    return counting.explain_count(current_context(), position, **body)
