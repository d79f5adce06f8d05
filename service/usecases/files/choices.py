"""What the person who imports a file may state about it."""

from typing import TypedDict

LAST_LINE = 1_048_576  # of a sheet


class Choices(TypedDict, total=False):
    form: str | None
    encoding: str | None
    night: str | None  # a night's id or date, which outranks the file's own dates
    # The rest are for spreadsheets.
    sheet: str | None  # the only one of a workbook to read
    columns: str | None  # such as "name=1,balance=3"
    header_line: int | None  # 0 if there is no header
    date_order: str | None
    game: str | None  # for results that name none
    replace: bool  # a table imported before takes the file's figures
