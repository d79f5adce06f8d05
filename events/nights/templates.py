"""Templates: the names and settings of a club's regular nights."""

from typing import NamedTuple

from events.log.envelope import Event
from events.log.event_type import NoData
from events.log.projection import Facts, Rows, projection
from events.nights.events import NightSettings, TemplateSaved
from events.refusal import NotFound
from events.wording import quoted


@projection("proj_night_templates")
class NightTemplate(NamedTuple):
    id: str
    name: str
    weekday: int | None
    settings: NightSettings


def save_template(rows: Rows, event: Event[TemplateSaved]) -> None:
    rows.put(NightTemplate(event.stream, event.texts["name"], event.data["weekday"], event.data["settings"]))


def remove_template(rows: Rows, event: Event[NoData]) -> None:
    rows.delete(NightTemplate, event.stream)


def find_template(facts: Facts, template_id: str) -> NightTemplate:
    template = facts.get(NightTemplate, template_id)
    if template is None:
        raise NotFound("unknown_template", "This club has no template {id}.", id=quoted(template_id))
    return template
