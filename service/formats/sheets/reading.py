"""Telling a spreadsheet from its content, and reading all of it."""

from events.refusal import Refusal, as_unreadable
from service.formats.decoding import decode
from service.formats.sheets.delimited import looks_delimited, read_delimited
from service.formats.sheets.entries import Contents, Stated, read_entries
from service.formats.sheets.grid import LARGEST_FILE, Sheet
from service.formats.sheets.headers import find_header
from service.formats.sheets.workbook import read_workbook

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # xls, and xlsx with a password
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument.spreadsheet"
_TOP = 64 * 1024


def is_spreadsheet(data: bytes) -> bool:
    """Tell whether a file is a spreadsheet.

    Unreadable kinds count too, so that the refusal can say how to save them.
    """
    if data.startswith(_ZIP):
        return b"xl/workbook" in data or _OPEN_DOCUMENT in data[:200]
    if data.startswith(_OLD_OFFICE):
        return True
    try:
        return looks_delimited(decode(_top(data)))
    except Refusal:
        return False


def read_spreadsheet(data: bytes, stated: Stated, encoding: str | None = None) -> list[Contents]:
    try:
        found = [
            read_entries(sheet, header, stated)
            if (header := find_header(sheet.rows))
            else Contents(sheet.name, None, [], [])
            for sheet in _sheets(data, encoding)
        ]
        if not any(contents.kind for contents in found):
            raise Refusal(
                "no_header",
                "No header was found. Put a row above the data that names the columns, one of them Player or Name.",
            )
        return found
    except Refusal as refusal:
        raise as_unreadable(refusal) from None


def _top(data: bytes) -> bytes:
    """Take the start of a file, cut at a whole line or UTF-16 unit so that it does not look like another encoding."""
    if len(data) <= _TOP or b"\x00" in data[:_TOP]:
        return data[:_TOP]
    return data[: max(data.rfind(b"\n", 0, _TOP), data.rfind(b"\r", 0, _TOP), 0)]


def _sheets(data: bytes, encoding: str | None) -> list[Sheet]:
    if len(data) > LARGEST_FILE:
        raise Refusal("file_too_large", "A spreadsheet may be at most {most} MB.", most=LARGEST_FILE >> 20)
    if data.startswith(_OLD_OFFICE) or (data.startswith(_ZIP) and _OPEN_DOCUMENT in data[:200]):
        raise Refusal("other_spreadsheet", "Save this spreadsheet as xlsx or CSV, with no password.")
    return read_workbook(data) if data.startswith(_ZIP) else [read_delimited(decode(data, encoding))]
