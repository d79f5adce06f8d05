"""Drawing the served pages' templates as files: with no request, another frame, and relative links."""

import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from flask import Flask, g
from jinja2 import ChoiceLoader, DictLoader, FileSystemLoader

from service.pages import templating
from service.pages.language import LANGUAGES, language
from service.pages.site import addresses
from service.pages.visitor import Visitor, visitor
from service.usecases.context import Context
from service.usecases.duplicate.analysis import known_analysis
from service.usecases.site.record import checkpoint_file

PAGES = Path(__file__).parents[1]
STATIC = PAGES / "static"
# Templates that need a server, and those that the site has in their place.
STAND_INS = {"base.html": "site/files/base.html", "proofs/checkpoint.html": "site/files/checkpoint.html"}
# The served pages that a shared template may link to.
ENDPOINTS: Mapping[str, Callable[..., str]] = {
    "pages.static": lambda name: f"static/{name}",
    "results_page.nights": lambda: addresses.FRONT_PAGE,
    "results_page.night": addresses.night_page,
    "results_page.board": addresses.board_page,
    "results_page.scorecard": addresses.scorecard_page,
    "competition_results_page.published": addresses.competition_page,
}


@contextmanager
def drawing(context: Context, code: str) -> Iterator[Context]:
    """Let pages be drawn in a language, and give the context with which to read for them."""
    with _app().app_context():
        reader = g.visitor = Visitor()
        reader.language = language(code if code in LANGUAGES else "en")
        reader.context = replace(context, translate=reader.translate, labels_names=True, idempotency=None)
        yield reader.context


def link_players(page_of: Mapping[str, str]) -> None:
    """Say whose page each published player's name leads to."""
    g.page_of = page_of


def draw(path: str, template: str, /, **shown: object) -> tuple[str, str]:
    """Draw the page at a path within the site. Gives that path, and its text."""
    g.folder = posixpath.dirname(path)
    return path, _app().jinja_env.get_template(template).render(shown)


@cache
def edition() -> str:
    """Digest the release and its templates, so that a site that an earlier one drew is drawn again."""
    files = sorted(path for folder in ("templates", "translations") for path in (PAGES / folder).rglob("*.*"))
    return sha256(metadata.version("cardnight").encode() + b"".join(map(Path.read_bytes, files))).hexdigest()


@cache
def _app() -> Flask:
    app, folder = Flask("cardnight-site", static_folder=None), PAGES / "templates"
    stand_ins = {name: (folder / own).read_text("utf-8") for name, own in STAND_INS.items()}
    templates = app.jinja_env
    templates.loader = ChoiceLoader([DictLoader(stand_ins), FileSystemLoader(folder)])
    templating.prepare(templates)
    templates.globals |= {
        "url_for": _url_for,
        "link": _link,
        "addresses": addresses,
        "checkpoint_file": checkpoint_file,
        "version_address": addresses.version_page,
        "player_address": lambda id: _link(addresses.player_page(g.page_of[id])) if id in g.page_of else None,
        "public_url": str,
        "analyse": lambda *board: known_analysis(visitor().context, *board),
    }
    return app


def _url_for(endpoint: str, /, **values: object) -> str:
    return _link(ENDPOINTS[endpoint](**{name: value for name, value in values.items() if value is not None}))


def _link(path: str) -> str:
    """Write the address of a file of the site, relative to the page being drawn."""
    return "../" * (g.folder.count("/") + 1) + path if g.folder else path
