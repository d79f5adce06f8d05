"""The log for programs that follow it: in order, in words, and with only what the caller may see."""

from typing import TypedDict

from events.catalogue import decode
from service.storage.read import Read
from service.usecases.callers import PLAYER, RESULTS, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.history.reader import Reader, SeenEvent
from service.usecases.paging import PAGE_SIZE

# A caller who may see little would otherwise have the whole log read for one page.
MOST_EXAMINED = 5000
READ_AT_ONCE = 250


class Feed(TypedDict):
    items: list[SeenEvent]
    next: str | None
    reached: int


@query(*STAFF, RESULTS, SCORER, PLAYER)
def read_feed(context: Context, log: Read, after: int = -1, limit: int = PAGE_SIZE) -> Feed:
    """List the events after a position. `reached` is where to go on from, even at the end of the log."""
    reader, items = Reader(context, log), list[SeenEvent]()
    stop = min(after + 1 + MOST_EXAMINED, log.size)
    for start in range(after + 1, stop, READ_AT_ONCE):
        for stored in log.stored(start, min(start + READ_AT_ONCE, stop)):
            if stored.type in reader.types and (seen := reader.see(decode(stored.record))):
                items.append(seen)
                if len(items) == limit:
                    return _page(log, items, stored.position)
    return _page(log, items, stop - 1)


def _page(log: Read, items: list[SeenEvent], reached: int) -> Feed:
    return {"items": items, "next": str(reached) if reached < log.size - 1 else None, "reached": reached}
