"""Laying a spreadsheet out as a person chose, and showing them the result. This serves any kind of sheet."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, takewhile

from events.refusal import Refusal
from events.wording import Sentence, quoted, say
from service.formats.sheets.columns import DEEPEST_HEADER, Headings, Layout, lay_out
from service.formats.sheets.grid import Sheet, SheetRow, Spot
from service.usecases.files.choices import Choices
from service.usecases.files.replies import SheetOutline, ShownColumn

SAMPLES = 3
LONGEST_SAMPLE = 40


def chosen_layouts(
    sheets: Sequence[Sheet], headings: Headings, figures: Collection[str], choices: Choices
) -> list[Layout]:
    """Lay out the chosen sheet, or else every one that is not empty. `figures` are the fields that hold digits."""
    name, columns, header_line = choices.get("sheet"), choices.get("columns"), choices.get("header_line")
    names = [quoted(sheet.name) for sheet in sheets]
    chosen = [sheet for sheet in sheets if sheet.rows and name in (None, sheet.name or name)]
    if name is not None and not chosen:
        raise Refusal(
            "unknown_sheet",
            "No sheet with rows is called {name}. The sheets are: {names}.",
            name=quoted(name),
            names=names,
        ).adding(field="sheet")
    if len(chosen) > 1 and (columns or header_line is not None):
        raise Refusal("which_sheet", "Choose the sheet that these columns are for: {names}.", names=names).adding(
            field="sheet"
        )
    layouts = [lay_out(sheet, headings, columns, header_line) for sheet in chosen]
    for layout in layouts:
        if (last := max(layout.columns.values(), default=0) + 1) > _width(layout.sheet):
            raise Refusal("bad_columns", "The sheet has no column {number}.", number=last).adding(field="columns")
    return layouts if header_line is not None else [_below_unknown_header(layout, figures) for layout in layouts]


def _below_unknown_header(layout: Layout, figures: Collection[str]) -> Layout:
    """Find a header in words that we do not know: it is the last row before the stated columns hold any digit."""

    def has_no_digit(row: SheetRow) -> bool:
        return not any(map(str.isdigit, str([str(cell) for key, cell in layout.cells(row).items() if key in figures])))

    top = layout.sheet.rows[: DEEPEST_HEADER + 1]
    above = [] if layout.header.line else list(takewhile(has_no_digit, top))
    return layout._replace(header=above[-1]) if 0 < len(above) < len(top) else layout


def layout_doubts(layout: Layout, headings: Headings, choices: Choices) -> Iterator[Sentence]:
    """Warn of rows that may be data and are not read, or that may be a header and are."""
    sheet, header = layout.sheet, layout.header
    if choices.get("header_line") is not None:
        return
    if not header.line:
        doubt = say("This is read as data. If it is a header, give its line as the header's.")
        yield Spot(sheet.name, sheet.rows[0].line).says(doubt)
    elif not headings.read(header.cells):
        yield Spot(sheet.name, header.line).says(say("This is taken for the header, and is left out."))
    for row in takewhile(lambda row: row.line < header.line, sheet.rows):
        # A title fills one cell, and can be told from data only if the rows fill more.
        if len(filled := [str(cell) for cell in row.cells if cell != ""]) >= min(2, len(header.cells)):
            doubt = say("{label} stands above the header, and is left out.", label=quoted(filled[0]))
            yield Spot(sheet.name, row.line).says(doubt)


def outline(layout: Layout) -> SheetOutline:
    """Describe each filled column: its heading, its first cells and the field that it is read as."""
    fields, top = {index: field for field, index in layout.columns.items()}, layout.rows()[:DEEPEST_HEADER]
    columns = [
        ShownColumn(
            number=index + 1,
            heading=next(_filled([layout.header], index), ""),
            field=fields.get(index),
            samples=list(islice(_filled(top, index), SAMPLES)),
        )
        for index in range(_width(layout.sheet))
    ]
    shown = [column for column in columns if column["heading"] or column["field"] or column["samples"]]
    return SheetOutline(name=layout.sheet.name, header_line=layout.header.line, columns=shown)


def _filled(rows: Sequence[SheetRow], index: int) -> Iterator[str]:
    return (str(cell)[:LONGEST_SAMPLE] for row in rows for cell in row.cells[index : index + 1] if cell != "")


def _width(sheet: Sheet) -> int:
    return max((len(row.cells) for row in sheet.rows), default=0)
