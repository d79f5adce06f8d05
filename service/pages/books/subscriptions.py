"""Subscriptions, and who owes the club."""

from flask import render_template
from flask.typing import ResponseReturnValue

from events.books.projections import CASH
from service.pages import forms
from service.pages.books.amounts import amount, optional_amount
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _, money
from service.pages.visitor import current_context
from service.usecases.books import debts, entering, screens, subscriptions
from service.usecases.paging import EVERYTHING

blueprint = Pages("subscriptions")


@blueprint.get("/books/subscriptions")
def listing() -> ResponseReturnValue:
    found = subscriptions.list_subscriptions(current_context(), limit=EVERYTHING)
    return render_template("books/subscriptions.html", subscriptions=found["items"])


@blueprint.post("/books/subscriptions")
def open_subscription() -> ResponseReturnValue:
    made = subscriptions.open_subscription(
        current_context(), forms.text("name"), forms.date("first"), forms.date("last"), amount("amount", CASH)
    )
    return done(_("Every member is charged."), url_for(".subscription", subscription_id=made["id"]))


@blueprint.get("/books/subscriptions/<subscription_id>")
def subscription(subscription_id: str) -> ResponseReturnValue:
    found = subscriptions.show_subscription(current_context(), subscription_id)
    return render_template("books/subscription.html", subscription=found)


@blueprint.post("/books/subscriptions/<subscription_id>")
def change(subscription_id: str) -> ResponseReturnValue:
    name, first, last = forms.text("name"), forms.date("first"), forms.date("last")
    subscriptions.change_subscription(current_context(), subscription_id, name, first, last, amount("amount", CASH, 0))
    return done(_("The subscription is changed, and every charge with it."))


@blueprint.post("/books/subscriptions/<subscription_id>/charges")
def charge(subscription_id: str) -> ResponseReturnValue:
    forms.text("players")  # refuses a form on which nobody is chosen
    own = optional_amount("amount", CASH)
    subscriptions.charge_members(current_context(), subscription_id, forms.several("players"), own)
    return done(_("The charge is entered."))


@blueprint.post("/books/subscriptions/<subscription_id>/payments")
def take_payment(subscription_id: str) -> ResponseReturnValue:
    context, player, paid = current_context(), forms.text("player"), amount("amount", CASH)
    date, account = forms.date("date"), forms.text("account")
    entering.make_entry(
        context, None, "payment", player, paid, date=date, account=account, subscription=subscription_id
    )
    return done(
        _("{player} has paid {amount}.", player=screens.names_of(context, [player])[player], amount=money(paid))
    )


@blueprint.get("/books/debtors")
def debtors() -> ResponseReturnValue:
    found = debts.list_debtors(current_context(), limit=EVERYTHING)["items"]
    return render_template("books/debtors.html", debtors=found, debts=[debt for one in found for debt in one["debts"]])
