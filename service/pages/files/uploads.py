"""What the pages that import a file share. The server keeps no upload, so a page sends its file again to store it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import TypeVar

from flask import render_template, request
from flask.typing import ResponseReturnValue

from events.refusal import Refusal
from events.wording import Sentence, say
from service.hosting.requests import LARGEST_UPLOAD_MB
from service.hosting.statuses import status_of
from service.pages import forms
from service.pages.routing import done
from service.pages.templating import _
from service.pages.visitor import current_context, visitor
from service.usecases.callers import ADMIN, DIRECTOR, TREASURER
from service.usecases.context import Context

Report = TypeVar("Report", bound=Mapping[str, object])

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


def allow_a_large_body(_endpoint: str | None, _values: Mapping[str, object] | None) -> None:
    """Raise the limit before anything reads the form. The extra megabyte is for the fields around the file."""
    if request.method == "POST" and visitor().context.caller.has(ADMIN, DIRECTOR, TREASURER):
        request.max_content_length = (LARGEST_UPLOAD_MB + 1) << 20


def uploaded() -> bytes:
    if not (file := request.files.get("file")):
        raise Refusal("missing_field", "Choose a file.").adding(field="file")
    content: bytes = file.read()
    return content


def preview_or_import(
    content: bytes,
    choices: Mapping[str, object],
    run: Callable[[Context], Report],
    page: Callable[..., str],
    next_address: Callable[[Report], str],
) -> ResponseReturnValue:
    """Import a file by calling `run`, if this very file and these choices were previewed. Otherwise preview it."""
    digest = sha256(repr(choices).encode() + content).hexdigest()
    is_preview = forms.optional_text("previewed") != digest
    try:
        report = run(replace(current_context(), dry_run=is_preview))
    except Refusal as refusal:
        if refusal.rule in SETTLED_BY:
            refusal.details["field"], wording = SETTLED_BY[refusal.rule]
            refusal.sentence = _reworded(refusal.sentence, wording)
        if "preview" not in refusal.details:
            raise
        # The columns are shown with the refusal, since choosing others may be the answer to it.
        message = refusal.sentence.for_a_page().render(refusal.names, visitor().translate)
        shown = {"preview": refusal.details["preview"], "settling": refusal.details.get("field")}
        return page(choices=choices, refusal=message, **shown), status_of(refusal)
    if is_preview:
        return page(choices=choices, preview=report["preview"], report=report, digest=digest)
    return done(_("{file} has been imported.", file=request.files["file"].filename), next_address(report))


def import_page(template: str, **given: object) -> str:
    shown = dict.fromkeys(("preview", "report", "refusal", "settling")) | given
    return render_template(template, most_mb=LARGEST_UPLOAD_MB, **shown)


def _reworded(sentence: Sentence, wording: Sentence) -> Sentence:
    """Replace the wording of the innermost cause, and keep the sentences around it that name its sheet and line."""
    if isinstance(cause := sentence.facts.get("cause"), Sentence):
        return sentence._replace(facts={**sentence.facts, "cause": _reworded(cause, wording)})
    return wording._replace(facts=sentence.facts)
