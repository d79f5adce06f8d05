"""Blind counts. The sheet holds no expected figure; those are on the page that follows it."""

from flask import request
from flask.typing import ResponseReturnValue

from events.books.projections import CASH, CHIPS
from service.pages import forms
from service.pages.books.amounts import amount, optional_amount
from service.pages.books.night_books import books_page
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.books import counting, screens
from service.usecases.paging import LARGEST_PAGE

blueprint = Pages("counts")


@blueprint.get("/books/<night>/count")
def sheet(night: str) -> ResponseReturnValue:
    context = current_context()
    found, counts = (
        counting.count_sheet(context, night),
        counting.list_counts(context, night, limit=LARGEST_PAGE)["items"],
    )
    return books_page(
        "count_sheet",
        night,
        stacks=screens.names_of(context, found["stacks"]),
        pots=screens.table_numbers(context, found["pots"]),
        counts=counts,
        times=screens.times_of(context, (count["position"] for count in counts)),
    )


@blueprint.post("/books/<night>/count")
def take_count(night: str) -> ResponseReturnValue:
    count = counting.take_count(
        current_context(),
        night,
        _counted("stack-"),
        _counted("pot-"),
        optional_amount("in_play", CHIPS),
        optional_amount("chip_case", CHIPS),
        optional_amount("cash_box", CASH),
    )
    return done(to=url_for(".count", position=count["position"]))


@blueprint.get("/books/counts/<int:position>")
def count(position: int) -> ResponseReturnValue:
    context = current_context()
    found = counting.show_count(context, position)
    window, later = found["between"], counting.later_entries(context, position)
    players = [line["player"] for line in found["lines"]]
    players += [line["player"] for entry in later for line in entry["postings"]]
    moments = [position, *(entry["position"] for entry in later)]
    return books_page(
        "count",
        found["night"],
        count=found,
        later=later,
        names=screens.names_of(context, players),
        numbers=screens.table_numbers(context, (line["table"] for line in found["lines"])),
        times=screens.times_of(context, [*moments, window["after"], window["before"]] if window else moments),
    )


@blueprint.post("/books/counts/<int:position>/settlement")
def settle(position: int) -> ResponseReturnValue:
    booking = counting.settle_count(current_context(), position, forms.optional_text("reason"))
    if booking["position"] == position:
        return done(_("Nothing is left to book."))
    return done(_("The difference is accepted."))


@blueprint.post("/books/counts/<int:position>/missing/<int:entry>")
def say_missing(position: int, entry: int) -> ResponseReturnValue:
    counting.explain_count(current_context(), position, entry, explains=True)
    return done(_("Entry {position} is taken to have happened before the count.", position=entry))


@blueprint.post("/books/counts/<int:position>/later/<int:entry>")
def say_later(position: int, entry: int) -> ResponseReturnValue:
    counting.explain_count(current_context(), position, entry, explains=False)
    return done(_("Entry {position} is taken to have happened after the count.", position=entry))


def _counted(prefix: str) -> dict[str, int]:
    names = [name for name in request.form if name.startswith(prefix) and forms.given(name)]
    return {name.removeprefix(prefix): amount(name, CHIPS, 0) for name in names}
