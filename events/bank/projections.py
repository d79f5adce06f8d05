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


@projection("proj_bank_lines")
class BankLine(NamedTuple):
    position: int
    statement: str  # the first that gave it
    date: str
    amount: int
    balance: int | None
    text: str | None


@projection("proj_bank_matches")
class BankMatch(NamedTuple):
    position: int
    lines: list[int]
    entries: list[int]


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


def remove_line(rows: Rows, event: Event[LineRemoved]) -> None:
    rows.delete(BankLine, event.data["line"])


def add_match(rows: Rows, event: Event[Matched]) -> None:
    rows.put(BankMatch(event.position, **event.data))


def undo_match(rows: Rows, event: Event[MatchUndone]) -> None:
    rows.delete(BankMatch, event.data["match"])
