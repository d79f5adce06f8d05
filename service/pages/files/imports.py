"""Importing a file, after a preview. The server keeps no upload: the page sends the file both times."""

import datetime
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256

from flask import render_template, request
from flask.typing import ResponseReturnValue

from events.games.registry import PACKAGES
from events.refusal import Refusal
from events.wording import Sentence, say
from service.hosting.requests import LARGEST_UPLOAD_MB
from service.hosting.statuses import status_of
from service.pages import forms
from service.pages.files.columns import sheet_choices
from service.pages.routing import Pages, done
from service.pages.templating import _
from service.pages.visitor import current_context, visitor
from service.usecases.callers import ADMIN, DIRECTOR, TREASURER
from service.usecases.files import importing
from service.usecases.files.choices import Choices
from service.usecases.nights.nights import list_nights
from service.usecases.proofs import archives

# These refusals name options of the command line. Here each names the field that settles it.
SETTLED_BY = {
    "no_date": ("date", say("This is read as a result, and has no date. Choose the night, or other columns.")),
    "no_header": ("file", say("No column is headed Name or Player. Choose below which column holds the names.")),
    "no_game": ("game", say("This result has no game. Choose the game below.")),
    "ambiguous_date": ("date_order", say("In {value}, day and month cannot be told apart. Choose the order below.")),
    "results_differ": (
        "replace",
        say(
            "This table of {date} was imported before with other figures. Tick the box below to take these, or, if it "
            "is another round, say so in a column called Round."
        ),
    ),
}

blueprint = Pages("imports")


@blueprint.url_value_preprocessor
def allow_a_large_body(_endpoint: str | None, _values: Mapping[str, object] | None) -> None:
    """Raise the limit before anything reads the form. The extra megabyte is for the fields around the file."""
    if request.method == "POST" and visitor().context.caller.has(ADMIN, DIRECTOR, TREASURER):
        request.max_content_length = (LARGEST_UPLOAD_MB + 1) << 20


@blueprint.get("/club/import")
def choose() -> ResponseReturnValue:
    importing.must_be_able_to_import(current_context())
    return _page()


@blueprint.post("/club/import")
def upload() -> ResponseReturnValue:
    """Only the very file and options that were previewed are stored. Anything else gets a preview."""
    context = current_context()
    importing.must_be_able_to_import(context)
    content, (date, choices) = _content(), _choices()
    digest = sha256(repr((date, choices)).encode() + content).hexdigest()
    is_preview = forms.optional_text("previewed") != digest
    try:
        with naming_fields():
            report = importing.import_file(replace(context, dry_run=is_preview), content, date, **choices)
    except Refusal as refusal:
        if "preview" not in refusal.details:
            raise
        # The columns are shown with the refusal, since choosing others may be the answer to it.
        message = refusal.sentence.for_a_page().render(refusal.names, visitor().translate)
        page = _page(
            choices=choices, preview=refusal.details["preview"], refusal=message, settling=refusal.details.get("field")
        )
        return page, status_of(refusal)
    if is_preview:
        return _page(choices=choices, preview=report["preview"], report=report, digest=digest)
    return done(_("{file} has been imported.", file=request.files["file"].filename))


def _page(**given: object) -> str:
    shown = dict.fromkeys(("preview", "report", "refusal", "settling")) | given
    context = current_context()
    nights = list_nights(context, is_open=True)["items"] if context.caller.has(DIRECTOR) else []
    return render_template("files/import.html", nights=nights, games=list(PACKAGES), most_mb=LARGEST_UPLOAD_MB, **shown)


def _content() -> bytes:
    if not (file := request.files.get("file")):
        raise Refusal("missing_field", "Choose a file.").adding(field="file")
    content: bytes = file.read()
    if archives.holds_archive(content):
        raise Refusal(
            "whole_club", "This archive holds a whole club. Whoever runs the server can import it as a new club."
        ).adding(field="file")
    return content


def _choices() -> tuple[datetime.date | None, Choices]:
    """Read the date for whatever has none, and the rest. A night that is chosen outranks the file's own dates."""
    date, fills_gaps = forms.date("date") if forms.given("date") else None, forms.given("fills_gaps")
    return date if fills_gaps else None, sheet_choices() | Choices(
        night=forms.optional_text("night") or (date.isoformat() if date and not fills_gaps else None),
        date_order=forms.optional_text("date_order"),
        game=forms.optional_text("game"),
        encoding=forms.optional_text("encoding"),
        replace=forms.given("replace"),
    )


@contextmanager
def naming_fields() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.rule in SETTLED_BY:
            refusal.details["field"], wording = SETTLED_BY[refusal.rule]
            refusal.sentence = _reworded(refusal.sentence, wording)
        raise


def _reworded(sentence: Sentence, wording: Sentence) -> Sentence:
    """Replace the wording of the innermost cause, and keep the sentences around it that name its sheet and line."""
    if isinstance(cause := sentence.facts.get("cause"), Sentence):
        return sentence._replace(facts={**sentence.facts, "cause": _reworded(cause, wording)})
    return wording._replace(facts=sentence.facts)
