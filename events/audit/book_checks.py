"""The audit of the books: errors that only damage can cause, and warnings for a treasurer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from sys import intern

from events.audit.book_warnings import Overdrafts, TillWarnings
from events.audit.books import count_differences
from events.audit.expense_warnings import ExpenseWarnings
from events.audit.findings import AuditFinding, error
from events.audit.running_books import RunningBooks
from events.books.counts import CHIP_CASE, unit_of
from events.books.entries import in_unit
from events.books.events import BOOK_ENTRY, COUNT_TAKEN, BookEntry
from events.books.projections import (
    BANK,
    CARRIED,
    CASH_BOX,
    CHIPS,
    FINES,
    FLOAT,
    LOOSE,
    OPENING,
    OVER_SHORT,
    POT,
    POT_PREFIX,
    player_account,
    pot_account,
)
from events.catalogue import EVENT_TYPES, postings_of
from events.log.envelope import AnyEvent, Event
from events.log.event_type import BookLine, Postings
from events.roster.events import PLAYER_ADDED
from events.tables.changes import chip_value_after
from events.tables.events import (
    ACTION_RECORDED,
    RESULT_RESTATED,
    RULING_WITHDRAWN,
    TABLE_CORRECTED,
    TABLE_OPENED,
    TABLE_RULED,
    TAKEN_BACK,
    StoredOutcome,
)
from events.wording import NOTHING, quoted


class BookChecks:
    """Checks the books across events. Give `event` every event in order, then call `end`.

    It keeps a few figures for each player, table and night, and nothing for each action.
    """

    def __init__(self) -> None:
        self._books = RunningBooks()
        self._overdrafts = Overdrafts(self._books)
        self._till = TillWarnings(self._books)
        self._expenses = ExpenseWarnings(self._books)
        self._holders = {BANK, FINES, FLOAT, OVER_SHORT, OPENING, CARRIED, LOOSE}
        self._tables: dict[str, tuple[str, int]] = {}  # night and chip value
        self._playing: set[str] = set()
        self._void: set[str] = set()
        self._pots: dict[str, int] = {}  # in the table's own chips, so that it covers counters too
        self._reversed: dict[int, int] = {}
        self._openings: dict[tuple[str, str], int] = {}

    def event(self, event: AnyEvent) -> Iterable[AuditFinding]:
        if ACTION_RECORDED.matches(event):
            # Most of a log is actions that move nothing.
            if outcome := event.data.get("outcome"):
                chips = _table_chips(event)
                if chips or "places" in outcome:
                    return self._outcome(event, chips, outcome)
            return ()
        return list(self._other(event))

    def end(self) -> Iterator[AuditFinding]:
        yield from self._till.duplicates(self._reversed)
        yield from self._till.old_debts()
        yield from self._expenses.end(self._reversed)

    def _other(self, event: AnyEvent) -> Iterator[AuditFinding]:
        self._books.note(event)
        chips, postings, outcome = _table_chips(event), postings_of(event), StoredOutcome()
        if PLAYER_ADDED.matches(event):
            self._holders.add(player_account(event.stream))
        elif TABLE_OPENED.matches(event):
            self._tables[event.stream] = intern(event.data["night"]), event.data["chip_value"]
            self._playing.add(event.stream)
        elif COUNT_TAKEN.matches(event):
            yield from count_differences(event)
        elif BOOK_ENTRY.matches(event) and postings:
            yield from self._reversal(event)
            yield from self._opening(event, postings)
            yield from self._till.entry(event, postings)
            self._expenses.entry(event)
        elif TABLE_CORRECTED.matches(event) or TAKEN_BACK.matches(event):
            outcome = event.data["outcome"]
        if event.stream in self._tables and (chips or outcome):
            yield from self._outcome(event, chips, outcome)
        self._note_value(event)
        if postings:
            yield from self._transaction(event, postings.night, postings.kind, postings.lines)

    def _note_value(self, event: AnyEvent) -> None:
        """Follow what a table's later play is worth in the books: its chip value, or nothing while it is void."""
        if TABLE_CORRECTED.matches(event):
            night, value = self._tables[event.stream]
            self._tables[event.stream] = night, chip_value_after(value, event.data["changes"])
        elif RESULT_RESTATED.matches(event):
            (self._void.add if event.data["ruled"]["void"] else self._void.discard)(event.data["table"])
        elif TABLE_RULED.matches(event) or RULING_WITHDRAWN.matches(event):
            difference = event.data.get("booked", {}).get("difference")
            if difference and (void := difference.get("void")) is not None:
                (self._void.add if void else self._void.discard)(event.stream)

    def _outcome(self, event: AnyEvent, chips: Mapping[str, int], outcome: StoredOutcome) -> list[AuditFinding]:
        """Book the chips that moved at a table, and check that a finished table's pot is empty."""
        table, found = event.stream, []
        night, value = self._tables[table]
        if pot := self._pots.pop(table, 0) + chips.get(POT, 0):
            self._pots[table] = pot
        if "places" in outcome:
            (self._playing.discard if outcome["places"] else self._playing.add)(table)
        if pot and table not in self._playing:
            found.append(
                error("finished_table", event.position, "A finished table has chips left on it: {chips}.", chips=pot)
            )
        if chips and value and table not in self._void:
            lines = [
                (pot_account(table) if holder == POT else player_account(holder), CHIPS, amount * value)
                for holder, amount in chips.items()
            ]
            found += self._transaction(event, night, "play", lines)
        return found

    def _transaction(
        self, event: AnyEvent, night: str | None, kind: str, lines: Sequence[BookLine]
    ) -> list[AuditFinding]:
        self._books.post(event, night, lines)
        found = self._overdrafts.transaction(event.position, night, kind, lines)
        if night in self._books.closed_at:
            found += self._till.after_closing(event, lines, self._books.closed_at[night])
        astray = 0
        for account, unit, amount in lines:
            if unit == CHIPS and (account in self._holders or account.removeprefix(POT_PREFIX) in self._tables):
                astray -= amount
            elif unit == CHIPS:
                found.append(
                    error(
                        "chips_held",
                        event.position,
                        "Chips are booked to {account}, which is no player, table or account of the club.",
                        account=quoted(account),
                    )
                )
        if astray > 0:
            found.append(
                error("chips_held", event.position, "Chips given out here and held nowhere: {chips}.", chips=astray)
            )
        elif astray < 0:
            found.append(
                error("chips_held", event.position, "Chips received here that nobody gave: {chips}.", chips=-astray)
            )
        return found

    def _reversal(self, event: Event[BookEntry]) -> Iterator[AuditFinding]:
        if (entry := event.data.get("reverses")) is None:
            return
        if (first := self._reversed.setdefault(entry, event.position)) != event.position:
            yield error(
                "reversed_twice",
                event.position,
                "Entry {entry} is reversed here, though entry {first} had already reversed it.",
                entry=entry,
                first=first,
            )

    def _opening(self, event: Event[BookEntry], postings: Postings) -> Iterator[AuditFinding]:
        data = event.data
        if data["kind"] == "float":
            yield from self._float(event)
        elif data["kind"] == "opening":
            account, unit, _ = postings.lines[0]
            first = self._openings.get((account, unit))
            self._openings[account, unit] = event.position
            if first is not None and first not in self._reversed:
                yield error(
                    "opening_balance",
                    event.position,
                    "{player} is given an opening balance, though their account has been in use since entry {first}.",
                    player=data["player"],
                    first=first,
                )

    def _float(self, event: Event[BookEntry]) -> Iterator[AuditFinding]:
        closing = self._books.brought_forward(event.data["night"])
        for holder, stated in event.data["brought_forward"].items():
            unit = unit_of(holder)
            facts = {"stated": in_unit(stated, unit), "closing": in_unit(closing[holder], unit)}
            if holder == CASH_BOX and stated != closing[holder]:
                yield error(
                    "opening_balance",
                    event.position,
                    "The cash box is brought forward at {stated}, but it last closed at {closing}.",
                    **facts,
                )
            elif holder == CHIP_CASE and stated != closing[holder]:
                yield error(
                    "opening_balance",
                    event.position,
                    "The chip case is brought forward at {stated}, but it last closed at {closing}.",
                    **facts,
                )


def _table_chips(event: AnyEvent) -> Mapping[str, int]:
    declared = EVENT_TYPES[event.type].table_chips
    return declared(event.data) if declared else NOTHING
