"""Who is looking at a page, and in which language. A pass is a cookie that holds the token of a sign-in."""

import secrets
from dataclasses import replace
from functools import cached_property
from hashlib import sha256

import orjson
from flask import Response, after_this_request, g, request

from events.books.entries import Cash
from events.refusal import Unauthenticated
from events.wording import Code
from service.hosting.requests import installation
from service.pages.language import LANGUAGES, Language, language
from service.pages.shown_page import is_handling_form
from service.pages.titles import title_of
from service.usecases.access.authentication import authenticate, public_context
from service.usecases.club.settings import ShownSettings, show_settings
from service.usecases.context import Context, Idempotency

# Each kind of pass has its own cookie, so a director who scans a table's code stays signed in.
STAFF_PASS, TABLE_PASS, PLAYER_PASS = "staff", "table", "player"
LONGEST_COOKIE_SECONDS = 400 * 24 * 3600


class Visitor:
    def __init__(self) -> None:
        self.club_name: str | None = None
        self.passes: tuple[str, ...] = ()
        self.form_key = secrets.token_urlsafe(12)

    @cached_property
    def language(self) -> Language:
        liked = [tag[:2].lower() for tag, _ in sorted(request.accept_languages, key=lambda offer: -offer[1])]
        return language(next(code for code in (request.cookies.get("language"), *liked, "en") if code in LANGUAGES))

    @cached_property
    def context(self) -> Context:
        """The context of the first valid pass that this page takes, or else that of the public."""
        assert self.club_name
        context = next(filter(None, map(self.holding, self.passes)), None) or public_context(
            installation(), self.club_name
        )
        g.context = context  # for the request's line in the log
        return replace(context, translate=self.translate, labels_names=True)

    def holding(self, kind: str) -> Context | None:
        """Return the context that this kind of pass gives the visitor, or None if they have no valid one."""
        token = request.cookies.get(kind)
        try:
            return authenticate(installation(), self.club_name, token) if token and self.club_name else None
        except Unauthenticated:
            return None

    @cached_property
    def settings(self) -> ShownSettings:
        return show_settings(self.context)

    def money(self, minor_units: int) -> str:
        return self.language.money(minor_units, self.settings["currency"], self.settings["minor_digits"])

    def translate(self, words: str) -> str:
        """Translate part of a sentence. Cash is written in the club's currency, and a code as its title."""
        if isinstance(words, Code):
            return title_of(words, self.language)
        return self.money(int(words)) if isinstance(words, Cash) else self.language.fact(words)


def visitor() -> Visitor:
    try:
        found: Visitor = g.visitor
    except AttributeError:
        found = g.visitor = Visitor()
    return found


def current_context(part: str = "") -> Context:
    """The visitor's context. For a form it has an idempotency key, so that sending the form twice stores it once.

    A view that runs several commands gives each a different `part`, so that each has its own key.
    """
    context = visitor().context
    if not is_handling_form():
        return context
    uploads = sorted((name, file.filename) for name, file in request.files.items(multi=True))
    typed = sorted(item for item in request.form.items(multi=True) if item[0] not in ("csrf", "back"))
    sent = orjson.dumps([request.path, part, typed, uploads])
    key = f"{request.form.get('key') or visitor().form_key} {sha256(sent).hexdigest()}"
    return replace(context, idempotency=Idempotency(key, sent), confirmed=frozenset(request.form.getlist("sure")))


def remember(name: str, value: str | None, club_name: str | None = None) -> None:
    """Set a cookie, or with None delete it. A pass is sent only to its own club's pages."""
    path = f"{request.script_root}/{club_name or ''}"

    @after_this_request
    def set_cookie(response: Response) -> Response:
        age = 0 if value is None else LONGEST_COOKIE_SECONDS
        response.set_cookie(name, value or "", age, path=path, secure=request.is_secure, httponly=True, samesite="Lax")
        return response
