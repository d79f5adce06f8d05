"""Reading and saving a form of prizes, whether they are a night's or a competition's."""

from collections.abc import Callable

from flask import render_template
from flask.typing import ResponseReturnValue

from service.hosting.statuses import status_of
from service.pages import forms
from service.pages.routing import done
from service.pages.visitor import visitor
from service.usecases.books.prize_paying import OVERPAID
from service.usecases.doubts import Question


def typed_places() -> list[str]:
    """List the fields of the places, down to the last that is filled in."""
    fields = forms.several("places")
    while fields and not forms.given(fields[-1]):
        fields.pop()
    return fields


def awarding(award: Callable[[bool | None], object], notice: str) -> ResponseReturnValue:
    """Call `award` with the answer to whether overpaid cash left the box, and ask that question if it arises."""
    answer = forms.optional_text("cash_left_box")
    try:
        award(None if answer is None else answer == "yes")
    except Question as question:
        if question.rule != OVERPAID:
            raise
        message = question.sentence.render(question.names, visitor().translate)
        return render_template("books/overpaid.html", message=message), status_of(question)
    return done(notice)
