"""Routes for the bank's statements, and for reconciling the books with them."""

from dataclasses import replace
from http import HTTPStatus
from typing import cast

from flask import g

from service.api.bank import schemas
from service.api.files.imports import FILE_BODY
from service.api.routing import Blueprint, current_context, raw_body
from service.api.schemas import Appended, Paging, PagingQuery, list_of
from service.hosting.requests import LARGEST_UPLOAD_MB
from service.usecases import replies as common
from service.usecases.bank import importing, matches, paper, reconciliation, replies, statements, viewing
from service.usecases.callers import TREASURER
from service.usecases.files.choices import Choices
from service.usecases.paging import Page

blueprint = Blueprint("bank", "Reconciling with the bank.")


@blueprint.get("/bank/reconciliation")
@blueprint.arguments(schemas.ReconciliationDate, location="query")
@blueprint.response(HTTPStatus.OK, schemas.Reconciliation)
def show_reconciliation(query: schemas.ReconciliationQuery) -> replies.Reconciliation:
    """Give the bank's balance and ours at the end of a date, with all that stands between them."""
    return reconciliation.show_reconciliation(current_context(), **query)


@blueprint.post("/bank/imports")
@blueprint.doc(requestBody=FILE_BODY)
@blueprint.arguments(schemas.BankImportOptions, location="query")
@blueprint.response(HTTPStatus.CREATED, schemas.BankImport)
@blueprint.alt_response(HTTPStatus.OK, schema=schemas.BankImport, success=True, description="A preview.")
def import_statement(query: schemas.BankImportQuery) -> tuple[replies.StatementImport, HTTPStatus]:
    """Import the CSV or xlsx statement in the body. Lines that the club already has are not added again."""
    g.context.caller.must_have(TREASURER)
    dry_run, content = query.pop("dry_run", False), raw_body(LARGEST_UPLOAD_MB << 20)
    report = importing.import_statement(replace(current_context(), dry_run=dry_run), content, **cast("Choices", query))
    return report, HTTPStatus.OK if dry_run else HTTPStatus.CREATED


@blueprint.get("/bank/statements")
@blueprint.arguments(Paging, location="query")
@blueprint.response(HTTPStatus.OK, list_of(schemas.BankStatement))
def list_statements(query: PagingQuery) -> Page[replies.ShownStatement]:
    """List the bank's statements, the latest first."""
    return viewing.list_statements(current_context(), **query)


@blueprint.post("/bank/statements")
@blueprint.arguments(schemas.PaperStatement)
@blueprint.response(HTTPStatus.CREATED, schemas.PaperOpened)
def open_paper_statement(body: schemas.PaperStatementBody) -> paper.PaperOpened:
    """Begin a paper statement, with its dates and its closing balance."""
    return paper.open_paper_statement(current_context(), **body)


@blueprint.get("/bank/statements/<statement_id>")
@blueprint.response(HTTPStatus.OK, schemas.BankStatementDetails)
def show_bank_statement(statement_id: str) -> replies.StatementDetails:
    """Show a statement's lines, with their matches."""
    return viewing.show_statement(current_context(), statement_id)


@blueprint.post("/bank/statements/<statement_id>/changes")
@blueprint.arguments(schemas.BankStatementChanges)
@blueprint.response(HTTPStatus.CREATED, Appended)
def change_statement(body: schemas.BankStatementChangesBody, statement_id: str) -> common.Appended:
    """Give a statement its closing balance, or mend that or its dates."""
    return statements.change_statement(current_context(), statement_id, **body)


@blueprint.post("/bank/statements/<statement_id>/withdrawal")
@blueprint.response(HTTPStatus.CREATED, schemas.TextsErased)
def withdraw_statement(statement_id: str) -> statements.TextsErased:
    """Withdraw a statement, with the lines that no other has, and erase their texts. Entries stay."""
    return statements.withdraw_statement(current_context(), statement_id)


@blueprint.post("/bank/statements/<statement_id>/erasure")
@blueprint.arguments(schemas.LinesToErase)
@blueprint.response(HTTPStatus.CREATED, schemas.TextsErased)
def erase_statement_texts(body: schemas.LinesToEraseBody, statement_id: str) -> statements.TextsErased:
    """Erase the texts of a statement's lines, for good. Dates, amounts and matches stay."""
    return statements.erase_statement_texts(current_context(), statement_id, **body)


@blueprint.post("/bank/statements/<statement_id>/ticks")
@blueprint.arguments(schemas.Ticks)
@blueprint.response(HTTPStatus.CREATED, schemas.MatchesMade)
def tick_off(body: schemas.TicksBody, statement_id: str) -> matches.MatchesMade:
    """Say that entries are on a paper statement. Undoing a tick's match removes the tick."""
    return paper.tick_off(current_context(), statement_id, **body)


@blueprint.post("/bank/statements/<statement_id>/lines")
@blueprint.arguments(schemas.PaperLine)
@blueprint.response(HTTPStatus.CREATED, Appended)
def add_line(body: schemas.PaperLineBody, statement_id: str) -> common.Appended:
    """Copy a line from a paper statement."""
    return paper.add_line(current_context(), statement_id, **body)


@blueprint.post("/bank/lines/<int:position>/removal")
@blueprint.response(HTTPStatus.CREATED, Appended)
def remove_line(position: int) -> common.Appended:
    """Take a line off a paper statement."""
    return paper.remove_line(current_context(), position)


@blueprint.get("/bank/unmatched")
@blueprint.response(HTTPStatus.OK, schemas.LinesAndEntries)
def list_unmatched() -> replies.Unmatched:
    """List the lines, and the entries of the current account, that are in no match."""
    return reconciliation.list_unmatched(current_context())


@blueprint.post("/bank/matches")
@blueprint.arguments(schemas.BankMatches)
@blueprint.response(HTTPStatus.CREATED, schemas.MatchesMade)
def accept_matches(body: schemas.BankMatchesBody) -> matches.MatchesMade:
    """Accept matches, all or none. The two sides of each must have the same total."""
    return matches.accept_matches(current_context(), **body)


@blueprint.post("/bank/matches/<int:position>/undo")
@blueprint.response(HTTPStatus.CREATED, Appended)
def undo_match(position: int) -> common.Appended:
    """Undo a match. Its entries stay in the books."""
    return matches.undo_match(current_context(), position)


@blueprint.post("/bank/entries")
@blueprint.arguments(schemas.LinesToEnter)
@blueprint.response(HTTPStatus.CREATED, schemas.LinesEntered)
def enter_lines(body: schemas.LinesToEnterBody) -> matches.LinesEntered:
    """Make the entries that the books lack for some lines, under the lines' dates, and match them."""
    return matches.enter_lines(current_context(), **body)
