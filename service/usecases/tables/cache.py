"""Folded tables, kept so that an action does not replay the ones before it."""

from collections import OrderedDict
from threading import Lock

from events.catalogue import decode
from events.tables.events import TABLE_OPENED
from events.tables.table import Table, evolve, fold_table, unknown_table
from service.storage.append import Write
from service.storage.read import Read

MOST_TABLES = 512


class TableCache:
    """The most recently changed tables, each with the bytes of the last event that was folded into it.

    An entry is used only if the log still holds those bytes. So it survives another process's writes, and cannot
    outlive a failed commit or a restored backup.
    """

    def __init__(self) -> None:
        self._entries: OrderedDict[tuple[str, str], tuple[bytes, Table]] = OrderedDict()
        self._lock = Lock()

    def load(self, log: Read, table_id: str) -> Table:
        last_record, table = self._entries.get((log.club, table_id), (None, None))
        records = log.records(table_id, table.version if table else 1)
        if table and records and records[0] == last_record:
            for record in records[1:]:
                table = evolve(table, decode(record))
        else:
            records = log.records(table_id) if table else records
            if not records or not TABLE_OPENED.matches(decode(records[0])):
                raise unknown_table(table_id)
            table = fold_table(map(decode, records))
        if records[-1] != last_record:
            self._put(log.club, records[-1], table)
        return table

    def keep(self, log: Write, table: Table) -> None:
        """Remember a table whose latest event has just been appended, once that is committed."""
        record = log.last_record
        log.after_commit.append(lambda: self._put(log.club, record, table))

    def suppose(self, log: Write, table: Table) -> None:
        """Let a preview read a table as it was tried. Its last record is never committed, so nobody else can."""
        self._put(log.club, log.records(table.id, table.version)[0], table)

    def _put(self, club: str, last_record: bytes, table: Table) -> None:
        with self._lock:
            self._entries[club, table.id] = last_record, table
            self._entries.move_to_end((club, table.id))
            if len(self._entries) > MOST_TABLES:
                self._entries.popitem(last=False)
