"""Routes for taking files away."""

import datetime
from http import HTTPStatus
from typing import TypedDict

from flask import Response
from marshmallow import Schema, fields

from service.api.routing import Blueprint, current_context
from service.api.schemas import about, counted
from service.hosting.downloads import export_file
from service.usecases.files.export import Selection as SelectedPart

blueprint = Blueprint("exports", "Files to take away.")


class Selection(Schema):
    night = fields.String()
    season = fields.String()
    player = fields.String()
    first = fields.Date(data_key="from")
    last = fields.Date(data_key="to")
    year = counted(metadata=about("The position of a closing, for the books as they were signed."))


class SelectionQuery(TypedDict, total=False):
    night: str
    season: str
    player: str
    first: datetime.date
    last: datetime.date
    year: int


@blueprint.get("/exports/<kind>")
@blueprint.arguments(Selection, location="query")
@blueprint.response(HTTPStatus.OK, {"type": "string", "format": "binary"}, content_type="*/*")
def export(query: SelectionQuery, kind: str) -> Response:
    """Download a file of one kind. An unknown kind's problem lists them all."""
    return export_file(current_context(), kind, SelectedPart(**query))
