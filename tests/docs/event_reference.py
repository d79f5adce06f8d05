"""Writes docs/events.md from the catalogue: `make docs`."""

import inspect
import re
from textwrap import fill
from types import NoneType
from typing import Any, Literal, get_args, get_origin, is_typeddict

from events.catalogue import CATALOGUE
from events.log.readers import wordings
from tests.support.needs import ROOT
from tests.support.shapes import keys_of, options_of

PAGE = ROOT / "docs" / "events.md"
INTRODUCTION = """# Event types

Every type of event that a log can hold. `make docs` writes this page from `events/catalogue.py`.
[The stored format](format.md) describes the envelope around an event's data.

A field marked `?` may be left out. Texts are names and notes: they are kept outside the log, and the event holds their
digests. No game has an event type of its own, since every action is a `table.action`.

"Reads" gives the sentences of [the History page and the feed](history.md), of which the first that fits is used. "Seen
by" says who gets the event there, and with which fields and texts. What is not listed is shown to nobody.
"""
WORDS = {str: "text", int: "integer", bool: "boolean", NoneType: "null", Any: "any"}


def reference():
    parts, nested = [INTRODUCTION], {}
    for subject, listing in CATALOGUE.items():
        parts.append(f"## {subject.capitalize()}\n")
        parts += [_section(event_type, nested) for event_type, _ in listing]
    parts.append("## Shapes within data\n\n| Shape | Fields |\n|---|---|")
    described = {}
    while pending := sorted(nested.keys() - described.keys()):
        described |= {name: _fields(nested[name], nested) for name in pending}
    return "\n".join([*parts, *(f"| {name} | {fields} |" for name, fields in sorted(described.items()))]) + "\n"


def _section(event_type, nested):
    facts = {
        "Version": event_type.version,
        "Stream": event_type.stream,
        "Data": _fields(event_type.shape, nested) or "none",
        "Texts": ", ".join(f"`{text}`" for text in event_type.texts),
        "Moves money": "by its postings" if event_type.postings else event_type.table_chips and "by its outcome",
        "Reads": " / ".join(f"“{one.sentence.template}”" for one in wordings(event_type.says)),
    }
    for audience, fields in event_type.seen_by.items():
        facts[f"Seen by {audience.value}"] = ", ".join(f"`{field}`" for field in fields) or "no fields"
    about = [
        part if part.startswith("|") else fill(part, 120) for part in inspect.cleandoc(event_type.about).split("\n\n")
    ]
    lines = "".join(f"- {name}: {fact}\n" for name, fact in facts.items() if fact)
    return "\n\n".join([f"### `{event_type.name}`", *about, lines])


def _fields(shape, nested):
    return ", ".join(
        f"`{key}{'' if key in shape.__required_keys__ else '?'}` ({_in_words(hint, nested)})"
        for key, hint in keys_of(shape).items()
    )


def _in_words(hint, nested):
    if len(options := options_of(hint)) > 1:
        return " or ".join(_in_words(option, nested) for option in options)
    if is_typeddict(hint):
        name = re.sub("(?<=[a-z])(?=[A-Z])", " ", hint.__name__).lower()
        nested[name] = hint
        return f"*{name}*"
    arguments = get_args(hint)
    if get_origin(hint) is Literal:
        return " or ".join(f"`{value}`" for value in arguments)
    if arguments:
        collection = "list" if len(arguments) == 1 else "map"
        return collection if arguments[-1] is Any else f"{collection} of {_in_words(arguments[-1], nested)}"
    return WORDS[hint]


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
