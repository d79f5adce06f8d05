"""The address that `cardnight demo` prints, and the tour that it opens."""

from flask import render_template
from flask.typing import ResponseReturnValue

from service.hosting.requests import client_address, installation
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.visitor import STAFF_PASS, current_context, remember
from service.usecases.callers import STAFF
from service.usecases.demo.entrance import enter_demo
from service.usecases.demo.tour import is_toured, show_tour

blueprint = Pages("demo")


@blueprint.get("/welcome/<secret>")
def welcome(secret: str) -> ResponseReturnValue:
    name = current_context().club_name
    remember(STAFF_PASS, enter_demo(installation(), name, secret, client_address()), name)
    return done(to=url_for(".tour"))


@blueprint.get("/tour")
def tour() -> ResponseReturnValue:
    return render_template("demo/tour.html", tour=show_tour(current_context()))


@blueprint.app_template_global()
def has_tour() -> bool:
    context = current_context()
    return context.caller.has(*STAFF) and is_toured(context)
