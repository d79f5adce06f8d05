"""The events of the bank's statements. None of them moves money."""

from typing import NotRequired, TypedDict

from events.log.event_type import EventType, NoData
from events.log.readers import BOOKKEEPERS
from events.wording import say

MATCHES_STREAM = "bank"
_STREAM = "the statement"


class FileShape(TypedDict):
    """How a file was read, so that the bank's next file can be read in the same way."""

    signature: int  # a checksum of the header, or of the number of columns
    columns: str | None
    header_line: int | None
    date_order: str | None


class StatementFigures(TypedDict):
    first: str
    last: str
    closing: int | None


class StatementAdded(StatementFigures):
    known: list[int]
    shape: NotRequired[FileShape]


class LineAdded(TypedDict):
    date: str
    amount: int
    balance: int | None


class LineRemoved(TypedDict):
    line: int


class Matched(TypedDict):
    lines: list[int]
    entries: list[int]


class MatchUndone(TypedDict):
    match: int


STATEMENT_ADDED = EventType(
    "bank.statement_added",
    StatementAdded,
    """A statement of the current account. `known` lists the positions of its lines that earlier statements gave.
    One from a file has the file's `shape`, and one without is on paper.""",
    stream=_STREAM,
    says=say("A bank statement from {first} to {last} is added."),
    seen_by=BOOKKEEPERS.see("first", "last", "closing", "known"),
)
STATEMENT_CHANGED = EventType(
    "bank.statement_changed",
    StatementFigures,
    "Its dates or its closing balance, as typed.",
    stream=_STREAM,
    says=say("The bank statement from {first} to {last} is changed."),
    seen_by=BOOKKEEPERS.see("first", "last", "closing"),
)
STATEMENT_WITHDRAWN = EventType(
    "bank.statement_withdrawn",
    NoData,
    "Its lines go with it, unless another statement has them.",
    stream=_STREAM,
    says=say("A bank statement is withdrawn."),
    seen_by=BOOKKEEPERS.see(),
)
LINE_ADDED = EventType(
    "bank.line_added",
    LineAdded,
    "Money in is positive. `balance` is the bank's running balance, if it gives one.",
    stream=_STREAM,
    texts=("text",),
    says=say("The bank shows {cash} on {date}."),
    seen_by=BOOKKEEPERS.see("date", "amount", "balance", "text"),
    is_detail=True,
)
LINE_REMOVED = EventType(
    "bank.line_removed",
    LineRemoved,
    "Takes a line off a paper statement.",
    stream=_STREAM,
    says=say("A line is taken off a bank statement."),
    seen_by=BOOKKEEPERS.see("line"),
)
MATCHED = EventType(
    "bank.matched",
    Matched,
    """These lines are these book entries, all by position. A match follows an entry's correction, and lapses once
    its two sides no longer have the same total.""",
    stream=f"`{MATCHES_STREAM}`",
    says=say("Lines of the bank are matched with entries in the books."),
    seen_by=BOOKKEEPERS.see("lines", "entries"),
)
MATCH_UNDONE = EventType(
    "bank.match_undone",
    MatchUndone,
    "`match` is a position.",
    stream=f"`{MATCHES_STREAM}`",
    says=say("A match with the bank is undone."),
    seen_by=BOOKKEEPERS.see("match"),
)
