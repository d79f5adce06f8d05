"""Published results for another site to frame. It is the only page that may be, so it has no form and takes no pass."""

from flask import Response, make_response, render_template

from service.pages import forms
from service.pages.content_policy import FRAMEABLE_POLICY
from service.pages.language import LANGUAGES, language
from service.pages.routing import Pages
from service.pages.visitor import current_context, visitor
from service.usecases.standings import publishing

blueprint = Pages("embedded", passes=())


@blueprint.get("/results/embed")
def results() -> Response:
    """Show a night's results, by default the latest. A frame gets no cookies, so its address names the language."""
    if (code := forms.optional_text("language")) in LANGUAGES:
        visitor().language = language(code)
    context, night = current_context(), forms.optional_text("night")
    night = night or next((one["night"] for one in publishing.list_publications(context, limit=1)["items"]), None)
    shown = publishing.show_publication(context, night) if night else None
    response = make_response(render_template("standings/embedded.html", shown=shown))
    response.headers["Content-Security-Policy"] = FRAMEABLE_POLICY
    return response
