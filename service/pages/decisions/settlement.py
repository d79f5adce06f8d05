"""Bringing up to date, from a preview, the figures that an older release left stale."""

from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.decisions import reviewing

blueprint = Pages("settlement")


@blueprint.get("/nights/<night_id>/due")
def review(night_id: str) -> ResponseReturnValue:
    frame = night_frame(night_id)
    preview = reviewing.preview_settlement(current_context(), night_id) if frame.due and frame.keeps_door else None
    return night_page("due", frame, "decisions/settlement.html", preview=preview)


@blueprint.post("/nights/<night_id>/due")
def settle(night_id: str) -> ResponseReturnValue:
    reviewing.settle_night(current_context(), night_id, forms.text("basis"))
    return done(_("The figures are up to date."))
