"""Publishing a competition, and its published results, which anyone may read."""

from flask import render_template
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.competitions.frame import competition_frame, competition_page
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.competitions import publishing

blueprint = Pages("competition_results")


@blueprint.get("/competitions/<competition_id>/publishing")
def review(competition_id: str) -> ResponseReturnValue:
    frame = competition_frame(competition_id)
    return competition_page("publishing", frame, draft=publishing.draft_publication(current_context(), competition_id))


@blueprint.post("/competitions/<competition_id>/publish")
def publish(competition_id: str) -> ResponseReturnValue:
    made = publishing.publish_competition(current_context(), competition_id, forms.optional_text("note"))
    return done(_("Version {version} is published.", version=made["version"]))


@blueprint.post("/competitions/<competition_id>/withdraw")
def withdraw(competition_id: str) -> ResponseReturnValue:
    version = forms.whole("version")
    publishing.withdraw_publication(current_context(), competition_id, version, forms.text("note"))
    return done(_("Version {version} is withdrawn.", version=version))


@blueprint.get("/results/competitions/<competition_id>")
def published(competition_id: str) -> ResponseReturnValue:
    shown = publishing.show_publication(current_context(), competition_id, forms.optional_whole("version"))
    return render_template("competitions/published.html", shown=shown)
