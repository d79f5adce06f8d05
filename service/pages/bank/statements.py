"""The bank's statements: importing a file, and ticking one off on paper."""

from functools import partial

from flask import render_template
from flask.typing import ResponseReturnValue

from events.books.entries import LARGEST_AMOUNT
from events.books.projections import CASH
from service.pages import forms
from service.pages.bank.bank import positions
from service.pages.books.amounts import amount
from service.pages.files.columns import sheet_choices
from service.pages.files.uploads import allow_a_large_body, import_page, preview_or_import, uploaded
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _, _n
from service.pages.visitor import current_context
from service.usecases.bank import importing, paper, statements, viewing
from service.usecases.callers import TREASURER
from service.usecases.files.choices import Choices

blueprint = Pages("bank_statements")
blueprint.url_value_preprocessor(allow_a_large_body)
_import_page = partial(import_page, "bank/import.html")


@blueprint.get("/bank/import")
def choose() -> ResponseReturnValue:
    current_context().caller.must_have(TREASURER)
    return _import_page()


@blueprint.post("/bank/import")
def upload() -> ResponseReturnValue:
    current_context().caller.must_have(TREASURER)
    stated = Choices(date_order=forms.optional_text("date_order"), encoding=forms.optional_text("encoding"))
    content, choices = uploaded(), sheet_choices() | stated
    return preview_or_import(
        content,
        choices,
        lambda context: importing.import_statement(context, content, **choices),
        _import_page,
        lambda _report: url_for("bank_page.overview"),
    )


@blueprint.post("/bank/statements")
def open_paper() -> ResponseReturnValue:
    opened = paper.open_paper_statement(current_context(), forms.date("first"), forms.date("last"), _closing())
    return done(to=url_for(".statement", statement_id=opened["id"]))


@blueprint.get("/bank/statements/<statement_id>")
def statement(statement_id: str) -> ResponseReturnValue:
    return render_template("bank/statement.html", statement=viewing.show_statement(current_context(), statement_id))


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
