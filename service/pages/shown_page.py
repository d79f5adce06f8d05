"""The page being shown. It is the one that the request asks for, or after a refused form that form's own page.

Code that draws a page asks here instead of reading `request`, which in the second case still describes the form.
"""

import re
from typing import Any, NamedTuple

import flask
from flask import g, request
from werkzeug.datastructures import MultiDict

# A club may be called api or healthz, and its pages are at none of these addresses.
_FOR_PROGRAMS = re.compile(r"/api/v\d|/healthz$")


class FormError(NamedTuple):
    form: str | None
    field: str | None
    message: str
    typed: MultiDict[str, str]


class RefusedForm(NamedTuple):
    """A form's error, and the endpoint and query of the page that the form is on."""

    error: FormError
    endpoint: str
    query: MultiDict[str, str]


def is_page() -> bool:
    return not _FOR_PROGRAMS.match(request.path)


def refused_form() -> RefusedForm | None:
    found: RefusedForm | None = g.get("refused_form")
    return found


def form_error() -> FormError | None:
    return refused.error if (refused := refused_form()) else None


def is_handling_form() -> bool:
    """Whether a sent form is being acted on. Once it is refused, the rest of the request only shows a page."""
    return request.method == "POST" and not refused_form()


def page_endpoint() -> str:
    return refused.endpoint if (refused := refused_form()) else request.endpoint or ""


def query() -> MultiDict[str, str]:
    return refused.query if (refused := refused_form()) else request.args


def parameters() -> MultiDict[str, str]:
    """The query, and the fields of a form that is being acted on."""
    return refused.query if (refused := refused_form()) else request.values


def url_for(endpoint: str, /, **values: Any) -> str:
    """Flask's `url_for`, but a leading dot stands for the blueprint of the page being shown."""
    if endpoint.startswith("."):
        endpoint = page_endpoint().rpartition(".")[0] + endpoint
    return flask.url_for(endpoint, **values)
