"""Listing, changing and withdrawing statements, and erasing their texts."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import TypedDict

from events.bank.events import STATEMENT_CHANGED, STATEMENT_WITHDRAWN, StatementFigures
from events.bank.matching import BY_NAME_ONLY, NEAR
from events.bank.projections import BankLine, BankStatement
from events.books.entries import LARGEST_AMOUNT, checked_amount
from events.log.event_type import NoData
from events.refusal import Refusal, Unavailable
from service.storage import erasure
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.bank.replies import ShownMatch, ShownStatement, StatementDetails
from service.usecases.bank.showing import Shown
from service.usecases.bank.sides import Account, find_statement, standing_lines, standing_statements
from service.usecases.books.club_entries import OPENING_FUNDS
from service.usecases.books.dating import period_of
from service.usecases.callers import ADMIN, AUDITOR, TREASURER
from service.usecases.club.settings import club_today
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.proofs.erasing import erase_texts
from service.usecases.proofs.spare_copying import catch_up
from service.usecases.replies import Appended


class TextsErased(TypedDict):
    erased: int


@query(TREASURER, AUDITOR)
def list_statements(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[ShownStatement]:
    """List the statements, the latest first."""
    account = Account(log)
    lines = _lines_by_statement(account)
    latest_first = sorted(account.statements, key=lambda one: (one.last, one.id), reverse=True)
    return slice_of([_summary(account, one, lines[one.id]) for one in latest_first], after, limit)


@query(TREASURER, AUDITOR)
def show_statement(context: Context, log: Read, statement_id: str) -> StatementDetails:
    statement, account = find_statement(log, statement_id), Account(log)
    shown, lines = Shown(account, context.translate), _lines_by_statement(account)[statement.id]
    lines.sort(key=lambda position: (account.rows[position].date, position))
    matches = {match.match or 0: match for position in lines if (match := account.match_of.get(position))}
    first, last = (datetime.date.fromisoformat(day).toordinal() for day in (statement.first, statement.last))
    to_tick = [
        entry
        for position, entry in (account.entries.items() if statement.is_paper else ())
        if position not in account.match_of and entry.purpose[0] != OPENING_FUNDS
        if first - BY_NAME_ONLY.before <= entry.day <= last + NEAR.after
    ]
    gaps = account.reconciling.balances.gaps(statement.last) if account.reconciling else ()
    return StatementDetails(
        **_summary(account, statement, lines),
        matches=[
            ShownMatch(position=position, lines=shown.lines(match.lines), entries=shown.entries(match.entries))
            for position, match in matches.items()
        ],
        open_lines=shown.lines(account.lines[position] for position in lines if position not in account.match_of),
        to_tick=shown.entries(to_tick),
        unaccounted=sum(gap.amount for gap in gaps if gap.statement.id == statement.id),
    )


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
    for line in standing_lines(log, [statement]).values():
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
    staying = standing_lines(log, standing_statements(log))
    going = [line for line in standing_lines(log, [statement]).values() if line.position not in staying]
    return _erase_lines(log, statement, going)


@command(TREASURER, ADMIN)
def _erase(_context: Context, log: Write, statement_id: str, lines: Collection[int] | None) -> TextsErased:
    statement = find_statement(log, statement_id)
    own = standing_lines(log, [statement])
    for position in sorted(set(lines or ()) - own.keys()):
        raise Refusal("unknown_line", "Entry {position} is not a line of a bank statement.", position=position)
    return _erase_lines(log, statement, [own[position] for position in (own if lines is None else lines)])


def _erase_lines(log: Write, statement: BankStatement, lines: Collection[BankLine]) -> TextsErased:
    kept = log.texts(line.text for line in lines)
    events = {line.text: log.event(line.position) for line in lines if line.text in kept}
    doomed = {digest: event.command for digest, event in events.items() if digest and event}
    erase_texts(log, statement.id, doomed)
    return TextsErased(erased=len(doomed))


def _scrubbed(context: Context, done: TextsErased) -> TextsErased:
    if done["erased"] and not context.dry_run:
        with suppress(Unavailable):
            erasure.scrub(context.installation.database)
        catch_up(context.installation)
    return done


def _lines_by_statement(account: Account) -> dict[str, list[int]]:
    lines = defaultdict(list, {one.id: [at for at in one.known if at in account.rows] for one in account.statements})
    for row in account.rows.values():
        lines[row.statement].append(row.position)
    return lines


def _summary(account: Account, statement: BankStatement, lines: Iterable[int]) -> ShownStatement:
    is_open = [position not in account.match_of for position in lines]
    return ShownStatement(
        id=statement.id,
        first=statement.first,
        last=statement.last,
        closing=statement.closing,
        paper=statement.is_paper,
        lines=len(is_open),
        unmatched=sum(is_open),
    )
