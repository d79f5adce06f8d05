"""What has been imported, so that a file adds nothing twice."""

from typing import NamedTuple

from events.duplicate.events import BoardsImported
from events.log.envelope import Event
from events.log.projection import Rows, projection
from events.standings.events import ResultsEntered
from events.tables.events import TableOpened


@projection("proj_imports")
class Imported(NamedTuple):
    fingerprint: str
    table_id: str


def note_import(rows: Rows, event: Event[TableOpened | ResultsEntered | BoardsImported]) -> None:
    if fingerprint := event.data.get("fingerprint"):
        rows.put(Imported(fingerprint, event.stream))
