"""The club's own money: expenses, other income, banking, and putting a wrong entry right."""

import datetime
from typing import cast

from flask import abort, render_template
from flask.typing import ResponseReturnValue

from events.books.accounts import EXPENSE, FUNDS, INCOME
from events.books.entries import LARGEST_AMOUNT
from events.books.projections import CASH, CURRENT_ACCOUNT
from events.refusal import Refusal
from service.pages import forms
from service.pages.books.amounts import amount
from service.pages.books.books import roster
from service.pages.books.resent import noting_resent
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _, money
from service.pages.visitor import current_context, visitor
from service.usecases.books import categories, correcting, entering, months, screens
from service.usecases.books.club_entries import CLUB_KINDS, OPENING_FUNDS, ClubEntry
from service.usecases.callers import TREASURER
from service.usecases.nights.nights import show_night
from service.usecases.nights.polling import poll_club
from service.usecases.paging import EVERYTHING

blueprint = Pages("money")


@blueprint.get("/books/money")
def month() -> ResponseReturnValue:
    first, account = _month_asked_for(), forms.optional_text("account")
    return render_template(
        "books/month.html",
        month=months.show_month(current_context(), first, account),
        first=first.isoformat(),
        before=(first - datetime.timedelta(days=1)).isoformat()[:7],
        after=(first + datetime.timedelta(days=31)).isoformat()[:7],
        account=account,
        categories=_categories(),
    )


@blueprint.get("/books/money/<kind>")
def new_entry(kind: str) -> ResponseReturnValue:
    night_id = forms.optional_text("night")
    night = show_night(current_context(), night_id) if night_id else None
    given = {"kind": _club_kind(kind), "date": night["date"] if night else visitor().settings["tonight"]}
    return _entry_page(given | {"account": forms.optional_text("account")}, night=night, position=None)


@blueprint.post("/books/money/<kind>")
def make_entry(kind: str) -> ResponseReturnValue:
    context, night, typed = current_context(), forms.optional_text("night"), _typed(_club_kind(kind))
    entry = cast(ClubEntry, {field: value for field, value in typed.items() if value} | {"night": night})
    seen = poll_club(context)
    made = entering.make_club_entry(context, entry)
    title = screens.show_entry(context, made["position"])["title"]
    notice = noting_resent(_("Entered: {what}, {amount}.", what=title, amount=money(entry["amount"])), made, seen)
    if night:
        return done(notice, url_for("night_books_page.entries", night=night))
    listed_under = None if kind in (EXPENSE, INCOME) else entry.get("account", CURRENT_ACCOUNT)
    return done(notice, url_for(".month", month=entry["date"].isoformat()[:7], account=listed_under))


@blueprint.get("/books/entries/<int:position>/correction")
def correction(position: int) -> ResponseReturnValue:
    given = correcting.entry_as_given(current_context(), position)
    return _entry_page({**given}, night=None, position=position)


@blueprint.post("/books/entries/<int:position>/correction")
def correct(position: int) -> ResponseReturnValue:
    made = correcting.correct_entry(current_context(), position, _typed(forms.text("kind")))
    return done(_("The entry is corrected."), url_for("books_page.entry", position=made["position"]))


@blueprint.post("/books/categories")
def rename_category() -> ResponseReturnValue:
    categories.rename_category(current_context(), forms.text("category"), forms.text("name"))
    return done(_("The category is renamed."))


def _entry_page(given: dict[str, object], **shown: object) -> str:
    current_context().caller.must_have(TREASURER)
    pair = correcting.CORRECTABLE[str(given["kind"])]
    return render_template(
        "books/money_entry.html", given=given, pair=pair, categories=_categories(), roster=roster(), **shown
    )


def _typed(kind: str) -> correcting.EntryChanges:
    """Read the fields that the form has for this kind of entry."""
    may_be_overdrawn = kind == OPENING_FUNDS and forms.optional_text("account") == CURRENT_ACCOUNT
    typed = correcting.EntryChanges(
        kind=kind,
        amount=amount("amount", CASH, -LARGEST_AMOUNT if may_be_overdrawn else 1),
        date=forms.date("date"),
        voucher=forms.optional_text("voucher"),
        reason=forms.optional_text("reason"),
    )
    if kind in (EXPENSE, INCOME):
        typed["category"], typed["payee"] = forms.text("category"), forms.optional_text("payee")
        through = forms.text("through")
        typed["account" if through in FUNDS else "player"] = through
    if forms.given("player"):
        typed["player"] = forms.text("player")
    if forms.given("account"):
        typed["account"] = forms.text("account")
    return typed


def _club_kind(kind: str) -> str:
    return kind if kind in CLUB_KINDS else abort(404)


def _categories() -> list[categories.NamedCategory]:
    return categories.list_categories(current_context(), limit=EVERYTHING)["items"]


def _month_asked_for() -> datetime.date:
    asked = forms.optional_text("month") or visitor().settings["today"][:7]
    try:
        first = datetime.date.fromisoformat(f"{asked}-01")
    except ValueError:
        raise Refusal("malformed", "Give a month such as 2026-03.").adding(field="month") from None
    # The page links to the months on either side.
    return min(max(first, datetime.date(1, 2, 1)), datetime.date(9999, 11, 1))
