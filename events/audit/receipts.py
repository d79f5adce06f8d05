"""The check that a receipt stated what the log then held."""

from collections.abc import Callable, Iterator

from events.audit.findings import AuditFinding, error
from events.catalogue import postings_of
from events.log.envelope import AnyEvent, Event
from events.log.projection import Rows
from events.proofs.events import EntryStatement, ReceiptIssued, ResultStatement
from events.proofs.receipts import entry_statement, result_statement


def receipts(
    rows: Rows, event: Event[ReceiptIssued], event_at: Callable[[int], AnyEvent | None]
) -> Iterator[AuditFinding]:
    """Work out a receipt's statement again, and compare. `rows` are the projections as of its issue."""
    stated = event.data["statement"]
    due: ResultStatement | EntryStatement | None = None
    if "table" not in stated:
        entry = event_at(stated["entry"])
        due = entry_statement(rows, stated["player"], entry, postings_of(entry) if entry else None)
    elif "entry" not in stated:
        due = result_statement(rows, stated["player"], stated["table"])
    if stated != due:
        yield error("receipts", event.position, "The receipt states something other than what the log held.")
