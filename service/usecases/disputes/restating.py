"""Booking what a table's rulings are worth, and that an abandoned table counts for nobody."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping

from events.books.projections import CHIPS, Posting
from events.catalogue import decode
from events.disputes.ruled_result import ADJUSTED, FINE, VOID, RuledTable
from events.log.event_type import BookLine
from events.log.projection import existing
from events.nights.projections import TablePlace
from events.tables.events import FINES_RESTATED, RESULT_RESTATED, Restated, ResultRestated, restatements_stream
from events.tables.projections import TableRow, is_booked_as
from events.tables.table import Table, change_between
from events.wording import say
from service.storage.ledger import table_postings
from service.storage.read import Read
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.tables.cache import TableCache

_RESULT_KINDS = ("play", "correction", "ruling")


def _affected(changes: Changes) -> list[str]:
    return [table.id for table in changes.tables() if _may_differ_from_play(table)]


def _of_night(log: Read, night: str) -> list[str]:
    return [table.id for table in log.find(TableRow, night=night) if _may_differ_from_play(table)]


def _may_differ_from_play(table: TableRow) -> bool:
    """Tell from its row whether a table has rulings, or may be abandoned because it finished with no score."""
    return table.ruled is not None or bool(table.places and not table.chips and not table.points)


def _due(log: Read, tables: TableCache, table_id: str) -> Iterator[Due]:
    row, table = existing(log, TableRow, table_id), tables.load(log, table_id)
    ruled, position = RuledTable(table), _position(log, table)
    number = existing(log, TablePlace, table.id).physical_number
    lines = table_postings(log, table.night, table.id) if row.ruled else []
    postings = _difference(lines, _RESULT_KINDS, ruled.ledger()) if row.ruled else []
    if postings or not is_booked_as(row, ruled.ruled):
        if ruled.is_abandoned and not row.is_abandoned:
            sentence = say("Table {number} was not played out, yet it counts in the standings.", number=number)
        else:
            sentence = say("The result of table {number} does not follow its rulings and corrections.", number=number)
        result = ResultRestated(**_restated(table, (ADJUSTED, VOID), postings), ruled=ruled.ruled)
        yield Due(position, sentence, lambda log: log.append(restatements_stream(table_id), RESULT_RESTATED, result))
    if postings := _difference(lines, (FINE,), ruled.fines()):
        sentence = say("The fines of table {number} do not follow its rulings and corrections.", number=number)
        fines = _restated(table, (FINE,), postings)
        yield Due(position, sentence, lambda log: log.append(restatements_stream(table_id), FINES_RESTATED, fines))


def _difference(lines: Iterable[Posting], kinds: Container[str], due: Mapping[str, int]) -> list[BookLine]:
    booked = Counter[str]()
    for line in lines:
        if line.kind in kinds:
            booked[line.account] += line.amount
    return [[account, CHIPS, chips] for account, chips in sorted(change_between(booked, due).items())]


def _restated(table: Table, kinds: Container[str], postings: list[BookLine]) -> Restated:
    """Tie postings to the action of the ruling, of these kinds, that was last given, withdrawn or left to lapse."""
    rulings = (ruling for ruling in table.rulings if ruling.kind in kinds)
    latest = max(rulings, key=lambda one: (one.withdrawal or one.lapse or one.event).position, default=None)
    return Restated(table=table.id, night=table.night, action=latest.action if latest else None, postings=postings)


def _position(log: Read, table: Table) -> int:
    """Give the position of the table's latest event."""
    return decode(log.records(table.id, table.version)[0]).position


RULINGS = DecisionKind("rulings", _affected, _of_night, _due)
