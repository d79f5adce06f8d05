"""Anyone may check a receipt or a checkpoint against the club's record."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from events.books.entries import entry_title
from events.refusal import Refusal
from service.pages import forms
from service.pages.routing import Pages
from service.pages.shown_page import form_error
from service.pages.visitor import PLAYER_PASS, STAFF_PASS, current_context
from service.usecases.books.screens import names_of
from service.usecases.callers import STAFF
from service.usecases.proofs.receipts import judge_proof

blueprint = Pages("checking", (STAFF_PASS, PLAYER_PASS))


@blueprint.get("/check")
def ask() -> ResponseReturnValue:
    """Show the form, or the verdict on the checkpoint that a printed QR code brings as `note`."""
    if forms.given("note") and not form_error():
        return _verdict(forms.text("note"))
    return render_template("proofs/check.html", verdict=None)


@blueprint.post("/check")
def check() -> ResponseReturnValue:
    upload = request.files.get("file")
    if not (upload or forms.given("note")):
        raise Refusal("missing_field", "Choose a file, or paste its text.").adding(field="note")
    return _verdict(upload.read() if upload else forms.text("note"))


def _verdict(proof: str | bytes) -> str:
    context = current_context()
    verdict = judge_proof(context, proof)
    player = verdict["statement"]["player"] if verdict["statement"] else None
    name = names_of(context, [player])[player] if player and context.caller.has(*STAFF) else None
    return render_template("proofs/check.html", verdict=verdict, name=name, title_of=entry_title)
