"""Folding the log afresh, and finding where the stored projections differ. Audit and rebuild share this."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from events.log.projection import LAYOUTS, Row
from service.storage import statements
from service.storage.read import BATCH, LAST_POSITION, Read
from service.storage.schema import PROJECTIONS, RowTable, Values
from service.storage.spill import Entry, SpillFile

MOST_ROWS_IN_MEMORY = 40_000
JOURNALS = [rows for kind, rows in PROJECTIONS.items() if LAYOUTS[kind].is_journal]
_OTHERS = [rows for rows in PROJECTIONS.values() if rows not in JOURNALS]
_KEY_SIZES = {kind: rows.key_size for kind, rows in PROJECTIONS.items()}
_NO_ENTRY = None, None


class Difference(NamedTuple):
    """One row, as stored and as the log gives it. None means that there is no such row."""

    rows: RowTable
    key: Values
    stored: Values | None
    folded: Values | None
    position: int | None  # of the last event that wrote it


class FreshRows:
    """Projections folded in little memory.

    Journal rows are compared and let go batch by batch, since they are the bulk. The others spill to a file when there
    are too many.
    """

    def __init__(self, spill: SpillFile) -> None:
        self.position = 0
        self._spill = spill
        self._entries: dict[type[Any], dict[Values, Entry]] = {kind: {} for kind in PROJECTIONS}
        self._compared_up_to = -LAST_POSITION

    def get(self, kind: type[Row], *key: object) -> Row | None:
        entry = self._entries[kind].get(key)
        if entry is None and self._spill.is_used:
            entry = self._spill.get(kind, key)
        return entry[0] if entry else None

    def put(self, row: Values) -> None:
        kind = type(row)
        self._entries[kind][row[: _KEY_SIZES[kind]]] = row, self.position

    def delete(self, kind: type[Row], *key: object) -> None:
        self._entries[kind][key] = None, self.position

    def written_since(self, start: int) -> dict[Values, Any]:
        """Return the rows that events from `start` on have written, by (kind, *key). A deleted one is None."""
        return {
            (kind, *key): row
            for kind, entries in self._entries.items()
            for key, (row, position) in entries.items()
            if position >= start
        }

    def journal_differences(self, log: Read, stop: int) -> Iterator[Difference]:
        """Compare the journal rows of positions before `stop` that have not been compared yet."""
        start, self._compared_up_to = self._compared_up_to, stop
        for rows in JOURNALS:
            stored = log.transaction.rows(statements.select_between(rows), log.club, start, stop)
            yield from _differences(rows, stored, self._entries[rows.kind])
            self._entries[rows.kind] = {}
        if sum(map(len, self._entries.values())) > MOST_ROWS_IN_MEMORY:
            self._spill_rows()

    def remaining_differences(self, log: Read) -> Iterator[Difference]:
        """Compare everything else, once the whole log is folded."""
        yield from self.journal_differences(log, LAST_POSITION)
        if self._spill.is_used:
            self._spill_rows()
        for rows in _OTHERS:
            if self._spill.is_used:
                yield from self._spilled_differences(log, rows)
            else:
                yield from _differences(rows, chain.from_iterable(_pages(log, rows)), self._entries[rows.kind].copy())

    def _spilled_differences(self, log: Read, rows: RowTable) -> Iterator[Difference]:
        for page in _pages(log, rows):
            yield from _differences(rows, page, self._spill.take(rows.kind, (row[: rows.key_size] for row in page)))
        yield from _missing(rows, self._spill.left(rows.kind))

    def _spill_rows(self) -> None:
        for kind, entries in self._entries.items():
            self._spill.put(kind, entries)
            entries.clear()


def _differences(rows: RowTable, stored_rows: Iterable[Values], unmatched: dict[Values, Entry]) -> Iterator[Difference]:
    for stored in stored_rows:
        key = stored[: rows.key_size]
        row, position = unmatched.pop(key, _NO_ENTRY)
        folded = row and rows.encode(row)
        if folded != stored:
            yield Difference(rows, key, stored, folded, position)
    yield from _missing(rows, unmatched.items())


def _missing(rows: RowTable, entries: Iterable[tuple[Values, Entry]]) -> Iterator[Difference]:
    return (Difference(rows, key, None, rows.encode(row), position) for key, (row, position) in entries if row)


def _pages(log: Read, rows: RowTable) -> Iterator[list[Values]]:
    after: Values = ()
    while True:
        page = log.transaction.rows(statements.select_page(rows, BATCH, is_first=not after), log.club, *after)
        yield page
        if len(page) < BATCH:
            return
        after = page[-1][: rows.key_size]
