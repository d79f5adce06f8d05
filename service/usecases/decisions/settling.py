"""The one mechanism that makes decisions follow the record. The audit runs the same comparison."""

from collections.abc import Iterator

from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.prizes import PRIZES_BY_PLACE
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.disputes.restating import RULINGS
from service.usecases.tables.cache import TableCache

# A kind comes after every kind whose differences it rests on, so one pass leaves nothing due.
KINDS = (
    RULINGS,
    PRIZES_BY_PLACE,
)


def settle(log: Write, tables: TableCache) -> None:
    """Append whatever a command's events have made due.

    Only what the command bears on is compared, so figures that an older release left stale stay as they are stored.
    """
    changes = Changes(log)
    for kind in KINDS:
        for scope in kind.affected(changes):
            for due in list(kind.due(log, tables, scope)):
                due.append(log)
    log.unsettled.clear()


def left_due(log: Read, tables: TableCache, night: str) -> Iterator[tuple[DecisionKind, Due]]:
    """Compare every decision of a night. Each scope is compared only when it is reached."""
    for kind in KINDS:
        for scope in kind.of_night(log, night):
            yield from ((kind, due) for due in list(kind.due(log, tables, scope)))
