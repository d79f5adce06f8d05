"""The bank's statements, their lines, and which entries the lines are."""

from typing import NamedTuple

from events.bank.events import (
    FileShape,
    LineAdded,
    LineRemoved,
    Matched,
    MatchUndone,
    StatementAdded,
    StatementFigures,
)
from events.books.events import BookEntry
from events.books.projections import CURRENT_ACCOUNT
from events.log.envelope import Event
from events.log.event_type import NoData
from events.log.projection import Rows, existing, projection


@projection("proj_bank_statements")
class BankStatement(NamedTuple):
    id: str
    position: int
    first: str
    last: str
    closing: int | None
    known: list[int]  # the lines that it shares with earlier statements
    shape: FileShape | None
    is_withdrawn: bool = False

    @property
    def is_paper(self) -> bool:
        return self.shape is None


@projection("proj_bank_lines", indexes=[("statement",), ("date",)])
class BankLine(NamedTuple):
    position: int
    statement: str  # the first statement that had this line
    date: str
    amount: int
    balance: int | None
    text: str | None


@projection("proj_bank_matches")
class BankMatch(NamedTuple):
    position: int
    lines: list[int]
    entries: list[int]


@projection("proj_bank_links", key_size=2)
class BankLink(NamedTuple):
    """Ties a match to each of its lines and entries, and a corrected entry to its first version.

    Following the links from a line or an entry finds all that decides whether it is matched. Each link is stored in
    both directions. It stays when its match is undone, which only makes that search a little wider.
    """

    position: int
    other: int


@projection("proj_bank_unsettled")
class Unsettled(NamedTuple):
    """A line or an entry that is in no match, or that has changed since its match. Reconciling starts from these."""

    position: int


def add_statement(rows: Rows, event: Event[StatementAdded]) -> None:
    data = event.data
    figures = data["first"], data["last"], data["closing"]
    rows.put(BankStatement(event.stream, event.position, *figures, data["known"], data.get("shape")))


def change_statement(rows: Rows, event: Event[StatementFigures]) -> None:
    rows.put(existing(rows, BankStatement, event.stream)._replace(**event.data))


def withdraw_statement(rows: Rows, event: Event[NoData]) -> None:
    rows.put(existing(rows, BankStatement, event.stream)._replace(is_withdrawn=True))


def add_line(rows: Rows, event: Event[LineAdded]) -> None:
    rows.put(BankLine(event.position, event.stream, **event.data, text=event.texts.get("text")))
    rows.put(Unsettled(event.position))


def remove_line(rows: Rows, event: Event[LineRemoved]) -> None:
    rows.delete(BankLine, event.data["line"])
    rows.put(Unsettled(event.data["line"]))


def add_match(rows: Rows, event: Event[Matched]) -> None:
    rows.put(BankMatch(event.position, **event.data))
    for position in (*event.data["lines"], *event.data["entries"]):
        _link(rows, event.position, position)
        rows.delete(Unsettled, position)


def undo_match(rows: Rows, event: Event[MatchUndone]) -> None:
    match = existing(rows, BankMatch, event.data["match"])
    rows.delete(BankMatch, match.position)
    for position in (*match.lines, *match.entries):
        rows.put(Unsettled(position))


def note_entry(rows: Rows, event: Event[BookEntry]) -> None:
    data = event.data
    if any(account == CURRENT_ACCOUNT for account, _, _ in data["postings"]):
        rows.put(Unsettled(data.get("reverses", event.position)))
        if "replaces" in data:
            _link(rows, event.position, data["replaces"])


def _link(rows: Rows, one: int, other: int) -> None:
    rows.put(BankLink(one, other))
    rows.put(BankLink(other, one))
