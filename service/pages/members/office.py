"""What staff do for members: their links as slips, the club's terms, and anyone's statistics."""

from flask import render_template
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.members.own_play import statistics_page
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.access import tokens
from service.usecases.members import terms

blueprint = Pages("members")


@blueprint.get("/roster/<player_id>/statistics")
def statistics(player_id: str) -> ResponseReturnValue:
    return statistics_page("members/statistics_for_staff.html", player_id)


@blueprint.get("/links")
def choose_links() -> ResponseReturnValue:
    holders = tokens.link_holders(current_context())
    return render_template("members/links.html", holders=holders, everyone=forms.given("everyone"))


@blueprint.post("/links")
def slips() -> ResponseReturnValue:
    """Issue links and show their slips at once, since the links are not stored."""
    issued = tokens.issue_personal_links(current_context(), forms.several("players"))
    return render_template("members/slips.html", links=issued["links"])


@blueprint.get("/club/members")
def show_terms() -> ResponseReturnValue:
    return render_template("members/terms.html", terms=terms.show_terms(current_context()))


@blueprint.post("/club/members")
def set_terms() -> ResponseReturnValue:
    days, tables = forms.whole("dispute_days"), forms.whole("rated_after")
    terms.set_terms(current_context(), days, forms.given("ratings"), tables)
    return done(_("The change has been saved."))
