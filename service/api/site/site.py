"""Routes of the results site."""

from http import HTTPStatus
from typing import TypedDict

from flask import Response
from marshmallow import Schema, fields, validate

from service.api.routing import Blueprint, current_context
from service.api.schemas import Appended, Flag, Reply, about, warnings
from service.hosting.own_machine import is_at_the_machine
from service.hosting.sites import site_file
from service.usecases import doubts, replies
from service.usecases.site import initials, keeping, replays

blueprint = Blueprint("site", "Everything published, as files for any web host.")


class SiteLanguage(Schema):
    language = fields.String(
        load_default="en", validate=validate.OneOf(keeping.LANGUAGES), metadata=about("Of the site's pages.")
    )


class SiteLanguageQuery(TypedDict):
    language: str


class SiteFolder(SiteLanguage):
    folder = fields.String(required=True, metadata=about("The full path of a folder on the server."))


class SiteFolderBody(SiteLanguageQuery):
    folder: str


class SiteChanged(Reply):
    warnings = warnings()


class SiteStatus(Reply):
    state = fields.String(required=True, validate=validate.OneOf(keeping.STATES))
    cause = fields.String(required=True, allow_none=True, metadata=about("Of a failure."))
    updated = fields.String(required=True, allow_none=True, metadata=about("When the folder was last updated."))
    folder = fields.String(required=True, allow_none=True, metadata=about("Only for an admin."))
    language = fields.String(required=True, allow_none=True)


class SiteReplay(Schema):
    published = Flag(required=True)


class SiteReplayBody(TypedDict):
    published: bool


class InitialsChoice(Schema):
    initials = Flag(required=True)


class InitialsChoiceBody(TypedDict):
    initials: bool


class PublicName(Reply):
    initials = fields.Boolean(required=True, metadata=about("Whether published results show only the initials."))
    as_initials = fields.String(required=True)


@blueprint.get("/site")
@blueprint.response(HTTPStatus.OK, SiteStatus)
def show_site() -> keeping.SiteStatus:
    """Say whether a folder is set for the site, and whether it is up to date."""
    return keeping.show_site(current_context())


@blueprint.get("/site/files")
@blueprint.arguments(SiteLanguage, location="query")
@blueprint.response(HTTPStatus.OK, {"type": "string", "format": "binary"}, content_type="application/zip")
def download_site(query: SiteLanguageQuery) -> Response:
    """Download the site as a zip file."""
    return site_file(current_context(), query["language"])


@blueprint.post("/site")
@blueprint.arguments(SiteFolder)
@blueprint.response(HTTPStatus.CREATED, SiteChanged)
def choose_site_folder(body: SiteFolderBody) -> doubts.Warned:
    """Name a folder that is kept up to date in the background. Only from the server's own machine."""
    context = current_context()
    return keeping.choose_folder(context, body["folder"], body["language"], at_the_machine=is_at_the_machine())


@blueprint.post("/site/stop")
@blueprint.response(HTTPStatus.CREATED, SiteChanged)
def stop_keeping_site() -> doubts.Warned:
    """Stop updating the folder. What is in it stays there."""
    return keeping.stop_keeping(current_context())


@blueprint.post("/tables/<table_id>/site-replay")
@blueprint.arguments(SiteReplay)
@blueprint.response(HTTPStatus.CREATED, Appended)
def set_replay(body: SiteReplayBody, table_id: str) -> replies.Appended:
    """Choose a finished table's replay for the site, or take it off. A table that played for money is refused."""
    return replays.set_replay(current_context(), table_id, **body)


@blueprint.get("/players/<player_id>/initials")
@blueprint.response(HTTPStatus.OK, PublicName)
def show_initials(player_id: str) -> initials.PublicName:
    """Say whether a person appears by their initials."""
    return initials.show_initials(current_context(), player_id)


@blueprint.post("/players/<player_id>/initials")
@blueprint.arguments(InitialsChoice)
@blueprint.response(HTTPStatus.CREATED, Appended)
def set_initials(body: InitialsChoiceBody, player_id: str) -> replies.Appended:
    """Show a person by their initials, or again by their name, in all published results."""
    return initials.set_initials(current_context(), player_id, **body)
