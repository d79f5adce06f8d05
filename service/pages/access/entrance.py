"""A club's door: staff sign in, and a phone enters its table by QR code or PIN."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.hosting.requests import client_address, installation
from service.pages import forms
from service.pages.routing import Pages, done, own_address
from service.pages.shown_page import url_for
from service.pages.visitor import PLAYER_PASS, STAFF_PASS, TABLE_PASS, current_context, remember, visitor
from service.usecases.access import signing_in
from service.usecases.access.authentication import authenticate
from service.usecases.callers import ADMIN, DIRECTOR, STAFF

blueprint = Pages("entrance", (STAFF_PASS, TABLE_PASS, PLAYER_PASS))


@blueprint.get("/")
def home() -> ResponseReturnValue:
    caller = current_context().caller
    if caller.has(*STAFF):
        return redirect(url_for(".home") + ("nights" if caller.has(DIRECTOR, ADMIN) else "books"))
    return sign_in()


@blueprint.get("/sign-in")
def sign_in() -> ResponseReturnValue:
    return render_template("access/entrance.html", table=current_context().caller.table)


@blueprint.post("/sign-in")
def start_session() -> ResponseReturnValue:
    name, password = current_context().club_name, request.form.get("password", "")
    token = signing_in.sign_in(installation(), name, forms.text("login"), password, client_address())
    remember(STAFF_PASS, token, name)
    return done(to=own_address(forms.optional_text("next") or url_for(".home")))


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    context = current_context()
    signing_in.sign_out(context)
    for kind in visitor().passes:
        remember(kind, None, context.club_name)
    return done(to=url_for(".home"))


@blueprint.post("/t")
def enter_by_pin() -> ResponseReturnValue:
    return enter_by_code(forms.text("pin"))


@blueprint.get("/t/<secret>")
def enter_by_code(secret: str) -> ResponseReturnValue:
    name = current_context().club_name
    token = signing_in.enter_table(installation(), name, secret, client_address())
    remember(TABLE_PASS, token, name)
    return done(to=f"{url_for('.home')}tables/{authenticate(installation(), name, token).caller.table}")
