"""Every sentence that a page can show. Run as a module, it brings the catalogues up to date with the source."""

import ast
import re
from collections import defaultdict
from functools import cache
from io import BytesIO

from babel.messages import Catalog, pofile
from jinja2 import Environment, nodes

from tests.support.needs import ROOT

TRANSLATED = ("ru", "fr")
# The command line and the server's settings speak English alone.
UNTRANSLATED = ("service/cli/", "service/hosting/", "service/api/")
REFUSALS = ("Refusal", "NotFound", "Stale", "Unauthenticated", "Forbidden", "TooLarge", "Unreadable", "Unavailable")
# By function, the place of the template among its arguments.
TEMPLATE_AT = {
    "say": 0,
    "Sentence": 0,
    "within": 0,
    "on_a_page": 0,
    "_": 0,
    "error": 2,
    "warning": 2,
    "Throttled": 1,
    "Damaged": 1,
}
TEMPLATE_AT |= dict.fromkeys(REFUSALS, 1)
# Babel's placeholders say nothing, and its dates would change the file on every run.
NEEDLESS_LINE = re.compile(rb'^(#, python-.*|"(Project-Id|Report-|POT?-|Last-|Language-Team|Generated-).*)\n', re.M)


def catalogue_path(code):
    return ROOT / "service" / "pages" / "translations" / f"{code}.po"


def catalogue(code):
    if not catalogue_path(code).exists():
        return Catalog(code)
    with catalogue_path(code).open("rb") as file:
        return pofile.read_po(file, code)


@cache
def messages():
    """The files that use each message. A plural is a pair."""
    found = defaultdict(set)
    for path in sorted(path for package in ("events", "service") for path in (ROOT / package).rglob("*")):
        name = path.relative_to(ROOT).as_posix()
        read = {".py": _in_python, ".html": _in_template}.get(path.suffix)
        if read and not name.startswith(UNTRANSLATED):
            for message in read(path.read_text(encoding="utf-8")):
                found[message].add(name)
    return dict(found)


def _in_python(source):
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name == "_n":
            yield tuple(argument.value for argument in call.args[:2])
        elif name in TEMPLATE_AT and len(call.args) > TEMPLATE_AT[name]:
            template = call.args[TEMPLATE_AT[name]]
            assert not isinstance(template, ast.JoinedStr | ast.BinOp), f"not a literal: {ast.unparse(call)}"
            choices = (template.body, template.orelse) if isinstance(template, ast.IfExp) else (template,)
            yield from (choice.value for choice in choices if isinstance(choice, ast.Constant))


def _in_template(source):
    for call in Environment().parse(source).find_all(nodes.Call):
        name = getattr(call.node, "name", None)
        if name == "_n":
            yield tuple(argument.value for argument in call.args[:2])
        elif name == "_" and isinstance(call.args[0], nodes.Const):
            yield call.args[0].value


def update(code):
    """Keep the translations that are still wanted, and add the new messages with none."""
    old, new = catalogue(code), Catalog(code, header_comment="# Model-written.", fuzzy=False)
    for message, files in messages().items():
        known = old.get(message)
        new.add(message, known.string if known else None, [(min(files), None)])
    written = BytesIO()
    pofile.write_po(written, new, width=0)
    catalogue_path(code).write_bytes(NEEDLESS_LINE.sub(b"", written.getvalue()))


if __name__ == "__main__":
    for language in TRANSLATED:
        update(language)
