"""What the bank's use cases answer. Money in is positive throughout."""

from typing import NotRequired, TypedDict

from service.usecases.files.replies import Preview


class FileLine(TypedDict):
    date: str
    amount: int
    text: str


class FileStatement(TypedDict):
    lines: list[FileLine]
    closing: int | None


class StatementImport(TypedDict):
    id: str | None  # None if the file adds nothing, and in a preview
    first: str
    last: str
    closing: int | None
    added: int
    known: int
    is_new: bool
    warnings: list[str]
    remembered: NotRequired[bool]  # whether the last file's columns were used
    preview: NotRequired[Preview]


class ShownStatement(TypedDict):
    id: str
    first: str
    last: str
    closing: int | None
    paper: bool
    lines: int
    unmatched: int


class ShownLine(TypedDict):
    position: int
    date: str
    amount: int
    text: str  # empty once it is erased
    statement: str
    paper: bool


class ShownEntry(TypedDict):
    position: int
    date: str
    amount: int
    kind: str
    title: str
    player: str | None
    name: str | None  # of the player, or else the payee
    category: str | None
    voucher: str | None


class LineEntry(TypedDict):
    """An entry that is made from a line, which gives it its date and, unless it is only a part, its amount."""

    kind: str
    amount: NotRequired[int]
    player: NotRequired[str]
    category: NotRequired[str]
    payee: NotRequired[str]
    voucher: NotRequired[str]


class ShownDifference(TypedDict):
    kind: str
    amount: int
    message: str
    lines: list[ShownLine]
    entries: list[ShownEntry]
    other: ShownEntry | None
    by_name: bool
    proposal: LineEntry | None
    statement: str | None


class Reconciliation(TypedDict):
    date: str
    first: str | None  # the dates that the statements cover
    last: str | None
    bank: int | None  # None before the first statement
    bank_is_stated: bool
    books: int
    reconciled: bool
    differences: list[ShownDifference]


class ShownMatch(TypedDict):
    position: int
    lines: list[ShownLine]
    entries: list[ShownEntry]


class StatementDetails(ShownStatement):
    matches: list[ShownMatch]
    open_lines: list[ShownLine]
    to_tick: list[ShownEntry]  # for one on paper
    unaccounted: int  # its closing balance, less the one before it and the lines since


class OpenLine(TypedDict):
    line: ShownLine
    proposal: LineEntry


class Unmatched(TypedDict):
    lines: list[ShownLine]
    entries: list[ShownEntry]
