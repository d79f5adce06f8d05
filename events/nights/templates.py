"""Templates: the names and settings of a club's regular nights."""

from typing import NamedTuple, TypedDict

from events.log.envelope import Event
from events.log.event_type import EventType, NoData
from events.log.projection import Facts, Rows, projection
from events.nights.events import NightSettings
from events.refusal import NotFound
from events.wording import quoted


class TemplateSaved(TypedDict):
    weekday: int | None
    settings: NightSettings


TEMPLATE_SAVED = EventType(
    "night_template.saved",
    TemplateSaved,
    "The whole template as it now is. Nights on its `weekday`, from 1 for Monday, take it unless another is chosen.",
    stream="the template",
    texts=("name",),
)
TEMPLATE_REMOVED = EventType(
    "night_template.removed", NoData, "Nights that were opened from it keep their settings.", stream="the template"
)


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
