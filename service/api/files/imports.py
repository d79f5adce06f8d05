"""Routes for bringing files in."""

import datetime
from dataclasses import replace
from http import HTTPStatus
from typing import cast

from flask import g
from marshmallow import Schema, fields, validate

from service.api.routing import Blueprint, current_context, raw_body
from service.api.schemas import Reply, about
from service.hosting.requests import LARGEST_UPLOAD_MB
from service.usecases.files import importing, replies
from service.usecases.files.checking import FORMATS
from service.usecases.files.choices import LAST_LINE, Choices

blueprint = Blueprint("imports", "Files to bring in.")

FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


class ImportOptions(Schema):
    dry_run = fields.Boolean(data_key="preview", metadata=about("Say what would be added, and store nothing."))
    date = fields.Date(metadata=about("The night of a hand record, and of tables that state none; else today."))
    night = fields.String(metadata=about("A night's id or date. Everything goes on it, whatever the file says."))
    form = fields.String(
        data_key="format",
        validate=validate.OneOf([*FORMATS, importing.SPREADSHEET]),
        metadata=about("Left out, it is told from the content."),
    )
    encoding = fields.String(
        validate=validate.Length(1, 40), metadata=about("Such as cp1251. Left out, it is guessed.")
    )
    sheet = fields.String(metadata=about("The only sheet of a workbook to read."))
    columns = fields.String(metadata=about("A spreadsheet's columns, counted from 1, as in name=1,balance=3."))
    header_line = fields.Integer(
        validate=validate.Range(0, LAST_LINE), metadata=about("The line of a spreadsheet's header; 0 for none.")
    )
    date_order = fields.String(validate=validate.OneOf(["dmy", "mdy"]), metadata=about("For spreadsheets."))
    game = fields.String(metadata=about("For a spreadsheet's results that name none."))
    replace = fields.Boolean(metadata=about("Let a spreadsheet's figures replace those imported before."))


class ImportOptionsQuery(Choices, total=False):
    dry_run: bool
    date: datetime.date


class ImportLookalike(Reply):
    name = fields.String(required=True)
    like = fields.List(fields.String(), required=True, metadata=about("Names on the roster that it resembles."))


class ImportedSheet(Reply):
    name = fields.String(required=True, allow_none=True)
    kind = fields.String(required=True, allow_none=True, metadata=about("Null for a sheet that was passed over."))
    rows = fields.Integer(required=True)
    rounded = fields.Integer(required=True, metadata=about("Rows whose points had decimals."))
    ignored = fields.List(fields.String(), required=True, metadata=about("The headers of columns that were not read."))


class ImportColumn(Reply):
    number = fields.Integer(required=True, metadata=about("From 1."))
    heading = fields.String(required=True)
    field = fields.String(required=True, allow_none=True, metadata=about("What it is read as."))
    samples = fields.List(fields.String(), required=True)


class ImportOutline(Reply):
    name = fields.String(required=True, allow_none=True)
    header_line = fields.Integer(required=True, metadata=about("0 if the sheet has no header."))
    columns = fields.List(fields.Nested(ImportColumn), required=True)


class ImportRow(Reply):
    sheet = fields.String(required=True, allow_none=True)
    line = fields.Integer(required=True)
    values = fields.Dict(fields.String(), fields.String(), required=True, metadata=about("By field."))


class ImportPreview(Reply):
    encoding = fields.String(required=True, allow_none=True, metadata=about("Null for a workbook."))
    nights = fields.List(fields.Date(), required=True, metadata=about("The dates that anything would go on."))
    rows = fields.List(fields.Nested(ImportRow), required=True, metadata=about("The first rows, as understood."))
    sheet_names = fields.List(fields.String(), required=True)
    sheets = fields.List(fields.Nested(ImportOutline), required=True)


class ImportReport(Reply):
    tables = fields.List(fields.String(), required=True, metadata=about("New tables, in the file's order."))
    events = fields.Integer(required=True)
    skipped = fields.Integer(required=True, metadata=about("Tables that were already there."))
    with_findings = fields.Integer(metadata=about("New tables that have a finding."))
    boards = fields.Integer(metadata=about("New prepared boards."))
    results = fields.Integer(metadata=about("New lines on travellers."))
    warnings = fields.List(fields.String())
    convention = fields.List(fields.String(), metadata=about("How a USEBIO session is scored, in sentences."))
    plan = fields.Dict(metadata=about("In a preview: the new players, nights and tables."))
    preview = fields.Nested(ImportPreview, metadata=about("In a preview, and in its refusal of a sheet's rows."))
    replaced = fields.List(fields.String(), metadata=about("Replaced results. This and the rest are for spreadsheets."))
    nights = fields.List(fields.Date(), metadata=about("The dates of new nights."))
    balances = fields.Integer(metadata=about("New opening balances."))
    contacts = fields.Integer(metadata=about("Players whose number, email address or phone number changed."))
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
    dry_run, date = query.pop("dry_run", False), query.pop("date", None)
    content = raw_body(LARGEST_UPLOAD_MB << 20)
    report = importing.import_file(replace(current_context(), dry_run=dry_run), content, date, **cast("Choices", query))
    return report, HTTPStatus.OK if dry_run else HTTPStatus.CREATED
