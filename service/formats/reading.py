"""Telling a file's format from its content."""

import re
from collections.abc import Iterator

from events.refusal import Refusal, Unreadable, as_unreadable
from events.wording import quoted
from service.formats.decoding import OFFICE_FILES, decode
from service.formats.file_table import FileTable

LARGEST_FILE = 64 * 1024 * 1024
MOST_TABLES = 200_000
FORMATS = ("records", "pbn", "lin", "links", "usebio")

_RECORDS = re.compile(r"""(?:\s++|(?://|\#).*+)*+(?:\[\s*+\]|\[?\s*+\{\s*+(?:\}|//|["“'„]?[\w ]++["”'“]?\s*+:))""")
_PBN = re.compile(r'^[ \t]*+(?:% ?PBN|\[\s*+\w++\s*+")', re.MULTILINE)
# Whichever sign comes first settles it, since commentary in one format may quote another.
_SIGNS = re.compile(
    rf"(?P<pbn>{_PBN.pattern})|(?P<links>handviewer\.html?\?|[?&]lin=)|(?P<lin>(?:^|\|)[ \t]*+(?:md|qx|vg|pn)\|)",
    re.MULTILINE | re.IGNORECASE,
)


def read_tables(content: bytes, form: str | None = None, encoding: str | None = None) -> Iterator[FileTable]:
    must_be_small_enough(content)
    text = decode(content, encoding)
    try:
        for table in _read(text, form or _format_of(text)):
            if table.number >= MOST_TABLES:
                raise Refusal("too_many_games", "A file may hold at most {most} games.", most=MOST_TABLES)
            yield table
    except Refusal as refusal:
        raise as_unreadable(refusal) from None


def holds_tables(content: bytes, encoding: str | None = None) -> bool:
    """Tell whether the content looks like one of `FORMATS`."""
    return not content.startswith(OFFICE_FILES) and bool(_format_of(decode(content, encoding)))


def must_be_small_enough(content: bytes) -> None:
    if len(content) > LARGEST_FILE:
        raise Unreadable("file_too_large", "A file may be at most {most} MB.", most=LARGEST_FILE >> 20)


def _format_of(text: str) -> str | None:
    if not text or text.isspace():
        raise Unreadable("empty_file", "The file is empty.")
    # A PBN file may open with a comment in braces.
    if _RECORDS.match(text) and not _PBN.search(text, 0, 20_000):
        return "records"
    if sign := _SIGNS.search(text):
        return str(sign.lastgroup)
    return "records" if text.lstrip().startswith(("{", "[")) else None


def _read(text: str, form: str | None) -> Iterator[FileTable]:
    """Read a text in one format. Only that format's reader is imported, so that `check` starts fast."""
    if form is None:
        raise Refusal("unknown_format", "Line 1: this is not a table record, PBN, LIN or a list of hand-viewer links.")
    if form == "records":
        from service.formats.records import read_records

        return read_records(text)
    from service.formats.bridge.table import as_table

    if form == "pbn":
        from service.formats.bridge.pbn import read_pbn as read_games
    elif form == "lin":
        from service.formats.bridge.lin import read_lin as read_games
    elif form == "links":
        from service.formats.bridge.handviewer import read_links as read_games
    else:
        raise Refusal("unknown_format", "{name} is not one of: {formats}.", name=quoted(form), formats=FORMATS)
    return (as_table(game, number) for number, game in enumerate(read_games(text)))
