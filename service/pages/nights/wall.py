"""The wall display."""

from flask import render_template
from flask.typing import ResponseReturnValue

from events.games.registry import PACKAGES
from service.pages import forms
from service.pages.routing import Pages
from service.pages.visitor import current_context
from service.usecases.nights import wall
from service.usecases.nights.polling import poll_club

blueprint = Pages("wall")


@blueprint.get("/wall")
def display() -> ResponseReturnValue:
    night = forms.optional_text("night")
    shown = wall.show_wall(current_context(), night)
    return render_template(
        "nights/wall.html", wall=shown, night=night, held=forms.optional_text("table"), games=list(PACKAGES)
    )


@blueprint.get("/wall/news")
def poll() -> ResponseReturnValue:
    return str(poll_club(current_context()))
