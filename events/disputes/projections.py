"""Where each dispute stands. Its testimony and rulings are read from the log itself."""

from typing import NamedTuple

from events.disputes.events import DisputeMoved, DisputeRaised, TestimonyGiven
from events.log.envelope import Event
from events.log.event_type import NoData
from events.log.projection import Rows, existing, projection
from events.tables.events import RulingWithdrawn, TableRuled

STATUSES = ("open", "appealed", "ruled", "withdrawn")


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


def raise_dispute(rows: Rows, event: Event[DisputeRaised]) -> None:
    data = event.data
    rows.put(Dispute(event.stream, data["table"], data["night"], data["action"], data["call"], "open", event.position))


def move(rows: Rows, event: Event[DisputeMoved]) -> None:
    rows.put(existing(rows, Dispute, event.stream)._replace(action=event.data["action"], position=event.position))


def note_testimony(rows: Rows, event: Event[TestimonyGiven]) -> None:
    rows.put(existing(rows, Dispute, event.stream)._replace(position=event.position))


def appeal(rows: Rows, event: Event[NoData]) -> None:
    _set_status(rows, event.stream, "appealed", event.position)


def withdraw(rows: Rows, event: Event[NoData]) -> None:
    """Mark a dispute as withdrawn. If only its appeal is dropped, it goes back to being ruled."""
    was_appealed = existing(rows, Dispute, event.stream).status == "appealed"
    _set_status(rows, event.stream, "ruled" if was_appealed else "withdrawn", event.position)


def close_by_ruling(rows: Rows, event: Event[TableRuled]) -> None:
    _set_status(rows, event.data["dispute"], "ruled", event.position)


def reopen(rows: Rows, event: Event[RulingWithdrawn]) -> None:
    _set_status(rows, event.data["dispute"], "open", event.position)


def _set_status(rows: Rows, dispute_id: str | None, status: str, position: int) -> None:
    if dispute_id:
        rows.put(existing(rows, Dispute, dispute_id)._replace(status=status, position=position))
