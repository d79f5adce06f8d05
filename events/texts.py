"""What people may type as a name or a note."""

import unicodedata

from events.refusal import Refusal

LONGEST_NAME = 200
LONGEST_NOTE = 10_000
_UNWRITABLE = ("Cc", "Cs")  # control characters and halves of surrogate pairs
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"))


def clean_name(typed: str, field: str = "name") -> str:
    """Tidy a typed name into one line, with single spaces and composed accents, or refuse it."""
    return _checked(" ".join(typed.translate(_INVISIBLE).split()), field, LONGEST_NAME)


def clean_note(typed: str, field: str = "reason") -> str:
    return _checked("\n".join(typed.expandtabs(4).strip().splitlines()), field, LONGEST_NOTE)


def name_key(name: str) -> str:
    """Return a key for comparing names that ignores case, spacing and how accents are encoded."""
    return unicodedata.normalize("NFC", " ".join(name.translate(_INVISIBLE).split())).casefold()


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
