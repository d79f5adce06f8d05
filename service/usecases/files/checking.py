"""Checking a file against the rules. This needs no database, and loads none of its code."""

from collections.abc import Iterator
from typing import Required, TypedDict

from events.games.verdict import DescribedFinding, Refused
from events.refusal import Unreadable
from service.formats.reading import FORMATS, LARGEST_FILE, read_tables
from service.formats.usebio.document import is_usebio

__all__ = ["FORMATS", "LARGEST_FILE", "check_file"]


class FileVerdict(TypedDict, total=False):
    """The verdict on one table of a file. It also holds the fields that its game or its file format adds."""

    index: Required[int]
    game: Required[str | None]
    status: Required[str]
    refused: Required[Refused | None]
    # These are missing if the table could not be opened.
    chips: dict[str, int]
    pot: int
    points: dict[str, int]
    winners: list[str]
    places: dict[str, int]
    findings: list[DescribedFinding]


def check_file(content: bytes, form: str | None = None, encoding: str | None = None) -> Iterator[FileVerdict]:
    """Yield a verdict for each table record or bridge game in a file."""
    if is_usebio(content, form):
        raise Unreadable("not_checkable", "A USEBIO file is a whole session. Use `cardnight rank` to check its scores.")
    for table in read_tables(content, form, encoding):
        yield {"index": table.number, **table.verdict()}
