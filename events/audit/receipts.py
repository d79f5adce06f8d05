"""The check that a receipt stated what the log then held."""

from collections.abc import Callable, Iterator

from events.audit.findings import AuditFinding, error
from events.log.envelope import AnyEvent
from events.log.projection import Rows
from events.proofs.receipts import entry_statement, result_statement


def receipts(rows: Rows, event: AnyEvent, event_at: Callable[[int], AnyEvent | None]) -> Iterator[AuditFinding]:
    """`rows` are the projections as of the event that issued the receipt."""
    stated = event.data["statement"]
    if "table" in stated:
        due = result_statement(rows, stated["player"], stated["table"])
    else:
        due = entry_statement(rows, stated["player"], event_at(stated["entry"]))
    if stated != due:
        yield error("receipts", event.position, "The receipt states something other than what the log held.")
