"""Where each dispute stands. Its accounts and rulings are read from the log itself."""

from typing import NamedTuple

from events.log.envelope import Event
from events.log.projection import Rows, existing, folds, projection
from events.tables.projections import RULED, WITHDRAWN

RAISED, ACCOUNT_GIVEN = "dispute.raised", "dispute.account_given"
APPEALED, DROPPED = "dispute.appealed", "dispute.withdrawn"
STATUSES = ("open", "appealed", "ruled", "withdrawn")
_STATUS_AFTER = {APPEALED: "appealed", RULED: "ruled", WITHDRAWN: "open"}


@projection("proj_disputes", indexes=[("night",), ("table_id",), ("status",)])
class Dispute(NamedTuple):
    id: str
    table_id: str
    night: str
    action: str | None  # None if the table had no action yet
    is_call: bool  # a bare call for the director
    status: str
    position: int  # of its latest event

    @property
    def is_open(self) -> bool:
        return self.status in ("open", "appealed")


@folds(RAISED)
def raise_dispute(rows: Rows, event: Event) -> None:
    data = event.data
    rows.put(Dispute(event.stream, data["table"], data["night"], data["action"], data["call"], "open", event.position))


@folds(ACCOUNT_GIVEN, APPEALED, DROPPED, RULED, WITHDRAWN)
def move_on(rows: Rows, event: Event) -> None:
    if dispute_id := event.data["dispute"] if event.type in (RULED, WITHDRAWN) else event.stream:
        dispute = existing(rows, Dispute, dispute_id)
        status = _STATUS_AFTER.get(event.type, dispute.status)
        if event.type == DROPPED:
            status = "ruled" if status == "appealed" else "withdrawn"
        rows.put(dispute._replace(status=status, position=event.position))
