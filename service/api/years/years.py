"""Routes for the accounts, for closing a year, and for the examiner's pack."""

from http import HTTPStatus

from flask import Response

from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Paging, PagingQuery, WarnedAppended, list_of
from service.api.years import schemas
from service.hosting.packs import pack_file
from service.usecases import doubts
from service.usecases import replies as common
from service.usecases.paging import Page
from service.usecases.years import accounts, closing, entry_lines, replies

blueprint = Blueprint("years", "The accounts of a year.")


@blueprint.get("/ledger/accounts")
@blueprint.arguments(schemas.AccountsChoice, location="query")
@blueprint.response(HTTPStatus.OK, schemas.YearAccounts)
def show_accounts(query: schemas.AccountsQuery) -> replies.Accounts:
    """Give income and expenditure beside the year before, and what the club holds and owes."""
    return accounts.show_accounts(current_context(), _wanted(query))


@blueprint.get("/ledger/figures")
@blueprint.arguments(schemas.FigureChoice, location="query")
@blueprint.response(HTTPStatus.OK, schemas.OpenedFigure)
def open_figure(query: schemas.FigureQuery) -> replies.OpenedFigure:
    """List the entries that make up one figure of the accounts."""
    return entry_lines.open_figure(
        current_context(), query["figure"], _wanted(query), query.get("night"), query.get("after"), query["limit"]
    )


@blueprint.get("/ledger/examiners-pack")
@blueprint.arguments(schemas.PackChoice, location="query")
@blueprint.response(HTTPStatus.OK, {"type": "string", "format": "binary"}, content_type="application/zip")
def download_pack(query: schemas.PackQuery) -> Response:
    """Download the examiner's pack. It includes the archive only for an auditor."""
    return pack_file(current_context(), _wanted(query), query["language"])


@blueprint.get("/years")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(schemas.ClosedYear))
def list_years(query: PagingQuery) -> Page[replies.YearSummary]:
    """List every closing, reopened ones too, the latest year first."""
    return closing.list_years(current_context(), **query)


@blueprint.post("/years")
@blueprint.arguments(schemas.YearDates)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def close_year(body: schemas.YearDatesBody) -> doubts.WarnedAppended:
    """Close a year that is over, and sign its figures with a checkpoint."""
    return closing.close_year(current_context(), **body)


@blueprint.get("/years/<int:position>")
@blueprint.response(HTTPStatus.OK, schemas.SignedAccounts)
def show_year(position: int) -> replies.SignedAccounts:
    """Give a year's accounts as they were signed, and the adjustments since."""
    return closing.show_year(current_context(), position)


@blueprint.post("/years/<int:position>/reopening")
@blueprint.arguments(schemas.WhyReopened)
@blueprint.response(HTTPStatus.CREATED, Appended)
def reopen_year(body: schemas.WhyReopenedBody, position: int) -> common.Appended:
    """Reopen a year that was closed by mistake. The closing and the reason stay on the list."""
    return closing.reopen_year(current_context(), position, **body)


def _wanted(query: schemas.AccountsQuery) -> replies.Wanted:
    return replies.Wanted(query.get("first"), query.get("last"), query.get("year"))
