"""Importing a bank's file. It adds lines and nothing else: no match is accepted, and no entry is made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

from events.bank.events import LINE_ADDED, STATEMENT_ADDED, FileShape, LineAdded, StatementAdded
from events.bank.overlap import HeldLine, Line, known_lines
from events.bank.projections import BankLine, BankStatement
from events.books.entries import Cash
from events.club.projections import ClubSettings
from events.refusal import Refusal, TooLarge
from events.wording import Sentence, say
from service.formats.bank.statement import Statement
from service.formats.sheets.grid import at
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.bank.lines import only_in, standing_statements
from service.usecases.bank.reading import StatementFile
from service.usecases.bank.replies import StatementImport
from service.usecases.callers import TREASURER
from service.usecases.club.settings import club_settings, club_today
from service.usecases.context import Context, command, query
from service.usecases.files.choices import Choices
from service.usecases.files.currency_signs import OneCurrency
from service.usecases.files.previewing import encoding_in
from service.usecases.files.replies import Preview, ShownRow

MOST_LINES = 5000
SHOWN_ROWS = 10


class _Club(NamedTuple):
    settings: ClubSettings
    shape: FileShape | None  # of the latest file


def import_statement(context: Context, data: bytes, **choices: Unpack[Choices]) -> StatementImport:
    """Import a statement, whole or not at all.

    A dry run's reply has a `preview`. Its refusal has one too, so that a person can choose other columns.
    """
    settings, remembered = _club(context)
    # Read before the club's head is taken, so that a bad file never holds up the tables.
    file = StatementFile(data, choices, remembered)

    def preview(rows: list[ShownRow]) -> Preview:
        encoding = encoding_in(data, choices)
        return Preview(encoding=encoding, nights=[], rows=rows, sheet_names=file.names, sheets=file.outlines())

    try:
        statement, shape = file.read(settings.minor_digits, OneCurrency(settings.currency))
        if len(statement.lines) > MOST_LINES:
            raise TooLarge("too_many_lines", "A statement may have at most {most} lines.", most=MOST_LINES)
        reply = StatementImport(**_store(context, statement, shape))
    except Refusal as refusal:
        if context.dry_run:
            refusal.adding(preview=preview([]))
        raise
    reply["warnings"] = [*reply["warnings"], *(doubt.render(translate=context.translate) for doubt in file.warnings)]
    if context.dry_run:
        reply["id"], reply["remembered"], reply["preview"] = None, file.is_remembered, preview(_first_rows(statement))
    return reply


@query(TREASURER)
def _club(_context: Context, log: Read) -> _Club:
    shapes = [statement.shape for statement in standing_statements(log) if statement.shape]
    return _Club(club_settings(log), shapes[-1] if shapes else None)


@command(TREASURER)
def _store(context: Context, log: Write, statement: Statement, shape: FileShape) -> StatementImport:
    latest = max(statement.lines, key=lambda line: line.date)
    # The bank's day may have begun before the club's.
    if latest.date.toordinal() > club_today(context, log).toordinal() + 1:
        with at(latest.spot):
            raise Refusal(
                "future_date", "{date} is still to come. Check the order of day and month.", date=str(latest.date)
            ).adding(field="date_order")
    lines = [Line(one.date.isoformat(), one.amount, one.balance, one.text) for one in statement.lines]
    first, last, closing = min(line.date for line in lines), statement.last.isoformat(), statement.closing
    statements = standing_statements(log)
    held = _held_lines(log, statements)
    known = known_lines(lines, closing, held)
    new = [line for index, line in enumerate(lines) if index not in known and line.amount]
    is_new = bool(new) or not any(_covers(one, first, last, closing) for one in statements)
    warnings = [doubt.render(translate=context.translate) for doubt in _lacking(held, set(known.values()), first, last)]
    statement_id = log.new_id("m") if is_new else None
    if statement_id:
        added = StatementAdded(first=first, last=last, closing=closing, known=sorted(known.values()), shape=shape)
        log.append(statement_id, STATEMENT_ADDED, added)
        for date, amount, balance, text in new:
            line = LineAdded(date=date, amount=amount, balance=balance)
            log.append(statement_id, LINE_ADDED, line, {"text": text or None})
    return StatementImport(
        id=statement_id,
        first=first,
        last=last,
        closing=closing,
        added=len(new),
        known=len(known),
        is_new=is_new,
        warnings=warnings,
    )


def _held_lines(log: Read, statements: Sequence[BankStatement]) -> list[HeldLine]:
    """List the lines that the club has, each with its paper statement or else the latest statement that has it."""
    rows, by_id = only_in(statements, log.find(BankLine)), {statement.id: statement for statement in statements}
    texts = log.texts(row.text for row in rows.values())
    later = {position: one for one in sorted(statements, key=lambda one: one.last) for position in one.known}
    held = []
    for row in rows.values():
        own = by_id.get(row.statement)
        holders = [one for one in (own, later.get(row.position)) if one]
        statement = own if own and own.is_paper else max(holders, key=lambda one: one.last)
        held.append(HeldLine(row.position, Line(row.date, row.amount, row.balance, texts.get(row.text, "")), statement))
    return held


def _covers(statement: BankStatement, first: str, last: str, closing: int | None) -> bool:
    """Tell whether a statement leaves nothing for a file with no new line to add."""
    return statement.first <= first and last <= statement.last and (closing is None or statement.closing is not None)


def _lacking(held: Sequence[HeldLine], found: set[int], first: str, last: str) -> Iterator[Sentence]:
    lacking = [one.line for one in held if first < one.line.date < last and one.position not in found]
    for line in lacking[:1]:
        yield say(
            "Is this file of the same account? It lacks some lines that earlier statements have on its days, such as "
            "that of {date} for {amount}.",
            date=line.date,
            amount=Cash(line.amount),
        )


def _first_rows(statement: Statement) -> list[ShownRow]:
    rows = []
    for spot, date, amount, balance, text in sorted(statement.lines)[:SHOWN_ROWS]:
        values = {"date": date, "text": text or None, "in" if amount > 0 else "out": abs(amount), "balance": balance}
        shown = {field: str(value) for field, value in values.items() if value is not None}
        rows.append(ShownRow(sheet=spot.sheet, line=spot.line, values=shown))
    return rows
