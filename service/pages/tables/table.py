"""A table's page, and the addresses to which its queue sends entries."""

from collections.abc import Callable, Mapping
from http import HTTPStatus

from flask import jsonify, make_response, render_template, request
from flask.typing import ResponseReturnValue

from events.refusal import Refusal, Stale, Unauthenticated
from service.hosting.requests import installation
from service.pages import forms
from service.pages.nights.clock import pad_news
from service.pages.routing import Pages
from service.pages.visitor import STAFF_PASS, TABLE_PASS, current_context, visitor
from service.strict_json import parse
from service.usecases.access.authentication import authenticate
from service.usecases.callers import DIRECTOR, STAFF
from service.usecases.context import Context
from service.usecases.disputes import disputing
from service.usecases.nights.polling import PadNews, poll_pad
from service.usecases.replies import Appended
from service.usecases.tables import correcting, ordering
from service.usecases.tables.due_player import DUE, MOST
from service.usecases.tables.pad import entries_since, is_night_open, next_game, show_pad
from service.usecases.tables.recording import record_entry

EVENING_SECONDS = 12 * 3600


class TablePages(Pages):
    """Pages for one table, which take a staff pass or the table's own."""

    def table_of(self, arguments: Mapping[str, object]) -> str:
        """Give the id of the table that an address names."""
        return str(arguments["table_id"])

    def choose_pass(self, arguments: Mapping[str, object]) -> None:
        """Prefer the pass that may record: a treasurer who has scanned this table's code is its scorer here."""
        guest = visitor()
        if STAFF_PASS in request.cookies and (scorer := guest.holding(TABLE_PASS)):
            staff = guest.holding(STAFF_PASS)
            if scorer.caller.scores(self.table_of(arguments)) and not (staff and staff.caller.has(DIRECTOR)):
                guest.passes = (TABLE_PASS,)


blueprint = TablePages("table", (STAFF_PASS, TABLE_PASS))
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(DUE=DUE, MOST=MOST))


@blueprint.get("/tables/<table_id>")
def pad(table_id: str) -> ResponseReturnValue:
    # Read first, so that an entry made meanwhile is noticed by the next poll.
    seen = _news(table_id).mark
    return kept_for_the_evening(render_template("tables/page.html", t=show_pad(current_context(), table_id), seen=seen))


def kept_for_the_evening(html: str) -> ResponseReturnValue:
    """Make a pad's page into a reply that the browser may keep, unless it shows a notice."""
    page = make_response(html)
    if "notice" not in request.cookies:
        # Without a connection, the browser's copy is the only way back to the pad. The page renews itself on opening.
        page.headers |= {"Cache-Control": f"private, max-age={EVENING_SECONDS}", "Vary": "Cookie"}
    return page


@blueprint.get("/tables/<table_id>/news")
def poll(table_id: str) -> ResponseReturnValue:
    """Answer with a mark that changes with the table, or with why the phone's pass no longer reaches it."""
    caller, token = current_context().caller, request.cookies.get(TABLE_PASS)
    if token and not caller.has(*STAFF) and not caller.scores(table_id):
        try:
            authenticate(installation(), current_context().club_name, token)
        except Unauthenticated as refusal:
            return refusal.rule, HTTPStatus.FORBIDDEN
        return "other_table", HTTPStatus.FORBIDDEN
    return pad_news(_news(table_id))


@blueprint.post("/tables/<table_id>/entries")
def enter(table_id: str) -> ResponseReturnValue:
    action = parse(forms.text("action"))
    return _answer(table_id, lambda version: record_entry(current_context(), table_id, action, version))


@blueprint.post("/tables/<table_id>/undo")
def undo(table_id: str) -> ResponseReturnValue:
    return _answer(table_id, lambda version: correcting.take_back(current_context(), table_id, version))


@blueprint.post("/tables/<table_id>/order/preview")
def preview_order(table_id: str) -> ResponseReturnValue:
    entries, order = parse(forms.text("entries")), parse(forms.optional_text("order") or "[]")
    basis, move = forms.optional_text("basis"), forms.optional_text("move")
    preview = ordering.preview_order(current_context(), table_id, entries, order, basis, move)
    lines = [list(shown["line"]) for shown in preview["lines"]]
    return jsonify(html=render_template("tables/order.html", o=preview), order=lines, basis=preview["basis"])


@blueprint.post("/tables/<table_id>/order")
def store_order(table_id: str) -> ResponseReturnValue:
    entries, order = parse(forms.text("entries")), parse(forms.text("order"))
    return ordering.store_order(current_context(), table_id, entries, order, forms.text("basis"))


@blueprint.post("/tables/<table_id>/call")
def call_director(table_id: str) -> ResponseReturnValue:
    return disputing.call_director(current_context(), table_id)


def _news(table_id: str) -> PadNews:
    context = current_context()
    mark, is_timed = poll_pad(context, table_id)
    return PadNews(" ".join(filter(None, (mark, _what_follows(context, table_id)))), is_timed)


def _what_follows(context: Context, table_id: str) -> str | None:
    """Name the next game at this table, or say that the night is closed."""
    # A table's own pass knows the latest game there, and ends with its night. Only staff need more queries.
    if not context.caller.has(*STAFF):
        return None if context.caller.table == table_id else str(context.caller.table)
    return next_game(context, table_id) if is_night_open(context, table_id) else "closed"


def _answer(table_id: str, store: Callable[[int], Appended]) -> ResponseReturnValue:
    """Store an entry. A conflict or an irregularity comes back as a question, with what the scorer needs to decide."""
    version = forms.whole("version")
    try:
        return store(version)
    except Stale:
        # The list of what was missed is for a pad of the first release that is still open.
        return jsonify(entries_since(current_context(), table_id, version) | {"ask": "conflict"}), HTTPStatus.CONFLICT
    except Refusal as refusal:
        if not refusal.details.get("can_stand"):
            raise
        what = refusal.sentence.facts["what"].render(refusal.names, visitor().language)
        return jsonify(ask="irregular", detail=what), HTTPStatus.UNPROCESSABLE_ENTITY
