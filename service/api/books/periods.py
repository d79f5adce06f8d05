"""Routes of the club's categories, and of its income and expenditure."""

import datetime
from http import HTTPStatus
from typing import TypedDict

from marshmallow import Schema, fields

from events.books.accounts import EXPENSE, INCOME
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Created, Paging, PagingQuery, Reply, about, figure, list_of, many, one_of
from service.usecases import replies
from service.usecases.books import categories, periods
from service.usecases.paging import Page

blueprint = Blueprint("periods", "Income and expenditure.")


class Period(Schema):
    first = fields.Date(required=True, data_key="from", metadata=about("The first date that counts."))
    last = fields.Date(required=True, data_key="to", metadata=about("The last date that counts."))


class PeriodQuery(TypedDict):
    first: datetime.date
    last: datetime.date


class CategoryTotal(Reply):
    category = fields.String(required=True)
    amount = figure("Always positive.")
    accounts = fields.List(fields.String(), required=True)


class IncomeAndExpenditure(Reply):
    income = many(CategoryTotal)
    expenditure = many(CategoryTotal)
    surplus = figure("Negative for a deficit.")


class Category(Created):
    kind = one_of(EXPENSE, INCOME)
    name = fields.String(required=True)


class CategoryName(Schema):
    name = fields.String(required=True)


class CategoryNameBody(TypedDict):
    name: str


@blueprint.get("/ledger/report")
@blueprint.arguments(Period, location="query")
@blueprint.response(HTTPStatus.OK, IncomeAndExpenditure)
def period_report(query: PeriodQuery) -> periods.IncomeAndExpenditure:
    """Total income and expenditure by category, between two dates that are both included."""
    return periods.period_report(current_context(), **query)


@blueprint.get("/ledger/categories")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Category))
def list_categories(query: PagingQuery) -> Page[categories.NamedCategory]:
    """List the club's own categories."""
    return categories.list_categories(current_context(), **query)


@blueprint.post("/ledger/categories/<category_id>/rename")
@blueprint.arguments(CategoryName)
@blueprint.response(HTTPStatus.CREATED, Appended)
def rename_category(body: CategoryNameBody, category_id: str) -> replies.Appended:
    """Rename a category. Two with one name are reported as one."""
    return categories.rename_category(current_context(), category_id, **body)
