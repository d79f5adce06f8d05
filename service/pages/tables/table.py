"""A table's page, and the addresses to which its queue sends entries."""

from collections.abc import Callable, Mapping
from http import HTTPStatus

from flask import jsonify, make_response, render_template, request
from flask.typing import ResponseReturnValue

from events.refusal import Refusal, Stale
from service.pages import forms
from service.pages.routing import Pages
from service.pages.visitor import STAFF_PASS, TABLE_PASS, current_context, visitor
from service.strict_json import parse
from service.usecases.callers import DIRECTOR
from service.usecases.disputes import disputing
from service.usecases.nights.polling import poll_table
from service.usecases.replies import Appended
from service.usecases.tables import correcting, recording
from service.usecases.tables.pad import entries_since, show_pad

EVENING_SECONDS = 12 * 3600


class _TablePages(Pages):
    def choose_pass(self, arguments: Mapping[str, object]) -> None:
        """Prefer the pass that may record: a treasurer who has scanned this table's code is its scorer here."""
        guest = visitor()
        if STAFF_PASS in request.cookies and (scorer := guest.holding(TABLE_PASS)):
            staff = guest.holding(STAFF_PASS)
            if scorer.caller.table == arguments["table_id"] and not (staff and staff.caller.has(DIRECTOR)):
                guest.passes = (TABLE_PASS,)


blueprint = _TablePages("table", (STAFF_PASS, TABLE_PASS))


@blueprint.get("/tables/<table_id>")
def pad(table_id: str) -> ResponseReturnValue:
    # Read first, so that an entry made meanwhile is noticed by the next poll.
    seen = poll(table_id)
    page = make_response(render_template("tables/page.html", t=show_pad(current_context(), table_id), seen=seen))
    if "notice" not in request.cookies:
        # With no link, the browser's copy is the only way back to the pad. The page renews itself on opening.
        page.headers |= {"Cache-Control": f"private, max-age={EVENING_SECONDS}", "Vary": "Cookie"}
    return page


@blueprint.get("/tables/<table_id>/news")
def poll(table_id: str) -> str:
    return "{version}.{disputes}".format_map(poll_table(current_context(), table_id))


@blueprint.post("/tables/<table_id>/entries")
def enter(table_id: str) -> ResponseReturnValue:
    action = parse(forms.text("action"))
    return _answer(table_id, lambda version: recording.record_action(current_context(), table_id, action, version))


@blueprint.post("/tables/<table_id>/undo")
def undo(table_id: str) -> ResponseReturnValue:
    return _answer(table_id, lambda version: correcting.take_back(current_context(), table_id, version))


@blueprint.post("/tables/<table_id>/call")
def call_director(table_id: str) -> ResponseReturnValue:
    return disputing.call_director(current_context(), table_id)


def _answer(table_id: str, store: Callable[[int], Appended]) -> ResponseReturnValue:
    """Store an entry. A conflict or an irregularity comes back as a question, with what the scorer needs to decide."""
    version = forms.whole("version")
    try:
        return store(version)
    except Stale:
        return jsonify(entries_since(current_context(), table_id, version) | {"ask": "conflict"}), HTTPStatus.CONFLICT
    except Refusal as refusal:
        if not refusal.details.get("can_stand"):
            raise
        what = refusal.sentence.facts["what"].render(refusal.names, visitor().language)
        return jsonify(ask="irregular", detail=what), HTTPStatus.UNPROCESSABLE_ENTITY
