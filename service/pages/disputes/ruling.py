"""Giving a ruling, on a dispute or straight on an entry, and withdrawing one."""

from urllib.parse import urlencode

from flask import render_template
from flask.typing import ResponseReturnValue

from events.games.fields import MOST_CHIPS, Integer
from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.shown_page import parameters, query, url_for
from service.pages.tables.saving import matter_of, reason_given, where_ruled
from service.pages.templating import _
from service.pages.visitor import STAFF_PASS, TABLE_PASS, current_context
from service.usecases.callers import DIRECTOR
from service.usecases.disputes.ruling import Decision, Matter, give_ruling, preview_ruling, withdraw_ruling
from service.usecases.tables.stepping import show_step, table_heading

FORM_PARTS = ("csrf", "key", "form", "back")
AMOUNT = Integer(-MOST_CHIPS)

blueprint = Pages("ruling", (STAFF_PASS, TABLE_PASS))


@blueprint.get("/tables/<table_id>/rulings")
def index(table_id: str) -> ResponseReturnValue:
    return render_template("disputes/rulings.html", t=table_heading(current_context(), table_id))


@blueprint.get("/tables/<table_id>/ruling")
def choose(table_id: str) -> ResponseReturnValue:
    """Offer the rulings for the action at `step`, beside the table as it stood after that action."""
    current_context().caller.must_have(DIRECTOR)
    shown = show_step(current_context(), table_id, max(0, forms.whole("step")) + 1)
    return render_template("disputes/irregularity.html", t=shown)


@blueprint.post("/tables/<table_id>/ruling/preview")
def try_out(table_id: str) -> ResponseReturnValue:
    """Try the ruling before going to its preview, so that an error is shown in the form that made it."""
    preview_ruling(current_context(), _matter(table_id), _decision())
    terms = {name: value for name, value in parameters().items() if value and name not in FORM_PARTS}
    return done(to=f"{url_for('.preview', table_id=table_id)}?{urlencode(terms)}")


@blueprint.get("/tables/<table_id>/ruling/preview")
def preview(table_id: str) -> ResponseReturnValue:
    matter = _matter(table_id)
    return render_template(
        "disputes/ruling.html",
        preview=preview_ruling(current_context(), matter, _decision()),
        t=table_heading(current_context(), table_id),
        action=f"{url_for('.give', table_id=table_id)}?{urlencode(query())}",
        way_back=_way_back(table_id, matter),
    )


@blueprint.post("/tables/<table_id>/ruling")
def give(table_id: str) -> ResponseReturnValue:
    matter = _matter(table_id)
    give_ruling(current_context(), matter, _decision(), reason_given(), forms.text("basis"))
    return done(_("The ruling is given."), _way_back(table_id, matter))


@blueprint.post("/tables/<table_id>/rulings/<ruling_id>/withdrawal")
def withdraw(table_id: str, ruling_id: str) -> ResponseReturnValue:
    withdraw_ruling(current_context(), table_id, ruling_id, forms.text("reason"))
    return done(_("The ruling is withdrawn."))


def _matter(table_id: str) -> Matter:
    matter = matter_of(table_id, forms.optional_text("dispute"), forms.optional_text("ruled"))
    return matter or Matter(table_id=table_id)


def _way_back(table_id: str, matter: Matter) -> str:
    """Give the address to return to, which is the `case` if the director came from one."""
    case = forms.optional_text("case")
    return where_ruled(table_id, Matter(case) if case else matter)


def _decision() -> Decision:
    return Decision(
        forms.text("kind"),
        account=forms.optional_text("adopt"),
        points=_by_player("points."),
        chips=_by_player("chips."),
        remedy=forms.given("remedy"),
        player=forms.optional_text("player"),
        amount=AMOUNT.read(forms.whole("amount")) if forms.given("amount") else None,
        whole_table=forms.given("whole_table"),
    )


def _by_player(prefix: str) -> dict[str, int]:
    names = sorted(name for name in parameters() if name.startswith(prefix) and forms.given(name))
    return {name.removeprefix(prefix): AMOUNT.read(forms.whole(name)) for name in names}
