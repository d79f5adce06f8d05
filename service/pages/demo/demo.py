"""The address that `cardnight demo` prints."""

from flask.typing import ResponseReturnValue

from service.hosting.requests import client_address, installation
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.visitor import STAFF_PASS, current_context, remember
from service.usecases.demo.entrance import enter_demo

blueprint = Pages("demo")


@blueprint.get("/welcome/<secret>")
def welcome(secret: str) -> ResponseReturnValue:
    name = current_context().club_name
    remember(STAFF_PASS, enter_demo(installation(), name, secret, client_address()), name)
    return done(to=url_for("entrance_page.home"))
