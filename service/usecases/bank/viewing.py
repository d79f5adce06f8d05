"""Showing the statements, one of them, and one line."""

import datetime

from events.bank.balances import BankBalances
from events.bank.items import Item, in_order
from events.bank.matching import BY_NAME_ONLY, NEAR
from events.bank.projections import BankStatement
from service.storage.bank import lines_between
from service.storage.read import Read
from service.usecases.bank.account import Account, entries_during, open_account, part_of_account
from service.usecases.bank.comparing import compare, line_with_clues, roster_names
from service.usecases.bank.lines import find_statement, lines_of, only_in, standing_statements
from service.usecases.bank.proposals import Proposals
from service.usecases.bank.replies import OpenLine, ShownMatch, ShownStatement, StatementDetails
from service.usecases.bank.showing import Shown
from service.usecases.books.club_entries import OPENING_FUNDS
from service.usecases.books.dating import Period, shifted
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of


@query(TREASURER, AUDITOR)
def list_statements(
    _context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[ShownStatement]:
    """List the statements, the latest first."""
    page = slice_of(sorted(standing_statements(log), key=_closing_order, reverse=True), after, limit)
    lines = {statement.id: lines_of(log, statement) for statement in page["items"]}
    account = part_of_account(log, [position for own in lines.values() for position in own])
    items = [_summary(account, one, [account.lines[at] for at in lines[one.id]]) for one in page["items"]]
    return {"items": items, "next": page["next"]}


@query(TREASURER, AUDITOR)
def show_statement(context: Context, log: Read, statement_id: str) -> StatementDetails:
    statement = find_statement(log, statement_id)
    own, nearby = lines_of(log, statement), _entries_near(log, statement) if statement.is_paper else set()
    account = part_of_account(log, own.keys() | nearby)
    shown, lines = Shown(account, context.translate), in_order(account.lines[position] for position in own)
    matches = {match.match or 0: match for line in lines if (match := account.match_of.get(line.position))}
    tickable = (one for one in account.entries.values() if one.position in nearby and one.kind != OPENING_FUNDS)
    return StatementDetails(
        **_summary(account, statement, lines),
        matches=[
            ShownMatch(position=position, lines=shown.lines(match.lines), entries=shown.entries(match.entries))
            for position, match in matches.items()
        ],
        open_lines=shown.lines(account.unmatched(lines)),
        to_tick=shown.entries(account.unmatched(tickable)),
        unaccounted=_unaccounted(account, statement),
    )


@query(TREASURER)
def show_open_line(context: Context, log: Read, position: int) -> OpenLine | None:
    """Show a line with the entry that is proposed for it, or give None if it is matched or has gone."""
    account = part_of_account(log, [position])
    if position not in account.lines or position in account.match_of:
        return None
    line = line_with_clues(account, roster_names(log), account.lines[position])
    return OpenLine(
        line=Shown(account, context.translate).line(line), proposal=Proposals(account, [line]).entry_for(line)
    )


def _closing_order(statement: BankStatement) -> tuple[str, str]:
    return statement.last, statement.id


def _summary(account: Account, statement: BankStatement, lines: list[Item]) -> ShownStatement:
    return ShownStatement(
        id=statement.id,
        first=statement.first,
        last=statement.last,
        closing=statement.closing,
        paper=statement.is_paper,
        lines=len(lines),
        unmatched=len(account.unmatched(lines)),
    )


def _entries_near(log: Read, statement: BankStatement) -> set[int]:
    """Find the positions of the entries whose dates let them be on a statement. Some may be of other accounts."""
    first, last = map(datetime.date.fromisoformat, (statement.first, statement.last))
    return entries_during(log, [Period(shifted(first, -BY_NAME_ONLY.before), shifted(last, NEAR.after))])


def _unaccounted(account: Account, statement: BankStatement) -> int:
    """Work out how far a statement's closing balance is from the one before it plus the lines since."""
    if statement.closing is None:
        return 0
    log, stating = account.log, (one for one in account.statements if one.closing is not None)
    earlier = [one for one in stating if _closing_order(one) < _closing_order(statement)]
    if before := max(earlier, key=_closing_order, default=None):
        lines = only_in(account.statements, lines_between(log, min(before.first, statement.first), statement.last))
        start, end = BankBalances([before, statement], list(lines.values())).anchors
        return end.opening - start.opening
    # The first file says what the account began with. The first paper statement has only the books to start from.
    found = compare(open_account(log)) if statement.is_paper else None
    return found.balances.anchors[0].opening - found.balances.opening if found else 0
