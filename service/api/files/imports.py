"""Routes for bringing files in."""

from dataclasses import replace
from http import HTTPStatus

from flask import g
from marshmallow import Schema, fields, validate

from events.wording import Json
from service.api.routing import Blueprint, current_context, raw_body
from service.api.schemas import Reply, about
from service.hosting.requests import LARGEST_UPLOAD_MB
from service.usecases.files import importing
from service.usecases.files.checking import FORMATS

blueprint = Blueprint("imports", "Files to bring in.")

FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


class ImportOptions(Schema):
    dry_run = fields.Boolean(data_key="preview", metadata=about("Say what would be added, and store nothing."))
    date = fields.Date(metadata=about("The night of tables that state none; else today."))
    form = fields.String(
        data_key="format",
        validate=validate.OneOf([*FORMATS, importing.SPREADSHEET]),
        metadata=about("Left out, it is told from the content."),
    )
    encoding = fields.String(
        validate=validate.Length(1, 40), metadata=about("Such as cp1251. Left out, it is guessed.")
    )
    date_order = fields.String(validate=validate.OneOf(["dmy", "mdy"]), metadata=about("For spreadsheets."))
    game = fields.String(metadata=about("For a spreadsheet's results that name none."))
    replace = fields.Boolean(metadata=about("Let a spreadsheet's figures replace those imported before."))


class ImportReport(Reply):
    tables = fields.List(fields.String(), required=True, metadata=about("New tables, in the file's order."))
    events = fields.Integer(required=True)
    skipped = fields.Integer(required=True, metadata=about("Tables that were already there."))
    with_findings = fields.Integer(metadata=about("New tables that have a finding."))
    boards = fields.Integer(metadata=about("New prepared boards."))
    results = fields.Integer(metadata=about("New lines on travellers."))
    warnings = fields.List(fields.String())
    plan = fields.Dict(metadata=about("In a preview: the new players, nights and tables."))


@blueprint.post("/imports")
@blueprint.doc(requestBody=FILE_BODY)
@blueprint.arguments(ImportOptions, location="query")
@blueprint.response(HTTPStatus.CREATED, ImportReport)
@blueprint.alt_response(HTTPStatus.OK, schema=ImportReport, success=True, description="A preview.")
def import_file(query: Json) -> tuple[Json, HTTPStatus]:
    """Import the file in the body, of at most 32 MB, whole or not at all."""
    importing.must_be_able_to_import(g.context)
    content, dry_run = raw_body(LARGEST_UPLOAD_MB << 20), query.pop("dry_run", False)
    report = importing.import_file(replace(current_context(), dry_run=dry_run), content, **query)
    return report, HTTPStatus.OK if dry_run else HTTPStatus.CREATED
