"""Importing a file, after a preview."""

import datetime

from flask.typing import ResponseReturnValue

from events.games.registry import PACKAGES
from events.refusal import Refusal
from service.pages import forms
from service.pages.files.columns import sheet_choices
from service.pages.files.uploads import allow_a_large_body, import_page, preview_or_import, uploaded
from service.pages.routing import Pages
from service.pages.shown_page import url_for
from service.pages.visitor import current_context
from service.usecases.callers import DIRECTOR
from service.usecases.files import importing
from service.usecases.files.choices import Choices
from service.usecases.files.previewing import nights_on
from service.usecases.files.replies import ImportReport
from service.usecases.nights.nights import list_nights
from service.usecases.proofs import archives

blueprint = Pages("imports")
blueprint.url_value_preprocessor(allow_a_large_body)


@blueprint.get("/club/import")
def choose() -> ResponseReturnValue:
    importing.must_be_able_to_import(current_context())
    return _page(added=forms.several("added"), landed=nights_on(current_context(), forms.several("on")))


@blueprint.post("/club/import")
def upload() -> ResponseReturnValue:
    importing.must_be_able_to_import(current_context())
    content, (date, choices) = uploaded(), _choices()
    if archives.holds_archive(content):
        raise Refusal(
            "whole_club", "This archive holds a whole club. Whoever runs the server can import it as a new club."
        ).adding(field="file")
    return preview_or_import(
        content,
        {**choices, "date": date},
        lambda context: importing.import_file(context, content, date, **choices),
        _page,
        _address_after,
    )


def _address_after(report: ImportReport) -> str:
    """Give this page's address, with what the import added, so that the page can link to it."""
    counts = {"roster": report.get("players") or report.get("contacts"), "books": report.get("balances")}
    return url_for(".choose", added=[place for place, count in counts.items() if count], on=forms.several("lands_on"))


def _page(**given: object) -> str:
    context = current_context()
    nights = list_nights(context, is_open=True)["items"] if context.caller.has(DIRECTOR) else []
    return import_page("files/import.html", nights=nights, games=list(PACKAGES), **{"added": (), "landed": (), **given})


def _choices() -> tuple[datetime.date | None, Choices]:
    """Read the date for results that have none, and the other choices. A chosen night overrides the file's dates."""
    date, fills_gaps = forms.date("date") if forms.given("date") else None, forms.given("fills_gaps")
    return date if fills_gaps else None, sheet_choices() | Choices(
        night=forms.optional_text("night") or (date.isoformat() if date and not fills_gaps else None),
        date_order=forms.optional_text("date_order"),
        game=forms.optional_text("game"),
        encoding=forms.optional_text("encoding"),
        replace=forms.given("replace"),
    )
