"""Templates of a club's regular nights, and the settings with which a new night starts."""

from collections.abc import Mapping
from types import EllipsisType
from typing import TypedDict

from events.log.event_type import NoData
from events.nights.events import TEMPLATE_REMOVED, TEMPLATE_SAVED, NightSettings, TemplateSaved
from events.nights.nights import find_night
from events.nights.projections import FIRST_SETTINGS
from events.nights.settings import read_settings
from events.nights.templates import NightTemplate, find_template
from events.refusal import Refusal
from events.texts import clean_name
from events.weekdays import checked_weekday, weekday_of
from events.wording import quoted
from service.storage.append import Write
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, STAFF
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended, Created
from service.usecases.roster.names import NAMELESS

MOST_TEMPLATES = 30
NIGHTS_LOOKED_BACK = 50


class TemplateDetails(TypedDict):
    id: str
    name: str
    weekday: int | None
    settings: NightSettings


@command(DIRECTOR)
def add_template(
    _context: Context,
    log: Write,
    name: str,
    weekday: int | None = None,
    night: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Created:
    """Name a regular night. It starts from the settings of a `night`, or from none, and `settings` holds changes."""
    if len(log.find(NightTemplate)) >= MOST_TEMPLATES:
        raise Refusal("too_many_templates", "A club has at most {most} templates.", most=MOST_TEMPLATES)
    model = find_night(log, night).settings if night else FIRST_SETTINGS
    template_id = log.new_id("m")
    _save(log, template_id, clean_name(name), weekday, {**model, **read_settings(settings or {})})
    return {"id": template_id}


@command(DIRECTOR)
def change_template(
    _context: Context,
    log: Write,
    template_id: str,
    name: str | None = None,
    weekday: int | EllipsisType | None = ...,
    settings: Mapping[str, object] | None = None,
) -> Appended:
    """Change whatever is given. Nights that are open already keep their settings."""
    before = describe_template(log, find_template(log, template_id))
    name, day = before["name"] if name is None else clean_name(name), before["weekday"] if weekday is ... else weekday
    changed: NightSettings = {**before["settings"], **read_settings(settings or {})}
    if (name, day, changed) == (before["name"], before["weekday"], before["settings"]):
        raise Refusal("no_change", "Say what should change.")
    return {"position": _save(log, template_id, name, day, changed)}


@command(DIRECTOR)
def remove_template(_context: Context, log: Write, template_id: str) -> Appended:
    return {"position": log.append(find_template(log, template_id).id, TEMPLATE_REMOVED, NoData()).position}


@query(*STAFF)
def list_templates(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[TemplateDetails]:
    """List the templates from Monday to Sunday, and then those of no day."""
    found = sorted(log.find(NightTemplate), key=lambda one: (one.weekday is None, one.weekday))
    return slice_of([describe_template(log, one) for one in found], after, limit)


@query(*STAFF)
def show_template(_context: Context, log: Read, template_id: str) -> TemplateDetails:
    return describe_template(log, find_template(log, template_id))


def describe_template(log: Read, template: NightTemplate) -> TemplateDetails:
    name = log.text(template.name) or NAMELESS
    return TemplateDetails(id=template.id, name=name, weekday=template.weekday, settings=template.settings)


def template_for(log: Read, date: str, chosen: str | None = None) -> NightTemplate | None:
    """Find the template that a new night takes: the chosen one, or else that of its weekday."""
    if chosen is None:
        return next((one for one in log.find(NightTemplate) if one.weekday == weekday_of(date)), None)
    if template := log.get(NightTemplate, chosen):
        return template
    raise Refusal("unknown_template", "This club has no template {id}.", id=quoted(chosen)).adding(field="template")


def usual_settings(log: Read, date: str, template: NightTemplate | None) -> NightSettings:
    """Return a template's settings, or else those of the latest night up to a date, or of the latest of all.

    Nights that match a template are skipped if possible, so that their stakes are not copied to other days.
    """
    if template:
        return {**FIRST_SETTINGS, **template.settings}
    templates = log.find(NightTemplate)
    count = NIGHTS_LOOKED_BACK if templates else 1
    nights = latest_nights(log, count, until=date) or latest_nights(log, count)
    days, names = {one.weekday for one in templates}, {log.text(one.name) for one in templates}
    others = (night for night in nights if weekday_of(night.date) not in days and log.text(night.name) not in names)
    return {**FIRST_SETTINGS, **next(others, nights[0]).settings} if nights else FIRST_SETTINGS.copy()


def _save(log: Write, template_id: str, name: str, weekday: int | None, settings: NightSettings) -> int:
    for other in (describe_template(log, one) for one in log.find(NightTemplate) if one.id != template_id):
        if other["name"].casefold() == name.casefold():
            raise Refusal("template_exists", "There is a template of this name already.").adding(field="name")
        if weekday and other["weekday"] == weekday:
            taken = Refusal("weekday_taken", "This day has a template already: {name}.", name=quoted(other["name"]))
            raise taken.adding(field="weekday")
    data = TemplateSaved(weekday=checked_weekday(weekday), settings=settings)
    return log.append(template_id, TEMPLATE_SAVED, data, {"name": name}).position
