"""Routes of the templates of a club's regular nights."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields

from service.api.nights.nights import NightSettings, NightSettingsBody, NightTemplate
from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Created, Paging, PagingQuery, about, list_of, whole
from service.usecases import replies
from service.usecases.nights import templates
from service.usecases.paging import Page

blueprint = Blueprint("night_templates", "The names and settings of regular nights.")


class NightTemplateChange(Schema):
    name = fields.String()
    weekday = whole(1, 7, allow_none=True, metadata=about("From 1 for Monday. Nights on this day take it by default."))
    settings = fields.Nested(NightSettings, metadata=about("Only those that differ."))


class NightTemplateChangeBody(TypedDict, total=False):
    name: str
    weekday: int | None
    settings: NightSettingsBody


class NewNightTemplate(NightTemplateChange):
    name = fields.String(required=True)
    night = fields.String(metadata=about("A night whose settings it starts from."))


class NewNightTemplateBody(TypedDict):
    name: str
    weekday: NotRequired[int | None]
    settings: NotRequired[NightSettingsBody]
    night: NotRequired[str]


@blueprint.post("/night-templates")
@blueprint.arguments(NewNightTemplate)
@blueprint.response(HTTPStatus.CREATED, Created)
def add_template(body: NewNightTemplateBody) -> replies.Created:
    """Name a regular night, with its settings."""
    return templates.add_template(current_context(), **body)


@blueprint.get("/night-templates")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(NightTemplate))
def list_templates(query: PagingQuery) -> Page[templates.TemplateDetails]:
    """List the templates, from Monday to Sunday."""
    return templates.list_templates(current_context(), **query)


@blueprint.post("/night-templates/<template_id>/changes")
@blueprint.arguments(NightTemplateChange)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_template(body: NightTemplateChangeBody, template_id: str) -> replies.Appended:
    """Change a template. Nights that are open already keep their settings."""
    return templates.change_template(current_context(), template_id, **body)


@blueprint.post("/night-templates/<template_id>/removal")
@blueprint.response(HTTPStatus.CREATED, Appended)
def remove_template(template_id: str) -> replies.Appended:
    """Remove a template."""
    return templates.remove_template(current_context(), template_id)
