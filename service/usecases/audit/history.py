"""Listing the events of the log."""

from typing import TypedDict

from events.log.envelope import Stored
from events.log.merkle import HASH_BYTES
from events.log.signatures import base64
from service.storage.read import Read
from service.usecases.callers import AUDITOR, STAFF
from service.usecases.context import Context, query
from service.usecases.paging import PAGE_SIZE, Page, number_in, page_of


class EventRow(TypedDict):
    position: int
    type: str
    leaf: str  # base64, as is the next
    record: str | None


@query(*STAFF)
def list_events(context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[EventRow]:
    """List the events in order. Only an auditor gets their bytes, since those expose every hand."""

    def describe(stored: Stored) -> EventRow:
        return {
            "position": stored.position,
            "type": stored.type,
            "leaf": base64(stored.hashes[:HASH_BYTES]),
            "record": base64(stored.record) if context.caller.has(AUDITOR) else None,
        }

    last_seen = number_in(after)
    start = 0 if last_seen is None else last_seen + 1
    return page_of(log.stored(start, start + limit + 1), limit, lambda stored: stored.position, describe)
