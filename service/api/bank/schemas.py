"""The shapes of the bank's requests and replies."""

import datetime
from typing import NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from events.bank.events import Matched
from service.api.files.imports import ImportPreview
from service.api.schemas import (
    LARGEST_INTEGER,
    Created,
    Reply,
    about,
    figure,
    many,
    maybe_figure,
    maybe_text,
    one_of,
    warnings,
    whole,
)
from service.usecases.bank.matches import MONEY_IN, MONEY_OUT, LineEntries
from service.usecases.bank.reconciliation import KINDS
from service.usecases.files.choices import LAST_LINE


def _positions(description: str, *, required: bool = False) -> fields.List[int]:
    return fields.List(whole(), required=required, metadata=about(description))


class BankImportOptions(Schema):
    dry_run = fields.Boolean(data_key="preview", metadata=about("Say what would be added, and store nothing."))
    columns = fields.String(
        metadata=about("Counted from 1, as in date=1,out=4,in=5. By default, those of the last file with this header.")
    )
    header_line = fields.Integer(validate=validate.Range(0, LAST_LINE), metadata=about("0 for none."))
    date_order = fields.String(
        validate=validate.OneOf(["dmy", "mdy", "ymd"]), metadata=about("How the file writes its dates.")
    )
    sheet = fields.String(metadata=about("The sheet of a workbook to read."))
    encoding = fields.String(
        validate=validate.Length(1, 40), metadata=about("Such as cp1251. Left out, it is guessed.")
    )


class BankImportQuery(TypedDict, total=False):
    dry_run: bool
    columns: str
    header_line: int
    date_order: str
    sheet: str
    encoding: str


class BankImport(Reply):
    id = maybe_text("Null in a preview, and if the file adds nothing.")
    first = fields.Date(required=True)
    last = fields.Date(required=True)
    closing = maybe_figure("Null if the file states none.")
    added = figure("New lines.")
    known = figure("Lines that earlier statements gave.")
    is_new = fields.Boolean(required=True)
    warnings = fields.List(fields.String(), required=True)
    remembered = fields.Boolean(metadata=about("In a preview: the last file's columns were used."))
    preview = fields.Nested(ImportPreview)


class PaperStatement(Schema):
    first = fields.Date(required=True)
    last = fields.Date(required=True)
    closing = whole(-LARGEST_INTEGER, required=True)


class PaperStatementBody(TypedDict):
    first: datetime.date
    last: datetime.date
    closing: int


class PaperOpened(Created):
    warnings = warnings()


class BankStatementChanges(PaperStatement):
    first = fields.Date()
    last = fields.Date()


class BankStatementChangesBody(TypedDict):
    first: NotRequired[datetime.date]
    last: NotRequired[datetime.date]
    closing: int


class Ticks(Schema):
    entries = _positions("The entries that are on the statement.", required=True)


class TicksBody(TypedDict):
    entries: list[int]


class PaperLine(Schema):
    date = fields.Date(required=True)
    amount = whole(-LARGEST_INTEGER, required=True, metadata=about("Money in is positive."))
    text = fields.String(required=True)


class PaperLineBody(TypedDict):
    date: datetime.date
    amount: int
    text: str


class LinesToErase(Schema):
    lines = _positions("Left out, every line of the statement.")


class LinesToEraseBody(TypedDict):
    lines: NotRequired[list[int]]


class TextsErased(Reply):
    erased = figure("How many texts were erased.")


class BankMatch(Schema):
    lines = _positions("The bank's lines.", required=True)
    entries = _positions("Entries of the current account with the same total.", required=True)


class BankMatches(Schema):
    matches = fields.List(fields.Nested(BankMatch), required=True)


class BankMatchesBody(TypedDict):
    matches: list[Matched]


class MatchesMade(Reply):
    matches = _positions("The positions of the new matches.", required=True)


class LineEntry(Schema):
    kind = fields.String(required=True, validate=validate.OneOf([*MONEY_IN, *MONEY_OUT]))
    amount = whole(1, metadata=about("Its part of the line. The first entry may leave it out, and takes the rest."))
    player = fields.String()
    category = fields.String()
    payee = fields.String()
    voucher = fields.String()


class EntriesOfLine(Schema):
    line = whole(required=True)
    entries = fields.List(fields.Nested(LineEntry), required=True)


class LinesToEnter(Schema):
    lines = fields.List(fields.Nested(EntriesOfLine), required=True)


class LinesToEnterBody(TypedDict):
    lines: list[LineEntries]


class LinesEntered(MatchesMade):
    entries = _positions("The positions of the new entries.", required=True)
    warnings = warnings()


class BankLine(Reply):
    position = figure()
    date = fields.Date(required=True)
    amount = figure("Money in is positive.")
    text = fields.String(required=True, metadata=about("Empty for a tick, and once it is erased."))
    statement = fields.String(required=True, metadata=about("The first statement that had this line."))
    paper = fields.Boolean(required=True)


class BankEntry(Reply):
    position = figure()
    date = fields.Date(required=True)
    amount = figure("Money in is positive.")
    kind = fields.String(required=True)
    title = fields.String(required=True)
    player = maybe_text()
    name = maybe_text("Of the player, or else of the payee.")
    category = maybe_text()
    voucher = maybe_text()


class LinesAndEntries(Reply):
    lines = many(BankLine)
    entries = many(BankEntry)


class StandingMatch(LinesAndEntries):
    position = figure()


class BankStatement(Created):
    first = fields.Date(required=True)
    last = fields.Date(required=True)
    closing = maybe_figure()
    paper = fields.Boolean(required=True)
    lines = figure("How many it has.")
    unmatched = figure("How many of them are in no match.")


class BankStatementDetails(BankStatement):
    matches = many(StandingMatch)
    open_lines = many(BankLine, "Those in no match.")
    to_tick = many(BankEntry, "For a paper statement: the entries that could be on it.")
    unaccounted = figure("Its closing balance, less the one before it and the lines since.")


class BankDifference(LinesAndEntries):
    kind = one_of(*KINDS)
    amount = figure("What it adds to the bank's balance, over that of the books.")
    message = fields.String(required=True)
    other = fields.Nested(
        BankEntry, required=True, allow_none=True, metadata=about("The entry that is repeated, or the one in cash.")
    )
    by_name = fields.Boolean(required=True, metadata=about("A name or a voucher agrees too."))
    proposal = fields.Nested(LineEntry, required=True, allow_none=True, metadata=about("For a missing entry."))
    statement = maybe_text("For a gap: the statement whose closing balance shows it.")


class Reconciliation(Reply):
    date = fields.Date(required=True)
    first = maybe_text("The first date that a statement covers.")
    last = maybe_text("The last date that a statement covers.")
    bank = maybe_figure("`books` plus every difference. Null before the first statement.")
    bank_is_stated = fields.Boolean(required=True, metadata=about("False if no statement gives a balance."))
    books = figure()
    reconciled = fields.Boolean(required=True, metadata=about("Only money on its way stands between the two."))
    differences = many(BankDifference)


class ReconciliationDate(Schema):
    date = fields.Date(metadata=about("Left out, the last date of the statements."))


class ReconciliationQuery(TypedDict):
    date: NotRequired[datetime.date]
