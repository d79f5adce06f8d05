"""A refusal as a page. After a form, that is the form's own page, with what was typed and what is wrong."""

from http import HTTPStatus
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

from flask import current_app, jsonify, redirect, render_template, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.wrappers import Response

from events.refusal import NotFound, Refusal, TooLarge, Unavailable
from service.hosting.statuses import status_of
from service.pages.plain_words import without_backticks
from service.pages.routing import back
from service.pages.visitor import visitor

_KEY = "cardnight.mistake"


class Mistake(NamedTuple):
    form: str | None
    field: str | None
    message: str
    typed: MultiDict[str, str]


def mistake() -> Mistake | None:
    return request.environ.get(_KEY)


def page_for(error: Exception) -> Response:
    refusal, status = _as_refusal(error)
    message = refusal.sentence.for_a_page().render(refusal.names, _in_plain_words)
    if request.accept_mimetypes.best == "application/json":
        reply = jsonify(refusal.details | {"rule": refusal.rule, "detail": message})
        reply.status_code = status
        return reply
    if refusal.rule == "role_needed" and visitor().club_name and not visitor().context.caller.roles:
        return redirect(url_for("entrance_page.sign_in", next=back()), HTTPStatus.SEE_OTHER)
    if request.method == "POST" and not isinstance(error, HTTPException) and request.form.get("back"):
        again = _shown_again(Mistake(request.form.get("form"), refusal.details.get("field"), message, request.form))
        if again.status_code == HTTPStatus.OK:
            again.status_code = status
            return again
    club_name, visitor().club_name = visitor().club_name, None  # the club or its database may be what is at fault
    home = url_for("entrance_page.home", club=club_name) if club_name and refusal.rule != "unknown_club" else None
    return Response(render_template("refused.html", message=message, home=home), status, mimetype="text/html")


def _in_plain_words(words: str) -> str:
    return without_backticks(visitor().translate(words))


def _as_refusal(error: Exception) -> tuple[Refusal, int]:
    if isinstance(error, Refusal):
        return error, status_of(error)
    if isinstance(error, RequestEntityTooLarge):
        return TooLarge("too_large", "This is more than can be sent at once."), HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    if isinstance(error, HTTPException) and error.code:
        if error.code in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
            return NotFound("no_page", "There is no page at this address."), error.code
        cause = error.description
        return Refusal("bad_request", "This request cannot be answered. {cause}", cause=cause), error.code
    failure = Unavailable("internal_error", "Cardnight failed. The server's log has the cause.")
    return failure, HTTPStatus.INTERNAL_SERVER_ERROR


def _shown_again(made: Mistake) -> Response:
    address = urlsplit(back())
    environ = {name: value for name, value in request.environ.items() if not name.startswith(("werkzeug", "CONTENT_"))}
    environ |= {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": unquote_to_bytes(address.path.removeprefix(request.script_root)).decode("latin-1"),
        "QUERY_STRING": address.query,
        "wsgi.input": BytesIO(),
        _KEY: made,
    }
    with current_app.app_context():
        return Response.from_app(current_app.wsgi_app, environ, buffered=True)
