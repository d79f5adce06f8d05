"""Every projection in this package, applied to one event."""

import events.access.projections
import events.books.projections
import events.club.projections
import events.disputes.projections
import events.duplicate.projections
import events.files.projections
import events.nights.projections
import events.proofs.projections
import events.roster.projections
import events.standings.projections
import events.tables.projections  # noqa: F401
from events.books.projections import post
from events.log.envelope import Event
from events.log.projection import FOLDS, LAYOUTS, Rows

__all__ = ["LAYOUTS", "fold"]


def fold(rows: Rows, event: Event) -> None:
    for step in FOLDS.get(event.type, ()):
        step(rows, event)
    if "postings" in event.data:
        data = event.data
        post(
            rows,
            event.position,
            data["postings"],
            data["kind"],
            data.get("night"),
            data.get("table"),
            data.get("action"),
        )
