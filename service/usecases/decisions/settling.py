"""The one mechanism that makes decisions follow the record. The audit runs the same comparison."""

from collections.abc import Iterator

from events.nights.nights import find_night, must_not_be_cancelled
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.charging import ONE_FEE_EACH
from service.usecases.books.competition_prizes import COMPETITION_PRIZES
from service.usecases.books.floats import FLOATS
from service.usecases.books.kept_chips import KEPT_CHIPS
from service.usecases.books.over_short import BOOKED_COUNTS
from service.usecases.books.prizes import PRIZES_BY_PLACE
from service.usecases.books.stakes import STAKES_ON_ACCOUNT
from service.usecases.books.subscriptions import SUBSCRIPTIONS_CHARGED
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.disputes.restating import RULINGS
from service.usecases.duplicate.counting import RANKINGS
from service.usecases.nights.guests import GUESTS
from service.usecases.tables.cache import TableCache

# A kind comes after every kind whose differences it rests on, so one pass leaves nothing due.
KINDS = (
    RULINGS,
    GUESTS,
    RANKINGS,
    PRIZES_BY_PLACE,
    STAKES_ON_ACCOUNT,
    ONE_FEE_EACH,
    COMPETITION_PRIZES,
    SUBSCRIPTIONS_CHARGED,
    KEPT_CHIPS,
    BOOKED_COUNTS,
    FLOATS,
)


def settle(log: Write, tables: TableCache) -> None:
    """Append whatever a command's events have made due.

    Only what the command bears on is compared, so figures that an older release left stale stay as they are stored.
    """
    changes = Changes(log)
    for night in changes.mended_nights():  # or a result could count again, at a night that nobody sees
        must_not_be_cancelled(find_night(log, night))
    for kind in KINDS:
        for scope in kind.affected(changes):
            for due in list(kind.due(log, tables, scope)):
                due.append(log)
    log.unsettled.clear()


def left_due(log: Read, tables: TableCache, night: str) -> Iterator[tuple[DecisionKind, Due]]:
    """Compare every decision of a night that was held. Each scope is compared only when it is reached."""
    for kind in KINDS if find_night(log, night).cancelled_at is None else ():
        for scope in kind.of_night(log, night):
            yield from ((kind, due) for due in list(kind.due(log, tables, scope)))
