"""Published results, which anyone may read."""

from flask import render_template
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.routing import Pages
from service.pages.visitor import current_context
from service.usecases.competitions import publishing as competition_publishing
from service.usecases.duplicate.publishing import scorecard_of
from service.usecases.duplicate.replies import PublishedDuplicate, PublishedPair
from service.usecases.paging import EVERYTHING
from service.usecases.standings import publishing
from service.usecases.standings.replies import PublishedNight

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


@blueprint.get("/results/<night_id>/boards/<int:number>")
def board(night_id: str, number: int) -> ResponseReturnValue:
    shown, duplicate, pairs = _published_pairs(night_id)
    for found in duplicate["boards"]:
        if found["board"] == number:
            return render_template("standings/board.html", shown=shown, pairs=pairs, board=found)
    raise publishing.not_published()


@blueprint.get("/results/<night_id>/pairs/<pair>")
def scorecard(night_id: str, pair: str) -> ResponseReturnValue:
    shown, duplicate, pairs = _published_pairs(night_id)
    for number, found in pairs.items():
        if number.replace(" ", "") == pair:
            rows = scorecard_of(duplicate, number)
            return render_template("standings/scorecard.html", shown=shown, pairs=pairs, pair=found, rows=rows)
    raise publishing.not_published()


def _published_pairs(night_id: str) -> tuple[PublishedNight, PublishedDuplicate, dict[str, PublishedPair]]:
    """Read the version that is asked for, its duplicate part, and its pairs by number."""
    shown = publishing.show_publication(current_context(), night_id, forms.optional_whole("version"))
    if (duplicate := shown["duplicate"]) is None:
        raise publishing.not_published()
    return shown, duplicate, {one["pair"]: one for one in duplicate["pairs"]}
