"""Routes for taking files away."""

from contextlib import ExitStack
from http import HTTPStatus
from tempfile import TemporaryFile

from flask import Response, send_file
from marshmallow import Schema, fields

from events.wording import Json
from service.api.routing import Blueprint, current_club
from service.usecases.exports import exporting

blueprint = Blueprint("exports", "Files to take away.")


class Selection(Schema):
    night = fields.String()
    season = fields.String()
    player = fields.String()


@blueprint.get("/exports/<kind>")
@blueprint.arguments(Selection, location="query")
@blueprint.response(HTTPStatus.OK, {"type": "string", "format": "binary"}, content_type="*/*")
def export(query: Json, kind: str) -> Response:
    """Download a file of one kind. An unknown kind's problem lists them all."""
    club = current_club()
    with ExitStack() as on_failure:
        out = on_failure.enter_context(TemporaryFile())
        made = exporting.export(club, kind, out, exporting.Selection(**query))
        on_failure.pop_all()
    out.seek(0)
    return send_file(out, made.media_type, as_attachment=True, download_name=f"{club.name}-{kind}{made.suffix}")
