"""The WSGI application."""

import gc
from collections.abc import Callable
from typing import Any

import orjson
from flask import Flask, Response, g, request
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest
from werkzeug.middleware.proxy_fix import ProxyFix

from service.api.mounting import mount_api
from service.api.problems import problem_for
from service.api.routing import LARGEST_BODY
from service.failures import full_disk
from service.hosting.bodies import WholeRequest, must_have_arrived
from service.hosting.hosts import is_trusted
from service.hosting.packs import PRINTER
from service.hosting.request_log import log_requests, send_logs_to
from service.hosting.settings import TRUSTED_HOSTS, Settings
from service.hosting.sites import DRAW_SITE
from service.pages.form_errors import page_for
from service.pages.mounting import mount_pages
from service.pages.shown_page import is_page
from service.pages.site.building import draw_site
from service.pages.years.printing import Printer
from service.usecases.health import check_health
from service.usecases.installation import Installation
from service.usecases.proofs.backup_checks import start_checking
from service.usecases.proofs.spare_keeper import keep_spare_copy
from service.usecases.site.updating import keep_sites

# A personal link's address is a secret, and so is most of what is sent back. A reply may say otherwise for itself.
DEFAULT_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
}


class _App(Flask):
    request_class = WholeRequest

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Skip Flask's test of every hook of every request for being async, since nothing here is."""
        return func


class _FastJson(DefaultJSONProvider):
    def dumps(self, obj: Any, **_options: Any) -> str:
        return orjson.dumps(obj, option=orjson.OPT_NON_STR_KEYS).decode()


def app_from_environment() -> Flask:
    """Make the app of a server process, with the data, the settings and the log that the environment names."""
    settings = Settings.from_environment()
    send_logs_to(settings.log)
    app = create_app(Installation.from_environment(), settings)
    keep_spare_copy(app.extensions["cardnight"])
    keep_sites(app.extensions["cardnight"], draw_site)
    # What is loaded by now stays for good, and a full collection that walked it would hold up every request.
    gc.freeze()
    return app


def create_app(installation: Installation | None = None, settings: Settings | None = None) -> Flask:
    """Serve an installation; by default the one that the environment names."""
    app = _App("cardnight", static_folder=None)
    app.json = _FastJson(app)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.extensions["cardnight"] = installation or Installation.from_environment()
    app.register_error_handler(Exception, _answer_failure)
    log_requests(app)
    _apply_settings(app, settings or Settings.from_environment())
    app.before_request(must_have_arrived)
    app.extensions[PRINTER] = Printer
    app.extensions[DRAW_SITE] = draw_site
    mount_api(app)
    mount_pages(app)
    start_checking(app.extensions["cardnight"])

    @app.get("/healthz")
    def healthz() -> dict[str, str]:
        check_health(app.extensions["cardnight"])
        return {"status": "ok"}

    return app


def _answer_failure(error: Exception) -> ResponseReturnValue:
    g.failure = error = full_disk(error) or error  # for the request's line in the log
    return page_for(error) if is_page() else problem_for(error)


def _apply_settings(app: Flask, settings: Settings) -> None:
    app.config["PUBLIC_URL"] = settings.public_url
    app.extensions["cardnight"].database.limit_waiting(settings.lock_wait_seconds)
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]

    @app.before_request
    def must_be_trusted_host() -> None:
        # A load balancer asks for /healthz under whatever name it has for a node.
        if request.endpoint != "healthz" and not is_trusted(request.host, settings.trusted_hosts):
            raise BadRequest(f"This server does not answer to that name. Add the name to {TRUSTED_HOSTS}.")

    @app.after_request
    def add_default_headers(response: Response) -> Response:
        stated = {name.lower() for name, _ in response.headers}
        for name, value in DEFAULT_HEADERS.items():
            if name.lower() not in stated:
                response.headers.add(name, value)
        return response
