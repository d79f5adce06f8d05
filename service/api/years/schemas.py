"""The shapes of the accounts and of closed years."""

import datetime
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from service.api.schemas import Paging, PagingQuery, Reply, about, counted, figure, many, maybe_figure, maybe_text

AS_SIGNED = "The position of a closing. The books are read as they then stood, by default for that year's dates."


class AccountsChoice(Schema):
    first = fields.Date(data_key="from")
    last = fields.Date(data_key="to")
    year = counted(metadata=about(AS_SIGNED))


class AccountsQuery(TypedDict, total=False):
    first: datetime.date
    last: datetime.date
    year: int


class FigureChoice(AccountsChoice, Paging):
    figure = fields.String(required=True, metadata=about("A line's `figure`, or `income`, `expenditure` or `surplus`."))
    night = fields.String()


class FigureQuery(AccountsQuery, PagingQuery):
    figure: str
    night: NotRequired[str]


class PackChoice(AccountsChoice):
    language = fields.String(
        load_default="en", validate=validate.OneOf(["en", "ru", "fr"]), metadata=about("Of its pages and sheets.")
    )


class PackQuery(AccountsQuery):
    language: str


class YearDates(Schema):
    first = fields.Date(required=True, data_key="from")
    last = fields.Date(required=True, data_key="to")


class YearDatesBody(TypedDict):
    first: datetime.date
    last: datetime.date


class WhyReopened(Schema):
    reason = fields.String(required=True)


class WhyReopenedBody(TypedDict):
    reason: str


class _Dated(Reply):
    first = fields.String(required=True)
    last = fields.String(required=True)


class AccountsColumn(_Dated):
    year = maybe_figure("The closing as of which these dates are read.")


class AccountsLine(Reply):
    title = fields.String(required=True)
    amount = figure()
    before = figure()
    figure = fields.String(required=True, metadata=about("Send it to `/ledger/figures` for the entries."))


class AccountsSection(Reply):
    lines = many(AccountsLine)
    amount = figure()
    before = figure()


class MonthTotals(_Dated):
    income = figure()
    expenditure = figure()


class YearReopening(Reply):
    time = fields.String(required=True)
    by = fields.String(required=True)
    reason = maybe_text()


class ClosedYear(_Dated):
    position = figure()
    surplus = figure()
    time = fields.String(required=True)
    by = fields.String(required=True)
    checkpoint = maybe_text("The signed note that covers the closing.")
    reopening = fields.Nested(YearReopening, required=True, allow_none=True)


class _InCurrency(Reply):
    currency = maybe_text()
    minor_digits = figure()
    period = fields.Nested(AccountsColumn, required=True)


class YearAccounts(_InCurrency):
    club = fields.String(required=True)
    year_before = fields.Nested(
        AccountsColumn, required=True, metadata=about("For `before` in income and expenditure.")
    )
    day_before = fields.Nested(AccountsColumn, required=True, metadata=about("For `before` in `holds` and `owes`."))
    signed = fields.Nested(ClosedYear, required=True, allow_none=True)
    income = fields.Nested(AccountsSection, required=True)
    expenditure = fields.Nested(AccountsSection, required=True)
    surplus = figure("Negative for a deficit.")
    surplus_before = figure()
    holds = fields.Nested(AccountsSection, required=True)
    owes = fields.Nested(AccountsSection, required=True)
    funds_before = figure()
    earlier_adjustments = figure("What has changed the funds of the signed year before, since it was signed.")
    put_in = many(AccountsLine, "Opening balances and floats.")
    funds = figure("What the club holds, less what it owes.")
    months = many(MonthTotals)


class AdjustedFigure(Reply):
    title = fields.String(required=True)
    amount = figure()


class YearAdjustment(Reply):
    date = fields.String(required=True)
    former_date = maybe_text("If it was in the signed books under another date.")
    position = maybe_figure("Null for a whole night.")
    night = maybe_text()
    title = fields.String(required=True)
    surplus = figure()
    changes = many(AdjustedFigure)


class SignedAccounts(YearAccounts):
    adjustments = many(YearAdjustment)
    adjusted_surplus = figure()


class FigureLine(Reply):
    date = fields.String(required=True)
    position = maybe_figure("Null for the sum of a night's entries, which `night` opens.")
    night = maybe_text()
    title = fields.String(required=True)
    name = maybe_text()
    category = maybe_text()
    voucher = maybe_text()
    reason = maybe_text()
    is_reversed = fields.Boolean(required=True)
    amount = figure()


class BalanceHolder(Reply):
    name = fields.String(required=True)
    amount = figure()
    figure = fields.String(required=True)


class OpenedFigure(_InCurrency):
    title = fields.String(required=True)
    brought_forward = maybe_figure("Null unless the figure is a balance.")
    amount = figure()
    holders = many(BalanceHolder, "For `debtors` and `creditors`, in place of `items`.")
    items = many(FigureLine)
    next = maybe_text("Send it as `after` for the next page.")
