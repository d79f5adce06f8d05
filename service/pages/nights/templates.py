"""The templates of a club's regular nights."""

from flask import render_template
from flask.typing import ResponseReturnValue

from events.games.registry import PACKAGES
from events.nights.nights import rules_among
from events.weekdays import weekday_of
from service.pages import forms
from service.pages.nights.house_rules import typed_rules
from service.pages.nights.nights import typed_prices
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.callers import DIRECTOR
from service.usecases.nights import nights, templates

blueprint = Pages("night_templates")


@blueprint.get("/night-templates/new")
@blueprint.get("/night-templates/<template_id>")
def edit(template_id: str | None = None) -> ResponseReturnValue:
    """Show a template's form. A new one starts from the night that is named, or else from tonight's draft."""
    context = current_context()
    context.caller.must_have(DIRECTOR)
    if template_id:
        found = templates.show_template(context, template_id)
        name, weekday, settings = found["name"], found["weekday"], found["settings"]
    elif night_id := forms.optional_text("night"):
        night = nights.show_night(context, night_id)
        name, weekday, settings = night["name"] or "", weekday_of(night["date"]), night["settings"]
    else:
        name, weekday, settings = "", None, nights.draft_night(context)["settings"]
    return render_template(
        "nights/template.html",
        template_id=template_id,
        name=name,
        weekday=weekday,
        settings=settings,
        games=[rules_among(settings["games"], game) for game in PACKAGES],
    )


@blueprint.post("/night-templates")
@blueprint.post("/night-templates/<template_id>")
def save(template_id: str | None = None) -> ResponseReturnValue:
    context, name, weekday = current_context(), forms.text("name"), forms.optional_whole("weekday")
    settings = typed_prices() | {"games": [typed_rules(game) for game in forms.several("games")]}
    if template_id:
        templates.change_template(context, template_id, name, weekday, settings)
    else:
        templates.add_template(context, name, weekday, settings=settings)
    return done(_("The template is saved."), url_for("nights_page.index"))


@blueprint.post("/night-templates/<template_id>/removal")
def remove(template_id: str) -> ResponseReturnValue:
    templates.remove_template(current_context(), template_id)
    return done(_("The template is removed."), url_for("nights_page.index"))
