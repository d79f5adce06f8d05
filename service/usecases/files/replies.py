"""What an import reports."""

from collections import Counter
from typing import Final, NotRequired, TypedDict

OPTIONAL_COUNTS: Final = ("with_findings", "boards", "results")


class PlannedTable(TypedDict):
    line: int
    game: str
    players: list[str]
    date: str  # of the night that it goes on


class ImportPlan(TypedDict):
    """What a file of tables would add, with players by name and nights by date."""

    players: list[str]
    nights: list[str]
    tables: list[PlannedTable]


class Lookalike(TypedDict):
    name: str
    like: list[str]


class SheetSummary(TypedDict):
    name: str | None
    kind: str | None
    rows: int
    rounded: int  # rows whose points had decimals
    ignored: list[str]  # the headers of the columns that were not read


class ShownColumn(TypedDict):
    number: int  # from 1
    heading: str
    field: str | None  # what it is read as
    samples: list[str]


class SheetOutline(TypedDict):
    name: str | None
    header_line: int  # 0 if it has no header
    columns: list[ShownColumn]


class ShownRow(TypedDict):
    sheet: str | None
    line: int
    values: dict[str, str]  # by field


class Preview(TypedDict):
    """How a file was understood."""

    encoding: str | None  # a workbook has none
    nights: list[str]  # the dates of the nights that anything would go on
    rows: list[ShownRow]
    sheet_names: list[str]
    sheets: list[SheetOutline]


class ImportReport(TypedDict):
    tables: list[str]
    events: int
    skipped: int
    preview: NotRequired[Preview]  # only in a dry run
    # A file of tables has each of these only if there is something to report.
    with_findings: NotRequired[int]
    boards: NotRequired[int]
    results: NotRequired[int]
    warnings: NotRequired[list[str]]
    convention: NotRequired[list[str]]  # how a USEBIO session is scored, in sentences
    plan: NotRequired[ImportPlan]  # only in a dry run
    # A spreadsheet has all of these.
    replaced: NotRequired[list[str]]
    nights: NotRequired[list[str]]
    balances: NotRequired[int]
    contacts: NotRequired[int]  # players who were on the roster, and whose details changed
    players: NotRequired[list[str]]
    lookalikes: NotRequired[list[Lookalike]]
    sheets: NotRequired[list[SheetSummary]]


class RowNote(TypedDict):
    person: int  # an index among the file's people
    rule: str
    player: str


class SheetTally(TypedDict):
    """What importing a spreadsheet did. It is stored for retries, so it holds no names."""

    tables: list[str]
    replaced: list[str]
    skipped: int
    nights: list[str]
    balances: int
    contacts: int
    newcomers: list[int]  # the indexes, among the file's people, of those who were added
    events: int
    notes: list[RowNote]
    dates: NotRequired[list[str]]  # of the nights that gained results
    warnings: NotRequired[list[str]]  # about those dates


def import_report(
    tables: list[str], events: int, skipped: int, counts: Counter[str], warnings: list[str]
) -> ImportReport:
    """Report an import of tables or boards. Counts of nothing, and an empty list of warnings, are left out."""
    reply = ImportReport(tables=tables, events=events, skipped=skipped)
    for name in OPTIONAL_COUNTS:
        if counts[name]:
            reply[name] = counts[name]
    if warnings:
        reply["warnings"] = warnings
    return reply
