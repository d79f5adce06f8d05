"""The club's settings, one's own password, backups and signing keys."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from service.hosting.requests import client_address, installation
from service.pages import forms
from service.pages.club.locality import locality_options
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.access import signing_in
from service.usecases.access.actors import who_am_i
from service.usecases.callers import STAFF
from service.usecases.club import settings
from service.usecases.paging import EVERYTHING
from service.usecases.proofs import backups, checkpoints

blueprint = Pages("club")


@blueprint.get("/club")
def overview() -> ResponseReturnValue:
    backup, me = backups.last_backup(current_context()), who_am_i(current_context())
    folder = installation().backups.path.absolute()
    return render_template("club/club.html", backup=backup, folder=folder, me=me, **locality_options())


@blueprint.post("/club")
def change_settings() -> ResponseReturnValue:
    settings.change_settings(
        current_context(),
        title=forms.text("title"),
        time_zone=forms.optional_text("time_zone"),
        currency=forms.optional_text("currency"),
        minor_digits=forms.optional_whole("minor_digits"),
    )
    return done(_("The settings have been saved."))


@blueprint.post("/club/password")
def change_password() -> ResponseReturnValue:
    current, password = request.form.get("current", ""), request.form.get("password", "")
    signing_in.change_password(current_context(), current, password, client_address())
    return done(_("Your password has been changed, and your other devices are signed out."))


@blueprint.post("/club/backups")
def back_up() -> ResponseReturnValue:
    backups.back_up_now(current_context())
    return done(_("A backup has been taken."))


@blueprint.get("/club/keys")
def keys() -> ResponseReturnValue:
    context = current_context()
    context.caller.must_have(*STAFF)
    checkpoint = checkpoints.current_checkpoint(context)
    return render_template(
        "club/keys.html", current=checkpoint, keys=checkpoints.list_keys(context, limit=EVERYTHING)["items"]
    )


@blueprint.post("/club/keys")
def rotate_key() -> ResponseReturnValue:
    checkpoints.rotate_key(current_context())
    return done(_("A new key signs from now on."))
