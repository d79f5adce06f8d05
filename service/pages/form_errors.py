"""Showing a refusal as a page. A refused form gets its own page again, with what was typed and what is wrong."""

import re
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote, urlsplit

from flask import current_app, g, jsonify, make_response, redirect, render_template, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge
from werkzeug.wrappers import Response

from events.refusal import NotFound, Refusal, TooLarge, Unavailable
from service.hosting.statuses import status_of
from service.pages.routing import Pages, back
from service.pages.shown_page import FormError, RefusedForm
from service.pages.visitor import Visitor, visitor
from service.usecases.doubts import Question

_BACKTICKS = re.compile("`([^`]*)`")


def page_for(error: Exception) -> Response:
    refusal, status = _as_refusal(error)
    message = refusal.sentence.for_a_page().render(refusal.names, _in_plain_words)
    if request.accept_mimetypes.best == "application/json":
        reply = jsonify(refusal.details | {"rule": refusal.rule, "detail": message})
        reply.status_code = status
        return reply
    if refusal.rule == "role_needed" and visitor().club_name and not visitor().context.caller.roles:
        return redirect(url_for("entrance_page.sign_in", next=back()), HTTPStatus.SEE_OTHER)
    if isinstance(refusal, Question):
        return Response(
            render_template("question.html", message=message, rule=refusal.rule), status, mimetype="text/html"
        )
    if request.method == "POST" and not isinstance(error, HTTPException) and request.form.get("back"):
        found = FormError(request.form.get("form"), refusal.details.get("field"), message, request.form)
        try:
            if page := _page_of_form(found):
                page.status_code = status
                return page
        except Exception as failure:
            g.failure = failure  # for the request's line in the log; Flask would log its message, which may be private
            return page_for(InternalServerError())
    club_name, visitor().club_name = visitor().club_name, None  # the club or its database may be what is at fault
    home = url_for("entrance_page.home", club=club_name) if club_name and refusal.rule != "unknown_club" else None
    return Response(render_template("refused.html", message=message, home=home), status, mimetype="text/html")


def _in_plain_words(words: str) -> str:
    """Translate, and put a command or a word that is in backticks into quotes."""
    return _BACKTICKS.sub("“\\1”", visitor().translate(words))


def _as_refusal(error: Exception) -> tuple[Refusal, int]:
    if isinstance(error, Unavailable) and error.rule == "database_failed" and "context" not in g:
        # The cause can name the database's host and user, which a stranger has no need of.
        return Unavailable("database_failed", "The database failed. The server's log has the cause."), status_of(error)
    if isinstance(error, Refusal):
        return error, status_of(error)
    if isinstance(error, RequestEntityTooLarge):
        return TooLarge("too_large", "This is more than can be sent at once."), HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    if isinstance(error, HTTPException) and error.code and error.code != HTTPStatus.INTERNAL_SERVER_ERROR:
        if error.code in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
            return NotFound("no_page", "There is no page at this address."), error.code
        cause = error.description
        return Refusal("bad_request", "This request cannot be answered. {cause}", cause=cause), error.code
    failure = Unavailable("internal_error", "Cardnight failed. The server's log has the cause.")
    return failure, HTTPStatus.INTERNAL_SERVER_ERROR


def _page_of_form(error: FormError) -> Response | None:
    """Call the view of the page that the form names as its own. None if that page cannot be shown.

    One form may be on several pages, so the form says which, in its field `back`.
    """
    address, sender = urlsplit(back()), visitor()
    try:
        path = unquote(address.path.removeprefix(request.script_root))
        endpoint, arguments = current_app.url_map.bind(request.host).match(path, "GET")
        pages = current_app.blueprints.get(endpoint.rpartition(".")[0])
        if not isinstance(pages, Pages):
            return None
        g.refused_form = RefusedForm(error, endpoint, MultiDict(parse_qsl(address.query, keep_blank_values=True)))
        g.visitor = Visitor()  # the page may take other passes than the form's address does
        page = make_response(pages.show(endpoint, arguments))
        return page if page.status_code == HTTPStatus.OK and page.mimetype == "text/html" else None
    except (Refusal, HTTPException):
        return None
    finally:
        g.refused_form, g.visitor = None, sender
