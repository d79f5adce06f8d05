"""Lists that come a page at a time."""

from collections.abc import Callable, Sequence
from typing import Generic, TypedDict, TypeVar

from events.refusal import Refusal

Item = TypeVar("Item")
Found = TypeVar("Found")

PAGE_SIZE = 100
LARGEST_PAGE = 1000
EVERYTHING = 2**31 - 2  # the limit for a screen that shows a whole list


class Page(TypedDict, Generic[Item]):
    items: list[Item]
    next: str | None


def page_of(
    found: Sequence[Found], limit: int, cursor: Callable[[Found], object], describe: Callable[[Found], Item]
) -> Page[Item]:
    """Make a page of rows. `found` holds one more than `limit` if another page follows."""
    return {
        "items": [describe(item) for item in found[:limit]],
        "next": str(cursor(found[limit - 1])) if len(found) > limit else None,
    }


def slice_of(items: Sequence[Item], after: str | None, limit: int) -> Page[Item]:
    """Cut a page from a list that is computed whole. The cursor counts the items already sent."""
    start = number_in(after) or 0
    end = start + limit
    return {"items": list(items[start:end]), "next": str(end) if len(items) > end else None}


def number_in(cursor: str | None) -> int | None:
    if cursor is None:
        return None
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 16):
        raise bad_cursor()
    return int(cursor)


def bad_cursor() -> Refusal:
    return Refusal("bad_cursor", "`after` must be the `next` of an earlier page.").adding(field="after")
