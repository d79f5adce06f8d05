"""Changing and withdrawing statements, and erasing their texts."""

import datetime
from collections.abc import Collection
from contextlib import suppress
from typing import TypedDict

from events.bank.events import STATEMENT_CHANGED, STATEMENT_WITHDRAWN, StatementFigures
from events.bank.projections import BankLine, BankStatement
from events.books.entries import LARGEST_AMOUNT, checked_amount
from events.log.event_type import NoData
from events.refusal import Refusal, Unavailable
from service.storage import erasure
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.bank.lines import find_statement, lines_of, only_in, standing_statements, unknown_line
from service.usecases.books.dating import period_of
from service.usecases.callers import ADMIN, TREASURER
from service.usecases.club.settings import club_today
from service.usecases.context import Context, command
from service.usecases.proofs.erasing import erase_texts
from service.usecases.proofs.spare_copying import catch_up
from service.usecases.replies import Appended


class TextsErased(TypedDict):
    erased: int


@command(TREASURER)
def change_statement(
    context: Context,
    log: Write,
    statement_id: str,
    closing: int,
    first: datetime.date | None = None,
    last: datetime.date | None = None,
) -> Appended:
    """Give a statement the closing balance that its file lacks, or mend a balance or a date that was mistyped."""
    statement = find_statement(log, statement_id)
    old_first, old_last = map(datetime.date.fromisoformat, (statement.first, statement.last))
    figures = checked_figures(context, log, first or old_first, last or old_last, closing)
    if tuple(figures.values()) == (statement.first, statement.last, statement.closing):
        raise Refusal("no_change", "Say what should change.")
    for line in lines_of(log, statement).values():
        if statement.first <= line.date <= statement.last and not figures["first"] <= line.date <= figures["last"]:
            raise Refusal("outside_statement", "This statement has a line of {date}.", date=line.date).adding(
                field="first" if line.date < figures["first"] else "last"
            )
    return Appended(position=log.append(statement.id, STATEMENT_CHANGED, figures).position)


def checked_figures(
    context: Context, log: Read, first: datetime.date, last: datetime.date, closing: int
) -> StatementFigures:
    try:
        period_of(first, last)
    except Refusal as refusal:
        raise refusal.adding(field="last") from None
    if last > club_today(context, log):
        raise Refusal("future_date", "{date} is still to come.", date=last.isoformat()).adding(field="last")
    checked_amount(closing, "closing", -LARGEST_AMOUNT)
    return StatementFigures(first=first.isoformat(), last=last.isoformat(), closing=closing)


def withdraw_statement(context: Context, statement_id: str) -> TextsErased:
    """Withdraw a statement, with the lines that no other has. Entries that were made from them stay in the books.

    Their texts are erased, since the file may have been of someone's own account.
    """
    return _scrubbed(context, _withdraw(context, statement_id))


def erase_statement_texts(context: Context, statement_id: str, lines: Collection[int] | None = None) -> TextsErased:
    """Erase the texts of a statement's lines, or of some of them. Dates, amounts and matches stay."""
    return _scrubbed(context, _erase(context, statement_id, lines))


@command(TREASURER)
def _withdraw(_context: Context, log: Write, statement_id: str) -> TextsErased:
    statement = find_statement(log, statement_id)
    log.append(statement.id, STATEMENT_WITHDRAWN, NoData())
    own = lines_of(log, statement)
    staying = only_in(standing_statements(log), own.values())
    return _erase_lines(log, statement, [line for line in own.values() if line.position not in staying])


@command(TREASURER, ADMIN)
def _erase(_context: Context, log: Write, statement_id: str, lines: Collection[int] | None) -> TextsErased:
    statement = find_statement(log, statement_id)
    own = lines_of(log, statement)
    if strangers := set(lines or ()) - own.keys():
        raise unknown_line(min(strangers))
    return _erase_lines(log, statement, [own[position] for position in (own if lines is None else lines)])


def _erase_lines(log: Write, statement: BankStatement, lines: Collection[BankLine]) -> TextsErased:
    kept = log.texts(line.text for line in lines)
    events = {line.text: log.event(line.position) for line in lines if line.text in kept}
    doomed = {digest: event.command for digest, event in events.items() if digest and event}
    erase_texts(log, statement.id, doomed)
    return TextsErased(erased=len(doomed))


def _scrubbed(context: Context, done: TextsErased) -> TextsErased:
    """Clear what erased texts leave in the database's files, and bring the spare copy up to date."""
    if done["erased"] and not context.dry_run:
        with suppress(Unavailable):
            erasure.scrub(context.installation.database)
        catch_up(context.installation)
    return done
