"""Writes the parts of the manual that the code already knows: `make docs`.

A page marks such a part with `<!-- make docs: NAME -->` and `<!-- end -->`.
"""

import re
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from service.api.routing import PREFIX
from service.app import create_app
from service.cli.main import cardnight
from service.hosting.settings import Settings
from service.storage.backup_files import KEPT_BY_DEFAULT
from service.usecases.files.exporting import EXPORTS
from service.usecases.installation import Installation
from service.usecases.proofs.spare_keeper import LONGEST_PAUSE_SECONDS, USUAL_PAUSE_SECONDS
from tests.access.test_permissions import INSIDERS, OUTSIDERS, ROWS, STAFF, rule_of
from tests.docs import event_reference
from tests.support.needs import ROOT

MARKED = re.compile(r"(?s)(<!-- make docs: (\w+) -->\n).*?(<!-- end -->)")
SHARED_FLAGS = {"--club", "--data", "--json"}
# The code has each variable's name and default, but no sentence about it.
VARIABLES = {
    "DATA": ("The data folder, with the SQLite database, the signing keys and the backups.", "your user data folder"),
    "DATABASE_URL": (
        "A database such as `postgresql://user:password@host/name`. Needs the `postgres` extra.",
        "SQLite",
    ),
    "PUBLIC_URL": ("The address in QR codes and links, with no path. Its host is trusted.", "that of the request"),
    "TRUSTED_HOSTS": ("More host names, separated by commas. `.example.org` includes its subdomains.", "none"),
    "PROXIES": ("How many proxies stand in front of the server.", Settings.proxies),
    "LOCK_WAIT": ("How many seconds a request waits for a lock.", Settings.lock_wait_seconds),
    "BACKUPS_KEPT": ("How many [automatic backups](backup.md#automatic-backups) of a kind are kept.", KEPT_BY_DEFAULT),
    "SPARE_SECONDS": (
        f"The seconds between [spare copies](spare-copy.md), at most {LONGEST_PAUSE_SECONDS}.",
        USUAL_PAUSE_SECONDS,
    ),
    "LOG": ("A file for the log, or `-` for stderr.", "`server.log` in the data folder; stderr under `wsgi.py`"),
}


def table(headings, rows):
    lines = ("| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |\n" for row in (headings, *rows))
    return next(lines) + "|---" * len(headings) + "|\n" + "".join(lines)


def in_code(names):
    return ", ".join(f"`{name}`" for name in names)


def callers(allowed):
    """Name a set of callers from permissions.txt in the words that routes.md explains."""
    if allowed >= OUTSIDERS:
        return "anyone"
    if allowed >= INSIDERS:
        return "any token" if "results" in allowed else "any token but results"
    names = ["staff"] if allowed >= STAFF else sorted(allowed & STAFF)
    for kind, word in (("scorer", "phone"), ("player", "link")):
        if kind in allowed:
            names.append(f"any {word}" if f"other-{kind}" in allowed else f"own {word}")
    return ", ".join(names + ["results"] * ("results" in allowed))


def fields(operation, document):
    """The names in an operation's query and JSON body, with `?` after those that may be left out."""
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    body = document["components"]["schemas"][body["$ref"].rpartition("/")[2]] if "$ref" in body else body
    in_body = [name + "?" * (name not in body.get("required", ())) for name in body.get("properties", ())]
    in_query = [
        one["name"] + "?" * (not one.get("required"))
        for one in operation.get("parameters", ())
        if one["in"] == "query" and one["name"] not in ("limit", "after")
    ]
    return "; ".join(filter(None, [in_code(in_body), in_query and f"query {in_code(in_query)}"]))


def routes():
    with TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
        app = create_app(installation)
        document = app.test_client().get("/api/v1/openapi.json").json
    allowed, subjects = defaultdict(set), defaultdict(list)
    for row in ROWS:
        allowed[rule_of(app, row), row.method] |= row.allowed
    views = {(rule.rule, method): rule.endpoint for rule in app.url_map.iter_rules() for method in rule.methods}
    for (rule, method), who in allowed.items():
        path = re.sub(r"<(?:[^:>]+:)?(\w+)>", r"{\1}", rule)
        operation = document["paths"][path][method.lower()]
        short = re.sub(r"{(\w+?)(_id)?}", lambda gap: gap[1].upper(), "/" + path.split("/", PREFIX.count("/") + 1)[-1])
        subject = app.view_functions[views[rule, method]].__module__.split(".")[2]
        subjects[subject].append(
            (f"`{method} {short}`", operation["summary"], fields(operation, document), callers(who))
        )
    return "\n".join(
        f"## {subject.capitalize()}\n\n{table(('Route', 'Does', 'Takes', 'Who'), rows)}"
        for subject, rows in sorted(subjects.items())
    )


def flag(option, context):
    """An option's line of `--help`, with words in place of Click's shorthand."""
    usage, meaning = option.get_help_record(context)
    usage = re.sub("INTEGER( RANGE)?", "N", usage).replace("[%Y-%m-%d]", "YYYY-MM-DD")
    meaning = re.sub(r"\[([^]]+)]$", lambda notes: notes[1].capitalize() + ".", meaning.replace("[x>=0]", ""))
    return f"`{usage}`", " ".join(re.sub(r"(\d+)<=x<=(\d+)", r"\1 to \2", meaning).split())


def command_section(name, command):
    context = click.Context(command, info_name=name)
    options = [one for one in command.params if isinstance(one, click.Option) and not one.hidden]
    shared = [f"[{one.opts[0]}]" for one in options if one.opts[0] in SHARED_FLAGS]
    own = [flag(one, context) for one in options if one.opts[0] not in SHARED_FLAGS]
    usage = " ".join(["cardnight", name, *command.collect_usage_pieces(context)[1:], *shared])
    parts = [f"### {name}\n", f"`{usage}`\n", " ".join(command.help.split()) + "\n"]
    return "\n".join([*parts, table(("Flag", "Meaning"), own)] if own else parts)


def commands():
    return "\n".join(command_section(name, command) for name, command in sorted(cardnight.commands.items()))


def exports():
    allowed = {row.address.partition("?")[0]: row.allowed for row in ROWS}
    asked_as = {"first": "from", "last": "to"}
    rows = [
        (f"`{kind}`", in_code(asked_as.get(one, one) for one in export.selects), callers(allowed[f"/exports/{kind}"]))
        for kind, export in sorted(EXPORTS.items())
    ]
    return table(("Kind", "Can be limited by", "Who may download it"), rows)


def settings():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "service").rglob("*.py"))
    assert set(re.findall(r'"CARDNIGHT_([A-Z_]+)"', source)) == set(VARIABLES), "describe each variable in VARIABLES"
    rows = [(f"`CARDNIGHT_{name}`", *described) for name, described in VARIABLES.items()]
    return table(("Variable", "Meaning", "Default"), rows)


PARTS = {part.__name__: part for part in (routes, commands, exports, settings)}


def with_current_parts(text):
    return MARKED.sub(lambda marked: f"{marked[1]}\n{PARTS[marked[2]]()}\n{marked[3]}", text)


if __name__ == "__main__":
    event_reference.PAGE.write_text(event_reference.reference(), encoding="utf-8")
    for page in (ROOT / "docs").glob("*.md"):
        if MARKED.search(text := page.read_text("utf-8")):
            page.write_text(with_current_parts(text), encoding="utf-8")
