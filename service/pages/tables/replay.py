"""Stepping through a table, as it stands or as it stood."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.routing import Pages
from service.pages.shown_page import url_for
from service.pages.visitor import PLAYER_PASS, STAFF_PASS, TABLE_PASS, current_context
from service.usecases.tables.stepping import locate_event, show_step

blueprint = Pages("replay", (STAFF_PASS, TABLE_PASS, PLAYER_PASS))


@blueprint.get("/tables/<table_id>/replay")
def replay(table_id: str) -> ResponseReturnValue:
    if forms.given("position"):
        place = locate_event(current_context(), table_id, forms.whole("position"))
        return redirect(url_for(".replay", table_id=table_id, **place))
    step, as_of = forms.optional_whole("step"), forms.optional_whole("as_of")
    seat, entry = forms.optional_text("seat"), forms.optional_text("entry")
    # Whoever compares versions, or has just saved a correction, wants the final score.
    at_last_hand = as_of is None and not forms.given("end")
    shown = show_step(current_context(), table_id, step, as_of, seat, entry, at_last_hand=at_last_hand)
    return render_template("tables/replay/replay.html", t=shown, as_of=as_of)
