"""What an import reports."""

from typing import NotRequired, TypedDict


class PlannedTable(TypedDict):
    line: int
    game: str
    players: list[str]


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


class ImportReport(TypedDict):
    tables: list[str]
    events: int
    skipped: int
    # A file of tables has each of these only if there is something to report.
    with_findings: NotRequired[int]
    boards: NotRequired[int]
    results: NotRequired[int]
    warnings: NotRequired[list[str]]
    plan: NotRequired[ImportPlan]  # only in a dry run
    # A spreadsheet has all of these.
    replaced: NotRequired[list[str]]
    nights: NotRequired[list[str]]
    balances: NotRequired[int]
    players: NotRequired[list[str]]
    lookalikes: NotRequired[list[Lookalike]]
    sheets: NotRequired[list[SheetSummary]]


class SheetTally(TypedDict):
    """What importing a spreadsheet did. It is stored for retries, so it holds no names."""

    tables: list[str]
    replaced: list[str]
    skipped: int
    nights: list[str]
    balances: int
    newcomers: list[int]  # the indexes of the entries that added a player
    events: int
