"""The club's page about its results site, and the choice to appear by initials."""

from flask import render_template
from flask.typing import ResponseReturnValue

from service.hosting.own_machine import is_at_the_machine
from service.hosting.sites import site_file
from service.pages import forms
from service.pages.language import LANGUAGES
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import PLAYER_PASS, current_context, visitor
from service.usecases.nights.nights import list_nights
from service.usecases.site import initials, keeping, replays

blueprint = Pages("site")
own_blueprint = Pages("own_initials", (PLAYER_PASS,))


@blueprint.app_template_global()
def site_status() -> keeping.SiteStatus:
    return keeping.show_site(visitor().context)


@blueprint.app_template_global()
def public_name(player_id: str) -> initials.PublicName:
    return initials.show_initials(visitor().context, player_id)


@blueprint.app_template_global()
def version_address(latest: str, version: int) -> str:
    """Give the address of a numbered version. The site has its own way, as it does for `player_address`."""
    return f"{latest}?version={version}"


@blueprint.app_template_global()
def player_address(_player_id: str) -> None:
    """Give no address, since only the site has a public page for each player."""


@blueprint.get("/club/site")
def overview() -> ResponseReturnValue:
    context, status = current_context(), site_status()
    nights = list_nights(context)["items"]
    night = forms.optional_text("night") or next((one["id"] for one in nights), None)
    return render_template(
        "site/site.html",
        status=status,
        at_the_machine=is_at_the_machine(),
        nights=nights,
        night=night,
        tables=replays.list_choices(context, night) if night else [],
        obstacles=replays.OBSTACLES,
        barring=replays.BARRING,
    )


@blueprint.get("/club/site.zip")
def download() -> ResponseReturnValue:
    asked = forms.optional_text("language")
    return site_file(current_context(), asked if asked and asked in LANGUAGES else visitor().language.code)


@blueprint.post("/club/site")
def choose_folder() -> ResponseReturnValue:
    typed, language = forms.text("folder"), forms.text("language")
    keeping.choose_folder(current_context(), typed, language, at_the_machine=is_at_the_machine())
    return done(_("The folder has been saved."))


@blueprint.post("/club/site/stop")
def stop() -> ResponseReturnValue:
    keeping.stop_keeping(current_context())
    return done(_("The folder is no longer updated. What is in it stays there until you delete it."))


@blueprint.post("/tables/<table_id>/site-replay")
def set_replay(table_id: str) -> ResponseReturnValue:
    replays.set_replay(current_context(), table_id, is_chosen := forms.given("published"))
    return done(
        _("The replay is chosen for the results site.") if is_chosen else _("The replay is taken off the results site.")
    )


@blueprint.post("/roster/<player_id>/initials")
def set_initials(player_id: str) -> ResponseReturnValue:
    initials.set_initials(current_context(), player_id, is_chosen := forms.given("initials"))
    return done(
        _("Published results now show only the initials.")
        if is_chosen
        else _("Published results now show the full name.")
    )


@own_blueprint.post("/me/initials")
def set_own_initials() -> ResponseReturnValue:
    return set_initials(current_context().caller.player or "")
