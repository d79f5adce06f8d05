"""Putting the pages on an app."""

import re
from hashlib import sha256
from pathlib import Path

from flask import Blueprint, Flask, Response

from service.pages import templating
from service.pages.blueprints import BLUEPRINTS
from service.pages.content_policy import CONTENT_POLICY
from service.pages.csrf import protect_forms
from service.pages.quick_jinja import QuickEnvironment
from service.pages.shown_page import is_page

YEAR_SECONDS = 365 * 24 * 3600
# Windows takes media types from its registry, where scripts are often plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
COMMENTS = {".js": re.compile(rb"^ *//.*", re.MULTILINE), ".css": re.compile(rb"/\*.*?\*/", re.DOTALL)}


def mount_pages(app: Flask) -> None:
    app.jinja_environment = QuickEnvironment
    app.register_blueprint(_files())
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    protect_forms(app, app.extensions["cardnight"].form_secret())
    templating.prepare(app.jinja_env)
    app.after_request(_protect)


def _files() -> Blueprint:
    """Serve styles and scripts under a hash of their content, so that a phone keeps them but never a stale one."""
    files = Blueprint("pages", __name__, template_folder="templates")
    folder = Path(__file__).with_name("static")
    contents = {path.relative_to(folder).as_posix(): _as_served(path) for path in sorted(folder.rglob("*.*"))}
    edition = sha256(b"".join(contents.values())).hexdigest()[:12]

    @files.get("/_/static/<edition>/<path:name>")
    def static(edition: str, name: str) -> Response:
        if name not in contents:
            return Response(status=404)
        headers = {"Cache-Control": f"public, max-age={YEAR_SECONDS}, immutable"}
        return Response(contents[name], headers=headers, mimetype=MEDIA_TYPES[Path(name).suffix])

    @files.url_defaults
    def add_edition(_endpoint: str, values: dict[str, object]) -> None:
        values["edition"] = edition

    return files


def _as_served(path: Path) -> bytes:
    """Read a static file without its comments, which a phone on the hall's Wi-Fi need not fetch."""
    comments = COMMENTS.get(path.suffix)
    return comments.sub(b"", path.read_bytes()) if comments else path.read_bytes()


def _protect(response: Response) -> Response:
    if is_page():
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
    return response
