"""Ticking off a paper statement. Each tick makes a line, and matches it with its entry."""

import datetime
from collections.abc import Sequence

from events.bank.events import LINE_ADDED, LINE_REMOVED, STATEMENT_ADDED, LineAdded, LineRemoved, StatementAdded
from events.bank.projections import BankStatement
from events.books.entries import LARGEST_AMOUNT, checked_amount
from events.refusal import Refusal
from events.texts import clean_name
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.bank.account import part_of_account
from service.usecases.bank.lines import find_statement, standing_statements, unknown_line
from service.usecases.bank.matches import MatchesMade, open_entry, store_match
from service.usecases.bank.statements import checked_figures
from service.usecases.callers import TREASURER
from service.usecases.context import Context, command
from service.usecases.doubts import Doubt, Warned, heed
from service.usecases.replies import Appended


class PaperOpened(Warned):
    id: str


@command(TREASURER)
def open_paper_statement(
    context: Context, log: Write, first: datetime.date, last: datetime.date, closing: int
) -> PaperOpened:
    figures = checked_figures(context, log, first, last, closing)
    overlapping = [
        one for one in standing_statements(log) if one.first < figures["last"] and figures["first"] < one.last
    ]
    doubts = [
        Doubt("overlapping_statement", say("The statement to {date} has some of these days.", date=one.last))
        for one in overlapping[-1:]
    ]
    data = StatementAdded(first=figures["first"], last=figures["last"], closing=closing, known=[])
    added = log.append(log.new_id("m"), STATEMENT_ADDED, data)
    return PaperOpened(id=added.stream, **heed(context, doubts))


@command(TREASURER)
def tick_off(_context: Context, log: Write, statement_id: str, entries: Sequence[int]) -> MatchesMade:
    """Say that entries are on a paper statement. Each new line has the statement's day that is nearest its entry's."""
    statement, account, made = _find_paper(log, statement_id), part_of_account(log, entries), []
    if not entries:
        raise Refusal("nothing_chosen", "Tick at least one.")
    for entry in [open_entry(account, position) for position in dict.fromkeys(entries)]:
        date = min(max(entry.date, statement.first), statement.last)
        line = log.append(statement.id, LINE_ADDED, LineAdded(date=date, amount=entry.amount, balance=None))
        made.append(store_match(log, [line.position], [entry.position]))
    return MatchesMade(matches=made)


@command(TREASURER)
def add_line(_context: Context, log: Write, statement_id: str, date: datetime.date, amount: int, text: str) -> Appended:
    """Copy a line from a paper statement, such as a bank charge that the books lack. Money in is positive."""
    statement = _find_paper(log, statement_id)
    if not statement.first <= date.isoformat() <= statement.last:
        raise Refusal(
            "outside_statement",
            "This statement runs from {first} to {last}.",
            first=statement.first,
            last=statement.last,
        ).adding(field="date")
    if not checked_amount(amount, least=-LARGEST_AMOUNT):
        raise Refusal("bad_amount", "A line for 0 needs no entry.").adding(field="amount")
    line = LineAdded(date=date.isoformat(), amount=amount, balance=None)
    return Appended(position=log.append(statement.id, LINE_ADDED, line, {"text": clean_name(text, "text")}).position)


@command(TREASURER)
def remove_line(_context: Context, log: Write, position: int) -> Appended:
    """Take a line off a paper statement. Any match of it lapses."""
    line = part_of_account(log, [position]).rows.get(position)
    if line is None:
        raise unknown_line(position)
    statement = _find_paper(log, line.statement)
    if any(position in other.known for other in standing_statements(log)):
        raise Refusal("line_in_file", "A file from the bank has this line too, so it stays.")
    return Appended(position=log.append(statement.id, LINE_REMOVED, LineRemoved(line=position)).position)


def _find_paper(log: Read, statement_id: str) -> BankStatement:
    statement = find_statement(log, statement_id)
    if not statement.is_paper:
        raise Refusal("not_on_paper", "This statement came from a file, and its lines stay as the bank gave them.")
    return statement
