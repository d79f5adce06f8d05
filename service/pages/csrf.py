"""Refusing forms that other sites send. Flask-WTF checks the token, and the origin is checked here."""

from datetime import UTC, datetime, timedelta

from flask import Flask, Request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFError, CSRFProtect
from itsdangerous import BadSignature

from events.refusal import Forbidden
from service.pages.shown_page import is_page
from service.pages.visitor import LONGEST_COOKIE_SECONDS

_protection = CSRFProtect()


def protect_forms(app: Flask, secret: str) -> None:
    app.secret_key, app.session_interface = secret, _TokenCookie()
    app.config.update(
        WTF_CSRF_CHECK_DEFAULT=False,  # the pages ask for the check, and the API takes no cookies
        WTF_CSRF_TIME_LIMIT=None,  # a pad stays open all night
        WTF_CSRF_SSL_STRICT=False,  # a browser may withhold the referrer, and the origin is checked instead
        WTF_CSRF_FIELD_NAME="csrf",
        WTF_CSRF_HEADERS=["Cardnight-Csrf"],
        SESSION_COOKIE_SAMESITE="Lax",
    )
    _protection.init_app(app)


def must_come_from_our_page() -> None:
    if request.method != "POST":
        return
    # A site on another port of this host can set our cookies, but cannot forge the origin.
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2] != request.host:
        raise _foreign_form()
    try:
        _protection.protect()
    except CSRFError:
        raise _foreign_form() from None


def _foreign_form() -> Forbidden:
    """Make the refusal. A pad that gets it keeps its entry, and sends it again when the page is next opened."""
    return Forbidden("foreign_form", "This form did not come from a page here. Open the page again, and resend it.")


class _TokenCookie(SecureCookieSessionInterface):
    """Flask's session, which holds nothing but the token. It is set once, so a pad's cached copy stays valid."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Read the cookie without checking its age, which would refuse it after a laptop's clock is put back."""
        if not (is_page() and (signer := self.get_signing_serializer(app))):
            return None
        try:
            return self.session_class(signer.loads(request.cookies.get(self.get_cookie_name(app), "")))
        except BadSignature:
            return self.session_class()

    def get_cookie_name(self, app: Flask) -> str:
        """Name the cookie after the port. Browsers share cookies between ports, and a demo has another secret."""
        port = request.host.rpartition(":")[2]
        return f"csrf-{port}" if port.isdigit() else "csrf"

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root + "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=LONGEST_COOKIE_SECONDS)
