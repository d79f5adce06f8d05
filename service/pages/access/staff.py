"""Who may do what: staff users, and tokens for other programs."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.access import tokens, users
from service.usecases.paging import EVERYTHING
from service.usecases.roster import roster

blueprint = Pages("staff")


@blueprint.get("/club/staff")
def listing() -> ResponseReturnValue:
    context = current_context()
    found = users.list_users(context, limit=EVERYTHING)["items"]
    players = [(player["id"], player["name"]) for player in roster.players_by_name(context)]
    return render_template("access/staff.html", users=found, players=players)


@blueprint.post("/club/staff")
def add() -> ResponseReturnValue:
    login, password = forms.text("login"), request.form.get("password", "")
    users.add_user(current_context(), login, password, forms.several("roles"), forms.optional_text("player"))
    return done(_("{login} can now sign in.", login=login))


@blueprint.post("/club/staff/<user_id>")
def change(user_id: str) -> ResponseReturnValue:
    users.change_user(
        current_context(),
        user_id,
        login=forms.text("login"),
        roles=forms.several("roles"),
        player=forms.optional_text("player"),
        disabled=forms.given("disabled"),
    )
    return done(_("The account has been changed."))


@blueprint.post("/club/staff/<user_id>/password")
def set_password(user_id: str) -> ResponseReturnValue:
    users.set_password(current_context(), user_id, request.form.get("password", ""))
    return done(_("The account has its new password, and is signed out on other devices."))


@blueprint.get("/club/tokens")
def list_tokens() -> ResponseReturnValue:
    return render_template(
        "access/tokens.html", tokens=tokens.list_tokens(current_context(), limit=EVERYTHING)["items"]
    )


@blueprint.post("/club/tokens")
def add_token() -> ResponseReturnValue:
    """Issue a token and show it at once, since it is not stored."""
    made = tokens.add_token(current_context(), forms.text("name"), forms.several("roles"))
    return render_template("access/token.html", token=made["token"])


@blueprint.post("/club/tokens/<token_id>/revocation")
def revoke_token(token_id: str) -> ResponseReturnValue:
    tokens.revoke_token(current_context(), token_id)
    return done(_("The token no longer works."))
