"""The accounts for any dates, the entries behind a figure, and closing a year."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from service.hosting.downloads import export_file
from service.hosting.packs import pack_file
from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context, visitor
from service.usecases.files.export import Selection
from service.usecases.paging import EVERYTHING
from service.usecases.years import accounts, closing, entry_lines
from service.usecases.years.replies import Accounts, Wanted

blueprint = Pages("years")

LINES_A_PAGE = 200


@blueprint.app_template_filter()
def money_of(amount: int, of: Accounts) -> str:
    """Write cash in the currency of some accounts, which for a signed year need not be today's."""
    return visitor().language.money(amount, of["currency"], of["minor_digits"])


@blueprint.get("/books/accounts")
def period() -> ResponseReturnValue:
    """Show the accounts as the books stand. The dates of a signed year lead to it, unless `adjusted` is asked for."""
    context = current_context()
    shown = accounts.show_accounts(context, _wanted()._replace(year=None))
    years, dates = closing.list_years(context, limit=EVERYTHING)["items"], shown["period"]
    same = (one for one in years if (one["first"], one["last"]) == (dates["first"], dates["last"]))
    signed = next((one for one in same if not one["reopening"]), None)
    if signed and not forms.given("adjusted"):
        return redirect(url_for(".year", position=signed["position"]))
    return render_template("years/period.html", accounts=shown, years=years, signed=signed)


@blueprint.get("/books/years/<int:position>")
def year(position: int) -> ResponseReturnValue:
    context = current_context()
    shown, years = closing.show_year(context, position), closing.list_years(context, limit=EVERYTHING)["items"]
    return render_template("years/year.html", accounts=shown, adjustments=shown["adjustments"], years=years)


@blueprint.get("/books/accounts/figure")
def figure() -> ResponseReturnValue:
    name, night, after = forms.text("figure"), forms.optional_text("night"), forms.optional_text("after")
    opened = entry_lines.open_figure(current_context(), name, _wanted(), night, after, LINES_A_PAGE)
    return render_template("years/figure.html", opened=opened, name=name, night=night, after=after)


@blueprint.get("/books/accounts/file")
def download() -> ResponseReturnValue:
    kind, (first, last, position) = forms.text("kind"), _wanted()
    if kind == "pack":
        return pack_file(current_context(), _wanted(), visitor().language.code)
    return export_file(current_context(), kind, Selection(first=first, last=last, year=position))


@blueprint.post("/books/years")
def close() -> ResponseReturnValue:
    closed = closing.close_year(current_context(), forms.date("from"), forms.date("to"))
    return done(_("The year is closed, and its figures are signed."), url_for(".year", position=closed["position"]))


@blueprint.post("/books/years/<int:position>/reopening")
def reopen(position: int) -> ResponseReturnValue:
    closing.reopen_year(current_context(), position, forms.text("reason"))
    return done(_("The year is reopened."))


def _wanted() -> Wanted:
    first, last = (forms.date(name) if forms.given(name) else None for name in ("from", "to"))
    return Wanted(first, last, forms.optional_whole("year"))
