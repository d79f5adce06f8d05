"""Routes for bringing files in."""

import datetime
from dataclasses import replace
from http import HTTPStatus
from typing import TypedDict

from flask import g
from marshmallow import Schema, fields, validate

from service.api.routing import Blueprint, current_context, raw_body
from service.api.schemas import Reply, about
from service.hosting.requests import LARGEST_UPLOAD_MB
from service.usecases.files import importing, replies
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


class ImportOptionsQuery(TypedDict, total=False):
    dry_run: bool
    date: datetime.date
    form: str
    encoding: str
    date_order: str
    game: str
    replace: bool


class ImportLookalike(Reply):
    name = fields.String(required=True)
    like = fields.List(fields.String(), required=True, metadata=about("Names on the roster that it resembles."))


class ImportedSheet(Reply):
    name = fields.String(required=True, allow_none=True)
    kind = fields.String(required=True, allow_none=True, metadata=about("Null for a sheet that was passed over."))
    rows = fields.Integer(required=True)
    rounded = fields.Integer(required=True, metadata=about("Rows whose points had decimals."))
    ignored = fields.List(fields.String(), required=True, metadata=about("The headers of columns that were not read."))


class ImportReport(Reply):
    tables = fields.List(fields.String(), required=True, metadata=about("New tables, in the file's order."))
    events = fields.Integer(required=True)
    skipped = fields.Integer(required=True, metadata=about("Tables that were already there."))
    with_findings = fields.Integer(metadata=about("New tables that have a finding."))
    boards = fields.Integer(metadata=about("New prepared boards."))
    results = fields.Integer(metadata=about("New lines on travellers."))
    warnings = fields.List(fields.String())
    plan = fields.Dict(metadata=about("In a preview: the new players, nights and tables."))
    replaced = fields.List(fields.String(), metadata=about("Replaced results. This and the rest are for spreadsheets."))
    nights = fields.List(fields.Date(), metadata=about("The dates of new nights."))
    balances = fields.Integer(metadata=about("New opening balances."))
    players = fields.List(fields.String(), metadata=about("The names of new players."))
    lookalikes = fields.List(fields.Nested(ImportLookalike), metadata=about("In a preview: possible misspellings."))
    sheets = fields.List(fields.Nested(ImportedSheet))


@blueprint.post("/imports")
@blueprint.doc(requestBody=FILE_BODY)
@blueprint.arguments(ImportOptions, location="query")
@blueprint.response(HTTPStatus.CREATED, ImportReport)
@blueprint.alt_response(HTTPStatus.OK, schema=ImportReport, success=True, description="A preview.")
def import_file(query: ImportOptionsQuery) -> tuple[replies.ImportReport, HTTPStatus]:
    """Import the file in the body, of at most 32 MB, whole or not at all."""
    importing.must_be_able_to_import(g.context)
    content, dry_run = raw_body(LARGEST_UPLOAD_MB << 20), query.get("dry_run", False)
    report = importing.import_file(
        replace(current_context(), dry_run=dry_run),
        content,
        date=query.get("date"),
        form=query.get("form"),
        encoding=query.get("encoding"),
        date_order=query.get("date_order"),
        game=query.get("game"),
        replace=query.get("replace", False),
    )
    return report, HTTPStatus.OK if dry_run else HTTPStatus.CREATED
