"""The tables, nights and players that a command has changed so far."""

from typing import Any

from events.catalogue import decode
from events.duplicate.events import RANKING_COUNTED
from events.log.envelope import Event
from events.log.event_type import Data, EventType
from events.log.projection import existing
from events.nights.projections import Attendance
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED
from events.roster.players import merged_ids
from events.standings.events import RESULTS_ENTERED
from events.standings.projections import Entered
from events.tables.events import (
    ACTION_RECORDED,
    RESULT_RESTATED,
    RULING_WITHDRAWN,
    TABLE_CORRECTED,
    TABLE_RULED,
    TAKEN_BACK,
)
from events.tables.projections import TableRow
from service.storage.append import Write
from service.storage.read import Read

_MENDING = (TABLE_CORRECTED, TAKEN_BACK, TABLE_RULED, RULING_WITHDRAWN)


class Changes:
    """Lists what a command has changed. Nothing is cached, so it includes what other decisions have just appended."""

    def __init__(self, log: Write) -> None:
        self.log = log

    def streams(self, *event_types: EventType[Any]) -> list[str]:
        """List the streams that have new events of these types, oldest first."""
        return sorted({stream for event_type in event_types for stream in self.log.unsettled.get(event_type, ())})

    def events(self, event_type: EventType[Data]) -> list[Event[Data]]:
        """List the command's events of one type."""
        stored = self.log.stored(self.log.began, self.log.size) if event_type in self.log.unsettled else []
        return event_type.among(decode(row.record) for row in stored if row.type == event_type.name)

    def mended_tables(self) -> list[TableRow]:
        """List the tables that were corrected or ruled on."""
        return [existing(self.log, TableRow, table) for table in self.streams(*_MENDING)]

    def mended_nights(self) -> set[str]:
        """Find the nights at which a table was mended, or results were entered or replaced."""
        entered = (existing(self.log, Entered, results) for results in self.streams(RESULTS_ENTERED))
        return {table.night for table in self.mended_tables()} | {results.night for results in entered}

    def tables(self) -> list[TableRow]:
        """List the tables that were mended, or that had an action which can bear on a decision."""
        return [existing(self.log, TableRow, table) for table in self.streams(ACTION_RECORDED, *_MENDING)]

    def nights_of_merges(self) -> list[str]:
        """List the nights to which someone came who has just been merged, or whose merge has been undone."""
        players = self.streams(PLAYER_MERGED, PLAYER_UNMERGED)
        ids = (known_as for player in players for known_as in merged_ids(self.log, player))
        return sorted({visit.night for known_as in ids for visit in self.log.find(Attendance, player=known_as)})

    def nights_with_new_results(self) -> list[str]:
        """List the nights whose standings may have changed."""
        nights = {table.night for table in self.tables() if table.places}
        nights.update(table.night for table in self.mended_tables())
        nights.update(restated_table(self.log, stream).night for stream in self.streams(RESULT_RESTATED))
        nights.update(existing(self.log, Entered, results).night for results in self.streams(RESULTS_ENTERED))
        return sorted({*nights, *self.streams(RANKING_COUNTED), *self.nights_of_merges()})


def restated_table(log: Read, stream: str) -> TableRow:
    return existing(log, TableRow, stream.partition(":")[2])
