"""Routes of subscriptions and debts."""

import datetime
from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.books.entries import LARGEST_AMOUNT
from service.api.routing import Blueprint, current_context
from service.api.schemas import (
    Appended,
    Created,
    Paging,
    PagingQuery,
    Reply,
    WarnedAppended,
    about,
    figure,
    list_of,
    many,
    whole,
)
from service.usecases import doubts
from service.usecases.books import debts, subscriptions
from service.usecases.paging import Page

blueprint = Blueprint("subscriptions", "Subscriptions, and who owes the club.")

MOST_CHARGED = 5000


class NewSubscription(Schema):
    name = fields.String(required=True)
    first = fields.Date(required=True)
    last = fields.Date(required=True)
    amount = whole(1, LARGEST_AMOUNT, required=True)


class NewSubscriptionBody(TypedDict):
    name: str
    first: datetime.date
    last: datetime.date
    amount: int


class SubscriptionChange(Schema):
    name = fields.String()
    first = fields.Date()
    last = fields.Date()
    amount = whole(0, LARGEST_AMOUNT, metadata=about("0 withdraws the subscription from everyone."))


class SubscriptionChangeBody(TypedDict, total=False):
    name: str
    first: datetime.date
    last: datetime.date
    amount: int


class NewCharges(Schema):
    players = fields.List(fields.String(), required=True, validate=validate.Length(max=MOST_CHARGED))
    amount = whole(0, LARGEST_AMOUNT, metadata=about("By default the usual one. 0 lets them off."))


class NewChargesBody(TypedDict):
    players: list[str]
    amount: NotRequired[int]


class OpenedSubscription(Created, WarnedAppended):
    pass


class Member(Created):
    name = fields.String(required=True)


class SubscriptionSummary(Member):
    first = fields.String(required=True)
    last = fields.String(required=True)
    amount = figure()


class Subscriber(Member):
    charged = figure()
    owed = figure()
    has_own_amount = fields.Boolean(required=True)
    has_left = fields.Boolean(required=True, metadata=about("Whether they are no longer a member."))


class ShownSubscription(SubscriptionSummary):
    charged = figure()
    owed = figure()
    members = many(Subscriber)
    not_charged = many(Member, "Members who joined after it was charged.")


class Debt(Appended):
    kind = fields.String(required=True)
    title = fields.String(required=True)
    date = fields.String(required=True)
    days = figure("Its age today.")
    amount = figure("What is left of it.")


class Debtor(Reply):
    player = fields.String(required=True)
    name = fields.String(required=True)
    amount = figure()
    debts = many(Debt)


@blueprint.post("/subscriptions")
@blueprint.arguments(NewSubscription)
@blueprint.response(HTTPStatus.CREATED, OpenedSubscription)
def open_subscription(body: NewSubscriptionBody) -> subscriptions.OpenedSubscription:
    """Charge a subscription for a period to every member."""
    return subscriptions.open_subscription(current_context(), **body)


@blueprint.get("/subscriptions")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(SubscriptionSummary))
def list_subscriptions(query: PagingQuery) -> Page[subscriptions.SubscriptionSummary]:
    """List the subscriptions, the latest first."""
    return subscriptions.list_subscriptions(current_context(), **query)


@blueprint.get("/subscriptions/<subscription_id>")
@blueprint.response(HTTPStatus.OK, ShownSubscription)
def show_subscription(subscription_id: str) -> subscriptions.ShownSubscription:
    """Show who has paid a subscription, and who owes it."""
    return subscriptions.show_subscription(current_context(), subscription_id)


@blueprint.post("/subscriptions/<subscription_id>/changes")
@blueprint.arguments(SubscriptionChange)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def change_subscription(body: SubscriptionChangeBody, subscription_id: str) -> doubts.WarnedAppended:
    """Mend a subscription. Everyone's charge follows, and what they paid stays."""
    return subscriptions.change_subscription(current_context(), subscription_id, **body)


@blueprint.post("/subscriptions/<subscription_id>/charges")
@blueprint.arguments(NewCharges)
@blueprint.response(HTTPStatus.CREATED, WarnedAppended)
def charge_members(body: NewChargesBody, subscription_id: str) -> doubts.WarnedAppended:
    """Charge people who joined later, or give some an amount of their own."""
    return subscriptions.charge_members(current_context(), subscription_id, **body)


@blueprint.get("/ledger/debtors")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(Debtor))
def list_debtors(query: PagingQuery) -> Page[debts.Debtor]:
    """List who owes the club, with each debt and its age. The longest in debt come first."""
    return debts.list_debtors(current_context(), **query)
