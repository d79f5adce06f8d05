"""Lists that come a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from events.refusal import Refusal
from events.wording import Json

Item = TypeVar("Item")

PAGE_SIZE = 100
LARGEST_PAGE = 1000
EVERYTHING = 2**31 - 2  # the limit for a screen that shows a whole list


def page_of(
    found: Sequence[Item], limit: int, cursor: Callable[[Item], object], describe: Callable[[Item], Json]
) -> Json:
    """`found` holds up to one more than `limit`, which shows that there is another page."""
    return {
        "items": [describe(item) for item in found[:limit]],
        "next": str(cursor(found[limit - 1])) if len(found) > limit else None,
    }


def slice_of(items: Sequence[Json], after: str | None, limit: int) -> Json:
    """A page of a list that is computed whole. The cursor counts the items already sent."""
    start = number_in(after) or 0
    return {"items": items[start : start + limit], "next": str(start + limit) if len(items) > start + limit else None}


def number_in(cursor: str | None) -> int | None:
    if cursor is None:
        return None
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 16):
        raise bad_cursor()
    return int(cursor)


def bad_cursor() -> Refusal:
    return Refusal("bad_cursor", "`after` must be the `next` of an earlier page.").adding(field="after")
