"""The club's books: balances, single entries and statements."""

from flask import render_template
from flask.typing import ResponseReturnValue

from events.books.entries import ENTRY_KINDS, LARGEST_AMOUNT
from events.books.projections import CASH, CHIPS
from service.pages import forms
from service.pages.books.amounts import amount
from service.pages.books.resent import noting_resent
from service.pages.proofs.receipts import receipt_file
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _, _n, money
from service.pages.visitor import current_context, visitor
from service.usecases.books import entering, screens
from service.usecases.books.ledger import latest_statement
from service.usecases.nights.digests import digest_nights
from service.usecases.nights.nights import NightSummary, list_nights, show_night
from service.usecases.nights.polling import poll_club
from service.usecases.paging import EVERYTHING
from service.usecases.roster.names import by_name
from service.usecases.roster.roster import list_players

blueprint = Pages("books")

NIGHTS_LISTED = 12


@blueprint.get("/books")
def overview() -> ResponseReturnValue:
    context, as_of = current_context(), forms.optional_whole("as_of")
    nights = list_nights(context, after=forms.optional_text("after"), limit=NIGHTS_LISTED)
    return render_template(
        "books/overview.html",
        books=screens.club_books(context, as_of),
        is_past=as_of is not None,
        tonight=_tonight(),
        nights=nights,
        digests=digest_nights(context, [night["id"] for night in nights["items"]]),
        roster=roster(),
    )


@blueprint.get("/books/statement")
def find_statement() -> ResponseReturnValue:
    return done(to=url_for(".statement", player=forms.text("player")))


@blueprint.get("/statements/<player>")
def statement(player: str) -> ResponseReturnValue:
    found = latest_statement(current_context(), player, forms.optional_text("before"))
    return render_template("books/statement.html", statement=found, tonight=_tonight(), roster=roster())


@blueprint.get("/books/entries/<int:position>")
def entry(position: int) -> ResponseReturnValue:
    return render_template("books/entry.html", entry=screens.show_entry(current_context(), position))


@blueprint.post("/books/entries")
def make_entry() -> ResponseReturnValue:
    context, kind, to = current_context(), forms.text("kind"), forms.optional_text("to")
    unit = ENTRY_KINDS[kind].unit if kind in ENTRY_KINDS else _unit()
    night, player, reason = forms.optional_text("night"), forms.text("player"), forms.optional_text("reason")
    figure = amount("amount", unit)
    date, account = forms.date("date") if forms.given("date") else None, forms.optional_text("account")
    if night and date and date.isoformat() != show_night(context, night)["date"]:
        night = None
    seen = poll_club(context)
    made = entering.make_entry(context, night, kind, player, figure, to, unit if to else None, reason, date, account)
    entered = screens.show_entry(context, made["position"])
    named = entered["player"] or player
    notice = _(
        "Entered for {player}: {what}, {amount}.",
        player=screens.names_of(context, [named])[named],
        what=entered["title"],
        amount=money(figure) if unit == CASH else _n("{count} chip", "{count} chips", figure),
    )
    return done(noting_resent(notice, made, seen))


@blueprint.post("/books/opening-balances")
def give_opening_balance() -> ResponseReturnValue:
    brought = forms.text("brought")
    unit = CHIPS if brought == CHIPS else CASH
    figure = amount("amount", unit, -LARGEST_AMOUNT if unit == CHIPS else 1)
    entering.give_opening_balance(
        current_context(), forms.text("player"), unit, -figure if brought == "debt" else figure
    )
    return done(_("The opening balance is entered."))


@blueprint.post("/books/entries/<int:position>/reversal")
def reverse(position: int) -> ResponseReturnValue:
    entering.reverse(current_context(), position, forms.text("reason"))
    return done(_("The entry is reversed."))


@blueprint.post("/statements/<player>/receipt")
def receipt(player: str) -> ResponseReturnValue:
    return receipt_file(player)


def roster() -> list[tuple[str, str]]:
    """List everyone's id and name, to choose from."""
    return [(one["id"], one["name"]) for one in by_name(list_players(current_context(), limit=EVERYTHING)["items"])]


def _tonight() -> NightSummary | None:
    """Find the latest night whose date has come, if it is still open. An older open night is not tonight."""
    nights = list_nights(current_context(), limit=NIGHTS_LISTED)["items"]
    latest = next((night for night in nights if night["date"] <= visitor().settings["today"]), None)
    return latest if latest and latest["open"] else None


def _unit() -> str:
    return CASH if forms.optional_text("unit") == CASH else CHIPS
