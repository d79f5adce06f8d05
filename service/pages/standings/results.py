"""Published results, which anyone may read."""

from flask import render_template
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.routing import Pages
from service.pages.visitor import current_context
from service.usecases.competitions import publishing as competition_publishing
from service.usecases.paging import EVERYTHING
from service.usecases.standings import publishing

NIGHTS_A_PAGE = 20

blueprint = Pages("results")


@blueprint.get("/results")
def nights() -> ResponseReturnValue:
    context, after = current_context(), forms.optional_text("after")
    page = publishing.list_publications(context, after, NIGHTS_A_PAGE)
    latest = publishing.show_publication(context, page["items"][0]["night"]) if page["items"] and not after else None
    competitions = competition_publishing.list_publications(context, limit=EVERYTHING)["items"] if not after else []
    return render_template(
        "standings/nights.html", nights=page["items"], older=page["next"], latest=latest, competitions=competitions
    )


@blueprint.get("/results/<night_id>")
def night(night_id: str) -> ResponseReturnValue:
    shown = publishing.show_publication(current_context(), night_id, forms.optional_whole("version"))
    return render_template("standings/results.html", shown=shown)
