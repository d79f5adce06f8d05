"""A second opinion on every table: its pinned rules are run again, and compared with the stored outcomes."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from events.audit.findings import AuditFinding, error, warning
from events.disputes.ruled_result import RuledTable
from events.disputes.rulings import must_be_possible, withdrawal_data
from events.games.play import read_action, record
from events.games.sight import Sight, Viewer
from events.log.envelope import AnyEvent, Event
from events.refusal import Refusal
from events.tables.corrections import correction_data, taking_back
from events.tables.events import (
    ACTION_RECORDED,
    RESULT_RESTATED,
    RULING_WITHDRAWN,
    TABLE_CORRECTED,
    TABLE_OPENED,
    TABLE_RULED,
    TAKEN_BACK,
    ResultRestated,
)
from events.tables.table import Table, action_data, evolve, fold_table, opened

ReadStream = Callable[[str, int], Sequence[AnyEvent]]  # a stream's events, up to and including a position
MOST_TABLES_KEPT = 512  # tables that were never finished would otherwise stay for good
MOST_FINISHED_KEPT = 64  # a table's last entry is often taken back soon after
CHECKED = frozenset(
    kind.name
    for kind in (
        TABLE_OPENED,
        ACTION_RECORDED,
        TABLE_CORRECTED,
        TAKEN_BACK,
        TABLE_RULED,
        RULING_WITHDRAWN,
        RESULT_RESTATED,
    )
)


class RuleChecks:
    """Replays tables in full. Give `outcomes` every event that `RegularTables` does not pass, then call `end`.

    It keeps the tables being played and a few that have just finished, and reads any other again.
    """

    def __init__(self, read_stream: ReadStream) -> None:
        self._read_stream = read_stream
        self._tables: dict[str, Table] = {}
        self._finished: dict[str, Table] = {}
        self._broken: set[str] = set()
        self._unruled: dict[str, list[AuditFinding]] = {}

    def outcomes(self, event: AnyEvent) -> Iterable[AuditFinding]:
        if event.type not in CHECKED or event.stream in self._broken:
            return ()
        return self._in_full(event)

    def end(self) -> Iterator[AuditFinding]:
        """Report the irregularities that no ruling in force deals with."""
        for findings in self._unruled.values():
            yield from findings
        for table in self._tables.values():
            yield from _unruled(table)

    def _in_full(self, event: AnyEvent) -> Iterator[AuditFinding]:
        try:
            if TABLE_OPENED.matches(event):
                opened(event)
                return
            if RESULT_RESTATED.matches(event):
                yield from self._restatement(event)
                return
            table, agrees = _judged(self._take(event), event)
        except Refusal as refusal:
            self._broken.add(event.stream)
            yield error("outcomes", event.position, "The rules refuse this stored event ({rule}).", rule=refusal.rule)
            return
        if not agrees:
            yield error("outcomes", event.position, "The stored outcome is not what the rules give for this action.")
        self._tables[table.id] = table
        if table.play.finished:
            self._let_go(table.id)
        elif len(self._tables) > MOST_TABLES_KEPT:
            self._let_go(next(iter(self._tables)))

    def _restatement(self, event: Event[ResultRestated]) -> Iterator[AuditFinding]:
        table = fold_table(self._read_stream(event.data["table"], event.position))
        if RuledTable(table).ruled != event.data["ruled"]:
            yield error("outcomes", event.position, "The stored result is not what the table's rulings give.")

    def _let_go(self, table_id: str) -> None:
        table = self._finished[table_id] = self._tables.pop(table_id)
        if len(self._finished) > MOST_FINISHED_KEPT:
            del self._finished[next(iter(self._finished))]
        if unruled := list(_unruled(table)):
            self._unruled[table_id] = unruled

    def _take(self, event: AnyEvent) -> Table:
        if table := self._tables.pop(event.stream, None):
            return table
        self._unruled.pop(event.stream, None)
        if table := self._finished.pop(event.stream, None):
            return table
        earlier = self._read_stream(event.stream, event.position - 1)
        if not earlier:
            raise Refusal("finished", "The table is not being played.")
        return fold_table(earlier)


def _judged(table: Table, event: AnyEvent) -> tuple[Table, bool]:
    """Return the table after an event, and whether the rules give what the event stores."""
    if ACTION_RECORDED.matches(event):
        action = read_action(table.play.game, event.data["action"])
        play, outcome = record(table.play, action)
        return table.after(event, play, outcome), action_data(table, action, outcome, event.position) == event.data
    return evolve(table, event), _agrees(table, event)


def _agrees(table: Table, event: AnyEvent) -> bool:
    """Judge a ruling, a withdrawal or a correction again.

    What a ruling of version 1 booked by itself is compared with its worth at the end of the audit, with all decisions.
    """
    if TABLE_RULED.matches(event):
        if "booked" not in event.data:
            must_be_possible(table, event.data["ruling"], event.data["terms"], event.data["action"])
        return True
    if RULING_WITHDRAWN.matches(event):
        return withdrawal_data(table, event.data["withdraws"]).items() <= event.data.items()
    changes = taking_back(table) if TAKEN_BACK.matches(event) else TABLE_CORRECTED.expect(event).data["changes"]
    adopted = {"account": event.data["account"]} if "account" in event.data else {}
    return {**adopted, **correction_data(table, changes, event.position)} == event.data


def _unruled(table: Table) -> Iterator[AuditFinding]:
    """Warn of a table's irregularities that have no ruling.

    One that rests on a hidden card is left out, since a treasurer may read the audit.
    """
    findings = list(filter(Sight(Viewer(), table.play).shows, table.play.tally.findings))
    steps = table.steps() if findings else []
    ruled = {ruling.event.data["action"] for ruling in table.rulings_in_force()}
    for found in findings:
        step = steps[found.at or 0]
        if step.id in ruled:
            continue
        if table.play.game.boards(table.play.state) is not None and table.play.game.moves[step.action["type"]].lays:
            # Its own words would name a card of a board that may still be played elsewhere.
            yield warning("unruled", step.position, "An irregularity in the play of a board has no ruling.")
        else:
            yield warning("unruled", step.position, "This irregularity has no ruling: {what}", what=found.sentence)
