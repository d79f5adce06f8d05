"""Settling up at a table that plays for money."""

from flask import render_template
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.routing import done
from service.pages.tables.table import TablePages
from service.pages.templating import _
from service.pages.visitor import STAFF_PASS, TABLE_PASS, current_context
from service.usecases.books import stakes

blueprint = TablePages("stakes", (STAFF_PASS, TABLE_PASS))


@blueprint.get("/tables/<table_id>/stakes")
def settling(table_id: str) -> ResponseReturnValue:
    return render_template("books/settling.html", stakes=stakes.show_stakes(current_context(), table_id))


@blueprint.post("/tables/<table_id>/stakes")
def settle_up(table_id: str) -> ResponseReturnValue:
    stakes.settle_up(current_context(), table_id, forms.text("way"), forms.whole("version"))
    return done()


@blueprint.post("/tables/<table_id>/stakes/undo")
def undo(table_id: str) -> ResponseReturnValue:
    stakes.undo_settling(current_context(), table_id)
    return done(_("The settling up is taken back."))
