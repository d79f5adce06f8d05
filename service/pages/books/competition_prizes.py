"""The prizes of a competition or a season."""

from functools import partial

from flask import render_template
from flask.typing import ResponseReturnValue

from events.books.projections import CASH
from service.pages import forms
from service.pages.books.amounts import amount
from service.pages.books.prize_forms import awarding, typed_places
from service.pages.routing import Pages
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.books import competition_prizes, screens
from service.usecases.nights.nights import list_nights

blueprint = Pages("competition_prizes")


@blueprint.get("/competitions/<competition_id>/prizes")
def prizes(competition_id: str) -> ResponseReturnValue:
    context = current_context()
    found = competition_prizes.show_prizes(context, competition_id)
    return render_template(
        "books/competition_prizes.html",
        competition_id=competition_id,
        prizes=found,
        names=screens.names_of(context, (row["player"] for row in found["prizes"])),
        open_nights=list_nights(context, is_open=True)["items"],
    )


@blueprint.post("/competitions/<competition_id>/prizes")
def award(competition_id: str) -> ResponseReturnValue:
    fields, are_shares = typed_places(), forms.given("shares")
    amounts = None if are_shares else [amount(field, CASH, 0) for field in fields]
    percentages = [forms.whole(field) for field in fields] if are_shares else None
    paying = forms.given("paid"), forms.optional_text("night")
    save = partial(competition_prizes.award_prizes, current_context(), competition_id, amounts, percentages, *paying)
    return awarding(save, _("The prizes are saved.") if fields else _("The prizes are withdrawn."))
