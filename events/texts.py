"""What people may type as a name or a note."""

import re
import unicodedata
import zlib

from events.refusal import Refusal

LONGEST_NAME = 200
LONGEST_NOTE = 10_000
_UNWRITABLE = ("Cc", "Cs")  # control characters and halves of surrogate pairs
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"))
# Keyboards, phones and word processors each have their own apostrophe and hyphen, and add marks that nobody sees.
_VARIANTS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02b9\u02bb\u02bc\u2032\u00b4`\uff07", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\u00ad\u200e\u200f\u2060", "")
)


def clean_name(typed: str, field: str = "name") -> str:
    """Tidy a typed name into one line, with single spaces and composed accents, or refuse it."""
    return _checked(" ".join(typed.translate(_INVISIBLE).split()), field, LONGEST_NAME)


def clean_note(typed: str, field: str = "reason") -> str:
    return _checked("\n".join(typed.expandtabs(4).strip().splitlines()), field, LONGEST_NOTE)


def caseless(text: str) -> str:
    """Return a key for comparing texts that ignores case, spacing and how accents are encoded."""
    return unicodedata.normalize("NFC", " ".join(text.translate(_INVISIBLE).split())).casefold()


def name_key(name: str) -> str:
    """Return a key for comparing names. It is `caseless`, and also ignores the style of apostrophes and hyphens."""
    return re.sub(" ?- ?", "-", caseless(name.translate(_VARIANTS)))


def number_key(number: str | None) -> str:
    """Return a key for comparing federation numbers, without their spacing, punctuation and leading zeros.

    It is empty for no number, which scoring programs write as 0.
    """
    return re.sub(r"(?<![0-9])0+", "", re.sub(r"[\W_]", "", name_key(number or "")))


def search_code(text: str) -> int | None:
    """Return a short hash that equal names, and equal numbers, have in common. A long note has none."""
    return zlib.crc32((number_key(text) or name_key(text)).encode()) if len(text) <= LONGEST_NAME else None


def _checked(text: str, field: str, longest: int) -> str:
    if not text:
        raise Refusal("blank_text", "`{field}` is blank.", field=field).on_a_page("Fill this in.").adding(field=field)
    if len(text) > longest:
        raise (
            Refusal("long_text", "`{field}` is over {most} characters long.", field=field, most=longest)
            .on_a_page("This is too long. The most characters that it can have: {most}.")
            .adding(field=field)
        )
    if any(unicodedata.category(character) in _UNWRITABLE for character in text.replace("\n", "")):
        raise (
            Refusal("unwritable_text", "`{field}` holds a control character.", field=field)
            .on_a_page("This holds a character that cannot be kept. Type it afresh.")
            .adding(field=field)
        )
    return unicodedata.normalize("NFC", text)
