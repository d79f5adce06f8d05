"""Outside any club: the list of clubs, the first run, and the choice of language."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.hosting.requests import installation
from service.pages import forms
from service.pages.club.locality import locality_options
from service.pages.language import LANGUAGES
from service.pages.routing import Pages, done
from service.pages.shown_page import query, url_for
from service.pages.templating import _
from service.pages.visitor import STAFF_PASS, remember
from service.usecases.access import first_run

blueprint = Pages("front", in_club=False)


@blueprint.get("/")
def clubs() -> ResponseReturnValue:
    """Go to the only club, or ask for a club's name. Several are not listed, since they see nothing of each other."""
    names = list(installation().club_ids())
    wanted = names[0] if len(names) == 1 else query().get("club", "").strip()
    if wanted:
        return redirect(url_for("entrance_page.home", club=wanted))
    return render_template("access/clubs.html", has_clubs=bool(names))


@blueprint.get("/_/setup/<secret>")
def set_up_form(secret: str) -> ResponseReturnValue:
    first_run.must_be_first_run(installation(), secret)
    return render_template("access/first_run.html", secret=secret, **locality_options())


@blueprint.post("/_/setup/<secret>")
def set_up(secret: str) -> ResponseReturnValue:
    name = forms.text("club").lower()  # it is typed into phones, where capitals are a trap
    login, password = forms.text("login"), request.form.get("password", "")
    settings = {setting: forms.optional_text(setting) for setting in ("title", "time_zone", "currency")}
    token = first_run.set_up(installation(), secret, name, login, password, **settings)
    remember(STAFF_PASS, token, name)
    return done(_("The club is ready."), url_for("entrance_page.home", club=name))


@blueprint.post("/_/language")
def choose_language() -> ResponseReturnValue:
    if (code := forms.text("language")) in LANGUAGES:
        remember("language", code)
    return done()
