"""Reading what was typed into a form. A wrong value raises a refusal that names its field."""

import datetime
import re
import unicodedata

from events.refusal import Refusal
from events.wording import quoted
from service.pages.shown_page import parameters
from service.pages.visitor import visitor

_WHOLE = re.compile(r"[-+]?[0-9]{1,15}")
_AMOUNT = re.compile(r"([-+]?)([0-9]{0,12})(?:[.,]([0-9]+))?")
_TIDY = str.maketrans("−", "-", " \u00a0\u202f")


def given(name: str) -> bool:
    """Whether a box is ticked, or a field is filled in."""
    return bool(parameters().get(name, "").strip())


def text(name: str) -> str:
    if not given(name):
        raise Refusal("missing_field", "Fill this in.").adding(field=name)
    return parameters()[name].strip()


def optional_text(name: str) -> str | None:
    return text(name) if given(name) else None


def several(name: str) -> list[str]:
    return [value for value in parameters().getlist(name) if value]


def whole(name: str) -> int:
    typed = text(name).translate(_TIDY)
    if not _WHOLE.fullmatch(typed):
        raise Refusal("malformed", "{value} is not a whole number.", value=quoted(text(name))).adding(field=name)
    return int(typed)


def optional_whole(name: str) -> int | None:
    return whole(name) if given(name) else None


def money(name: str) -> int:
    """Read an amount into minor units. It may have a currency sign. A decimal too many is refused, not rounded."""
    digits = visitor().settings["minor_digits"]
    figure = "".join(sign for sign in text(name).translate(_TIDY) if unicodedata.category(sign) != "Sc")
    found = _AMOUNT.fullmatch(figure)
    if not found or not (found[2] or found[3]) or len(found[3] or "") > digits:
        example = "12." + "50".ljust(digits, "0")[:digits] if digits else "12"
        raise Refusal(
            "malformed", "{value} is not an amount such as {example}.", value=quoted(text(name)), example=example
        ).adding(field=name)
    return int(f"{found[1]}{found[2] or 0}{(found[3] or '').ljust(digits, '0')}")


def optional_money(name: str) -> int | None:
    return money(name) if given(name) else None


def date(name: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text(name))
    except ValueError:
        raise Refusal("malformed", "{value} is not a date such as 2026-03-14.", value=quoted(text(name))).adding(
            field=name
        ) from None
