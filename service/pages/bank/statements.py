"""The bank's statements: importing a file, and ticking one off on paper."""

from dataclasses import replace
from hashlib import sha256

from flask import render_template, request
from flask.typing import ResponseReturnValue

from events.books.entries import LARGEST_AMOUNT
from events.books.projections import CASH
from events.refusal import Refusal
from service.hosting.requests import LARGEST_UPLOAD_MB
from service.hosting.statuses import status_of
from service.pages import forms
from service.pages.bank.bank import positions
from service.pages.books.amounts import amount
from service.pages.files.columns import sheet_choices
from service.pages.files.imports import allow_a_large_body, naming_fields
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _, _n
from service.pages.visitor import current_context, visitor
from service.usecases.bank import importing, paper, statements
from service.usecases.callers import TREASURER
from service.usecases.files.choices import Choices

blueprint = Pages("bank_statements")
blueprint.url_value_preprocessor(allow_a_large_body)


@blueprint.get("/bank/import")
def choose() -> ResponseReturnValue:
    current_context().caller.must_have(TREASURER)
    return _import_page()


@blueprint.post("/bank/import")
def upload() -> ResponseReturnValue:
    """Only the very file and choices that were previewed are stored. Anything else gets a preview."""
    context = current_context()
    context.caller.must_have(TREASURER)
    if not (file := request.files.get("file")):
        raise Refusal("missing_field", "Choose a file.").adding(field="file")
    stated = Choices(date_order=forms.optional_text("date_order"), encoding=forms.optional_text("encoding"))
    content, choices = file.read(), sheet_choices() | stated
    digest = sha256(repr(choices).encode() + content).hexdigest()
    is_preview = forms.optional_text("previewed") != digest
    try:
        with naming_fields():
            report = importing.import_statement(replace(context, dry_run=is_preview), content, **choices)
    except Refusal as refusal:
        if "preview" not in refusal.details:
            raise
        message = refusal.sentence.for_a_page().render(refusal.names, visitor().translate)
        details = {"preview": refusal.details["preview"], "settling": refusal.details.get("field")}
        return _import_page(choices=choices, refusal=message, **details), status_of(refusal)
    if is_preview:
        return _import_page(choices=choices, preview=report["preview"], report=report, digest=digest)
    return done(to=url_for("bank_page.overview"))


def _import_page(**given: object) -> str:
    shown = dict.fromkeys(("preview", "report", "refusal", "settling")) | given
    return render_template("bank/import.html", most_mb=LARGEST_UPLOAD_MB, **shown)


@blueprint.post("/bank/statements")
def open_paper() -> ResponseReturnValue:
    opened = paper.open_paper_statement(current_context(), forms.date("first"), forms.date("last"), _closing())
    return done(to=url_for(".statement", statement_id=opened["id"]))


@blueprint.get("/bank/statements/<statement_id>")
def statement(statement_id: str) -> ResponseReturnValue:
    return render_template("bank/statement.html", statement=statements.show_statement(current_context(), statement_id))


@blueprint.post("/bank/statements/<statement_id>/changes")
def change(statement_id: str) -> ResponseReturnValue:
    statements.change_statement(current_context(), statement_id, _closing(), forms.date("first"), forms.date("last"))
    return done(_("The statement is changed."))


@blueprint.post("/bank/statements/<statement_id>/ticks")
def tick_off(statement_id: str) -> ResponseReturnValue:
    made = paper.tick_off(current_context(), statement_id, positions("entry"))
    return done(_n("{count} entry is ticked off.", "{count} entries are ticked off.", len(made["matches"])))


@blueprint.post("/bank/statements/<statement_id>/lines")
def add_line(statement_id: str) -> ResponseReturnValue:
    figure = amount("amount", CASH) * (1 if forms.text("way") == "in" else -1)
    added = paper.add_line(current_context(), statement_id, forms.date("date"), figure, forms.text("text"))
    return done(to=url_for("bank_page.line", position=added["position"]))


@blueprint.post("/bank/lines/<int:position>/removal")
def remove_line(position: int) -> ResponseReturnValue:
    paper.remove_line(current_context(), position)
    return done(_("The line is taken off the statement."))


@blueprint.post("/bank/statements/<statement_id>/withdrawal")
def withdraw(statement_id: str) -> ResponseReturnValue:
    statements.withdraw_statement(current_context(), statement_id)
    return done(_("The statement is withdrawn."), url_for("bank_page.overview"))


@blueprint.post("/bank/statements/<statement_id>/erasure")
def erase_texts(statement_id: str) -> ResponseReturnValue:
    lines = None if forms.text("line") == "all" else positions("line")
    erased = statements.erase_statement_texts(current_context(), statement_id, lines)["erased"]
    return done(_n("{count} text is erased.", "{count} texts are erased.", erased))


def _closing() -> int:
    return amount("closing", CASH, -LARGEST_AMOUNT)
