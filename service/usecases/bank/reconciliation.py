"""The bank's balance, ours, and what stands between them."""

import datetime
from collections.abc import Iterator

from events.audit.findings import AuditFinding, warning
from events.bank.items import AS_CASH, DOUBLED, MISSING, MISTYPED, OUTSTANDING, PROPOSED, total
from events.bank.reconciling import GAP, OPENING, STALE_DAYS, TIMING, Difference, Reconciling
from events.books.entries import Cash
from events.books.projections import CURRENT_ACCOUNT
from events.nights.projections import Night
from events.wording import Sentence, Translate, say
from service.storage.read import Read
from service.usecases.bank.account import Account, open_account
from service.usecases.bank.comparing import compare
from service.usecases.bank.lines import standing_statements
from service.usecases.bank.proposals import Proposals
from service.usecases.bank.replies import Reconciliation, ShownDifference, Unmatched
from service.usecases.bank.showing import Shown
from service.usecases.books.dating import balances_on
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.club.settings import club_today
from service.usecases.context import Context, query

KINDS = (OPENING, GAP, MISSING, DOUBLED, MISTYPED, AS_CASH, PROPOSED, OUTSTANDING, TIMING)
IN_TRANSIT = (OUTSTANDING, TIMING)  # books that are right have these too
_MESSAGES = {
    MISSING: say("The bank has this, and the books have no entry for it."),
    PROPOSED: say("These seem to be the same, and nobody has accepted the match yet."),
    AS_CASH: say("This went through the bank, and seems to have been entered as cash."),
    OUTSTANDING: say("The books have this, and it is on no statement yet."),
    TIMING: say("The bank and the books have this on different days."),
}


@query(TREASURER, AUDITOR)
def show_reconciliation(context: Context, log: Read, date: datetime.date | None = None) -> Reconciliation:
    """Reconcile at the end of a date. By default that is the statements' last date, or today if there are none."""
    reach = max((statement.last for statement in standing_statements(log)), default=None)
    default = datetime.date.fromisoformat(reach) if reach else club_today(context, log)
    return reconciliation_on(log, date or default, context.translate)


def reconciliation_on(log: Read, date: datetime.date, translate: Translate = str) -> Reconciliation:
    """Reconcile at the end of a date. The bank's balance is ours plus the amounts of the differences."""
    account, day = open_account(log, date), date.isoformat()
    found = compare(account)
    reply = Reconciliation(
        date=day,
        first=found.start if found else None,
        last=found.reach if found else None,
        bank=None,
        bank_is_stated=False,
        books=-balances_on(log, date).get(CURRENT_ACCOUNT, 0),
        reconciled=False,
        differences=[],
    )
    if found and found.start <= day:
        differences = found.differences(day)
        reply["bank"], reply["bank_is_stated"] = found.balances.on(day), bool(found.balances.anchors)
        reply["differences"] = list(_described(account, found, differences, translate))
        is_clean = all(difference.group.kind in IN_TRANSIT for difference in differences)
        reply["reconciled"] = is_clean and reply["bank_is_stated"] and day <= found.reach
    return reply


@query(TREASURER, AUDITOR)
def list_unmatched(context: Context, log: Read) -> Unmatched:
    """List the lines and the entries that are in no accepted match, to be matched by hand."""
    account = open_account(log)
    lines, entries = (account.unmatched(side.values()) for side in (account.lines, account.entries))
    shown = Shown(account, context.translate)
    return Unmatched(lines=shown.lines(lines), entries=shown.entries(entries))


def stale_findings(log: Read) -> Iterator[AuditFinding]:
    """Warn of the lines and entries that have been unmatched for too long.

    A line's age is counted to the club's latest night or statement, and an entry's to the latest statement, so that
    an audit gives the same answer on any day.
    """
    if not standing_statements(log) or not (found := compare(open_account(log))):
        return
    latest = max([found.reach, *(night.date for night in log.every(Night) if night.cancelled_at is None)])
    lines_due, entries_due = (
        datetime.date.fromisoformat(day).toordinal() - STALE_DAYS for day in (latest, found.reach)
    )
    for group in found.groups:
        for line in group.lines:
            if line.day < lines_due:
                yield warning(
                    "unreconciled",
                    line.position,
                    "The bank’s line of {date} for {amount} is still not matched with the books.",
                    date=line.date,
                    amount=Cash(line.amount),
                )
        if not group.lines and (entry := group.entries[0]).day < entries_due:
            yield warning(
                "unreconciled",
                entry.position,
                "This entry of {date} for {amount} is still on no bank statement.",
                date=entry.date,
                amount=Cash(entry.amount),
            )


def _described(
    account: Account, found: Reconciling, differences: list[Difference], translate: Translate
) -> Iterator[ShownDifference]:
    missing = [one.group.lines[0] for one in differences if one.group.kind == MISSING]
    shown, proposals = Shown(account, translate), Proposals(account, missing)
    for difference in differences:
        group = difference.group
        yield ShownDifference(
            kind=group.kind,
            amount=difference.amount,
            message=_message(found, difference).render(translate=translate),
            lines=shown.lines(group.lines),
            entries=[] if group.kind == OPENING else shown.entries(group.entries),
            other=shown.entry(group.other) if group.other else None,
            by_name=group.by_name,
            proposal=proposals.entry_for(group.lines[0]) if group.kind == MISSING else None,
            statement=difference.gap.statement.id if difference.gap else None,
        )


def _message(found: Reconciling, difference: Difference) -> Sentence:
    group, gap = difference.group, difference.gap
    if gap and gap.statement.is_paper:
        return say(
            "The lines that are ticked off do not yet make the closing balance of the paper statement to {date}.",
            date=gap.statement.last,
        )
    if gap:
        return say(
            "Between {first} and {last} the bank’s balance moved by more than the lines show. A statement is missing, "
            "or one is of another account.",
            first=gap.after,
            last=gap.statement.last,
        )
    if group.kind == OPENING:
        return say(
            "The statements begin on {date} with {bank}, and the books then had {books}.",
            date=found.start,
            bank=Cash(found.balances.opening),
            books=Cash(total(group.entries)),
        )
    if group.kind == DOUBLED and group.other:
        return say("This repeats entry {position}, and the bank has it only once.", position=group.other.position)
    if group.kind == MISTYPED:
        bank, books = Cash(total(group.lines)), Cash(total(group.entries))
        return say("The bank has {bank}, and the entry says {books}.", bank=bank, books=books)
    return _MESSAGES[group.kind]
