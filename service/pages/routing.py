"""The blueprint that every module of pages uses, and the redirect and notice that follow a form."""

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import cast
from urllib.parse import quote, unquote

import flask
from flask import current_app, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from events.refusal import Refusal
from service.pages.csrf import must_come_from_our_page
from service.pages.visitor import STAFF_PASS, remember, visitor

LONGEST_NOTICE = 400  # a cookie holds about 4,000 bytes, and a quoted letter can take nine


class Pages(flask.Blueprint):
    """A blueprint of pages under a club's address, or with `in_club=False` outside any club.

    `passes` lists the kinds of sign-in cookie that its pages accept, in order of preference.
    """

    def __init__(self, name: str, passes: tuple[str, ...] = (STAFF_PASS,), *, in_club: bool = True) -> None:
        # The API's blueprints have plain names, so these are kept apart by a suffix.
        super().__init__(f"{name}_page", __name__, url_prefix="/<club>" if in_club else None)
        self._passes = passes
        self.url_value_preprocessor(self._take_club_name)
        self.before_request(must_come_from_our_page)
        self.before_request(_must_not_be_declined)
        self.before_request(lambda: self.choose_pass(request.view_args or {}))
        if in_club:
            self.url_defaults(_add_club_name)

    def choose_pass(self, arguments: Mapping[str, object]) -> None:
        """A subclass may narrow the passes that a page takes, given the arguments in its address."""

    def show(self, endpoint: str, arguments: Mapping[str, object]) -> ResponseReturnValue:
        """Call one of these pages' views from a request that was sent to another address."""
        own = dict(arguments)
        self._take_club_name(endpoint, own)
        self.choose_pass(own)
        return cast("ResponseReturnValue", current_app.view_functions[endpoint](**own))  # no view is async

    def _take_club_name(self, _endpoint: str | None, values: MutableMapping[str, object] | None) -> None:
        if values and "club" in values:
            visitor().club_name, visitor().passes = str(values.pop("club")), self._passes


def done(notice: str | None = None, to: str | None = None) -> Response:
    """Redirect after a form, by default to the form's own page, and show a notice there."""
    if notice:
        remember("notice", quote(notice[:LONGEST_NOTICE]))
    return redirect(to or back(), 303)


def take_notice() -> str | None:
    """Return the notice that `done` left, and clear it. A script's refresh leaves it for the next page opened."""
    notice = request.cookies.get("notice")
    if not notice or "Cardnight-Refresh" in request.headers:
        return None
    remember("notice", None)
    return unquote(notice)


def back() -> str:
    """Return the address of the page being shown, or of the page whose form was sent."""
    if request.method == "POST":
        with suppress(HTTPException):
            return own_address(request.form.get("back"))
        return own_address(None)  # the form was too large to read
    query = request.query_string.decode(errors="replace")
    return quote(request.script_root + request.path) + ("?" + quote(query, safe="=&%+") if query else "")


def own_address(given: str | None) -> str:
    """Return the given address if it is a path on this server, or else the front page."""
    if given and given.startswith("/") and given.isascii() and given.isprintable() and given[1:2] not in ("/", "\\"):
        return given
    return request.script_root + "/"


def _must_not_be_declined() -> None:
    """Refuse a form whose sender answered No to a question, so that its page comes back with what was typed."""
    if request.method == "POST" and "declined" in request.form:
        raise Refusal("declined", "Nothing was saved. Change the entry, or leave it.")


def _add_club_name(_endpoint: str, values: MutableMapping[str, object]) -> None:
    values.setdefault("club", visitor().club_name)
