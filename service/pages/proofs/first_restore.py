"""Restoring a spare copy on the first-run page, while the hall's phones wait."""

from http import HTTPStatus

from flask import Response, current_app, render_template, request, session
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from events.refusal import NotFound, Refusal
from service.hosting.requests import installation
from service.pages import forms
from service.pages.routing import Pages
from service.pages.shown_page import is_page
from service.pages.visitor import STAFF_PASS, TABLE_PASS
from service.usecases.proofs import spare_restoring

_HAD_NO_CLUB = "cardnight.had_no_club"

blueprint = Pages("first_restore", in_club=False)


@blueprint.get("/_/setup/<secret>/restore")
def choose(secret: str) -> ResponseReturnValue:
    folder, fault = forms.optional_text("folder"), None
    try:
        copies = spare_restoring.find_copies(installation(), secret, folder)
    except NotFound:
        raise
    except Refusal as refusal:
        copies, fault = [], refusal.sentence
    return render_template("proofs/first_restore.html", secret=secret, folder=folder, copies=copies, fault=fault)


@blueprint.post("/_/setup/<secret>/restore")
def restore(secret: str) -> ResponseReturnValue:
    path, keep_copying = forms.text("path"), forms.given("keep_copying")
    restored = spare_restoring.restore_first(installation(), secret, path, keep_copying=keep_copying)
    _follow_form_secret()
    return render_template("proofs/restored.html", restored=restored)


@blueprint.record_once
def _note_if_empty(state: BlueprintSetupState) -> None:
    if not state.app.extensions["cardnight"].club_ids():
        state.app.extensions[_HAD_NO_CLUB] = True
        state.app.before_request(_wait_for_a_club)


def _wait_for_a_club() -> Response | None:
    """Until there is a club, tell open pages that the server is not ready, so that a pad keeps its entries queued.

    The reply is no page, since drawing one would replace the cookie that the pad's form token belongs to.
    """
    if not (current_app.extensions[_HAD_NO_CLUB] and is_page()):
        return None
    if installation().club_ids():
        _follow_form_secret()
    elif request.cookies.keys() & {STAFF_PASS, TABLE_PASS} and request.accept_mimetypes.best != "text/html":
        return Response(status=HTTPStatus.SERVICE_UNAVAILABLE)
    return None


def _follow_form_secret() -> None:
    """Take up the secret that a restore may have brought. Every process does so once, when it first sees a club."""
    current_app.secret_key = installation().form_secret()
    current_app.extensions[_HAD_NO_CLUB] = False
    session.update(current_app.session_interface.open_session(current_app, request) or {})
    session.modified = bool(session)
