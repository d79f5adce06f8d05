"""Reading the books: balances, entries and statements."""

import datetime
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from events.books.accounts import funds_of
from events.books.dating import DatedEntry
from events.books.entries import balance_of, entry_title, net_of
from events.books.events import BOOK_ENTRY
from events.books.projections import CASH, CHIPS, Balance, Category, Posting, Reversal, owner, player_account
from events.nights.nights import find_night
from events.nights.projections import Night
from events.refusal import Forbidden, Refusal
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED
from events.roster.players import current_id, find_player, merged_ids
from events.tables.projections import TableRow
from events.wording import Sentence, Translate, say
from service.storage import ledger
from service.storage.read import Read
from service.usecases.books.dating import balances_on, current_account
from service.usecases.books.replies import (
    BalanceRow,
    EntryFacts,
    LatestStatement,
    LedgerEntry,
    LedgerPosting,
    PlayerStatement,
    StatementLine,
    StatementLineWithGame,
)
from service.usecases.callers import AUDITOR, PLAYER, TREASURER
from service.usecases.club.settings import time_of
from service.usecases.context import Context, query
from service.usecases.paging import LARGEST_PAGE, PAGE_SIZE, Page, number_in, page_of, slice_of
from service.usecases.roster.names import PlayerNames


@query(TREASURER, AUDITOR)
def list_balances(
    _context: Context,
    log: Read,
    as_of: int | None = None,
    date: datetime.date | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> Page[BalanceRow]:
    """List the balances now, as of a position, or at the end of a `date`. Chips have no balance by date."""
    if date and as_of is not None:
        raise Refusal("mixed_filters", "Give either `as_of` or `date`.").adding(field="date")
    if date:
        balances = [Balance(account, CASH, balance) for account, balance in balances_on(log, date).items()]
    else:
        balances = merged_balances(log, None if as_of is None else log.settled(as_of))
    rows = [
        BalanceRow(account=account, unit=unit, balance=balance, player=owner(account))
        for account, unit, balance in balances
    ]
    return slice_of(rows, after, limit)


@query(TREASURER, AUDITOR)
def list_entries(
    context: Context,
    log: Read,
    player: str | None = None,
    night: str | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> Page[LedgerEntry]:
    """List every transaction, from the till or from a table, oldest first."""
    positions = _positions(log, player, night, _start(after), limit + 1)
    entries = [
        describe_entry(log, lines, context.translate) for lines in transactions(ledger.postings_at(log, positions))
    ]
    return page_of(entries, limit, lambda entry: entry["position"], lambda entry: entry)


@query(TREASURER, AUDITOR, PLAYER)
def show_statement(
    context: Context, log: Read, player: str, after: str | None = None, limit: int = PAGE_SIZE
) -> PlayerStatement:
    """List one player's transactions, oldest first, with their balances after each and nobody else's figures."""
    player = account_holder(context, log, player)
    accounts = accounts_of(log, player)
    lines = _statement_lines(log, accounts, _start(after), limit + 1, context.translate)
    chips, cash = balance_of(log, accounts, CHIPS), balance_of(log, accounts, CASH)
    page = page_of(lines, limit, lambda line: line["position"], lambda line: line)
    return PlayerStatement(player=player, chips=chips, cash=cash, **page)


@query(TREASURER, AUDITOR, PLAYER)
def latest_statement(
    context: Context, log: Read, player: str, before: str | None = None, limit: int = PAGE_SIZE
) -> LatestStatement:
    """List one player's transactions as a page shows them: the latest first, each with its table's game."""
    player = account_holder(context, log, player)
    accounts = accounts_of(log, player)
    positions = ledger.latest_positions(log, accounts, min(number_in(before) or log.size, log.size), limit + 1)
    lines = _statement_lines(log, accounts, positions[0] - 1, len(positions), context.translate) if positions else []
    chips, cash = balance_of(log, accounts, CHIPS), balance_of(log, accounts, CASH)
    page = page_of(lines[::-1], limit, lambda line: line["position"], lambda line: _with_game(log, line))
    return LatestStatement(player=player, name=PlayerNames(log)[player], chips=chips, cash=cash, **page)


def account_holder(context: Context, log: Read, player: str) -> str:
    """Return a player's current id, following merges. Refuse a caller who may not read that player's money."""
    if not context.caller.has(TREASURER, AUDITOR) and current_id(log, player) != current_id(
        log, context.caller.player or ""
    ):
        raise Forbidden("other_player", "This link shows only its owner's results and statement.")
    return current_id(log, find_player(log, player).id)


def all_entries(log: Read, player: str | None = None, night: str | None = None) -> Iterator[list[Posting]]:
    """Yield each transaction's lines, reading a page at a time to save memory."""
    after = -1
    while positions := _positions(log, player, night, after, LARGEST_PAGE):
        yield from transactions(ledger.postings_at(log, positions))
        after = positions[-1]


def all_statement_lines(log: Read, player: str, translate: Translate = str) -> Iterator[StatementLine]:
    accounts, after = accounts_of(log, current_id(log, find_player(log, player).id)), -1
    while lines := _statement_lines(log, accounts, after, LARGEST_PAGE, translate):
        yield from lines
        after = lines[-1]["position"]


def transactions(postings: Iterable[Posting]) -> Iterator[list[Posting]]:
    return (list(lines) for _, lines in groupby(postings, attrgetter("position")))


def accounts_of(log: Read, player: str) -> list[str]:
    return [player_account(merged) for merged in merged_ids(log, player)]


def cash_balance(log: Read, player: str) -> int:
    """Return what the club owes a player, following merges. A debt is negative."""
    return balance_of(log, accounts_of(log, current_id(log, player)), CASH)


def merged_balances(log: Read, as_of: int | None = None) -> list[Balance]:
    """List the balances that are not zero. From a merge on, a player's balances count under their current id."""
    totals = Counter[tuple[str, str]]()
    for account, unit, balance in log.find(Balance) if as_of is None else ledger.balances_as_of(log, as_of):
        totals[current_account(log, account) if as_of is None else account_then(log, account, as_of), unit] += balance
    return sorted(Balance(account, unit, balance) for (account, unit), balance in totals.items() if balance)


def describe_entry(log: Read, lines: Sequence[Posting], translate: Translate = str) -> LedgerEntry:
    postings = [
        LedgerPosting(account=line.account, player=owner(line.account), unit=line.unit, amount=line.amount)
        for line in lines
    ]
    return LedgerEntry(**entry_facts(log, lines[0], translate), postings=postings)


def entry_facts(log: Read, line: Posting, translate: Translate) -> EntryFacts:
    """Describe the transaction that a line belongs to. One from a table has no player, amount or reason."""
    event = log.event(line.position)
    entry = event.data if BOOK_ENTRY.matches(event) else None
    reversal = log.get(Reversal, line.position) if entry else None
    category = log.get(Category, entry["category"]) if entry and "category" in entry else None
    return EntryFacts(
        position=line.position,
        kind=line.kind,
        title=entry_title(line.kind).render(translate=translate),
        night=line.night,
        date=entry_date(log, line),
        table=line.table_id,
        action=line.action,
        player=entry.get("player") if entry else None,
        to=entry.get("to") if entry else None,
        amount=entry.get("amount") if entry else None,
        price=entry.get("price") if entry else None,
        reverses=entry.get("reverses") if entry else None,
        reversed_by=reversal.reversed_at if reversal else None,
        goes_with=entry.get("with") if entry else None,
        reason=log.text(event.texts.get("reason")) if event and entry else None,
        replaces=entry.get("replaces") if entry else None,
        paid_by=funds_of(entry) if entry and "amount" in entry else None,
        category=log.text(category.name) if category else None,
        payee=log.text(event.texts.get("payee")) if event and entry else None,
        voucher=log.text(event.texts.get("voucher")) if event and entry else None,
        actor=event.actor if event else None,
        recorded=event.recorded if event else None,
        happened=event.happened if event else None,
    )


def entry_date(log: Read, line: Posting) -> str | None:
    """Give the date of a transaction's night, or else its stated date, or the day on which it happened."""
    if night := log.get(Night, line.night or ""):
        return night.date
    if (dated := log.get(DatedEntry, line.position)) and dated.happened_at is None:
        return dated.date
    moment = time_of(log, line.position)
    return moment and moment[:10]


def _title_for(log: Read, lines: Sequence[Posting], accounts: Container[str]) -> Sentence:
    """Title a line of one player's statement. A transfer, or its reversal, names the other player."""
    title, players = entry_title(lines[0].kind), [line for line in lines if owner(line.account)]
    others = [line for line in players if line.account not in accounts]
    if lines[0].kind not in ("transfer", "reversal") or len(players) != 2 or len(others) != 1:
        return title
    other = owner(current_account(log, others[0].account))
    if lines[0].kind == "reversal":
        return say("Reversal of a transfer with {player}", player=other)
    return (
        say("Transfer to {player}", player=other)
        if others[0].amount > 0
        else say("Transfer from {player}", player=other)
    )


def _with_game(log: Read, line: StatementLine) -> StatementLineWithGame:
    table = log.get(TableRow, line["table"] or "")
    return StatementLineWithGame(**line, game=table.game if table else None)


def _statement_lines(
    log: Read, accounts: Sequence[str], after: int, limit: int, translate: Translate
) -> list[StatementLine]:
    chips_balance, cash_balance = (
        sum(ledger.balance_as_of(log, account, unit, after) for account in accounts) for unit in (CHIPS, CASH)
    )
    found, names = [], PlayerNames(log)
    for lines in transactions(ledger.postings_at(log, ledger.account_positions(log, accounts, after, limit))):
        chips, cash = net_of(lines, accounts, CHIPS), net_of(lines, accounts, CASH)
        chips_balance += chips
        cash_balance += cash
        facts = entry_facts(log, lines[0], translate)
        facts["title"] = _title_for(log, lines, accounts).render(names, translate)
        found.append(
            StatementLine(**facts, chips=chips, cash=cash, chips_balance=chips_balance, cash_balance=cash_balance)
        )
    return found


def _positions(log: Read, player: str | None, night: str | None, after: int, limit: int) -> list[int]:
    of_night = {} if night is None else {"night": find_night(log, night).id}
    if player is None:
        return ledger.entry_positions(log, after, limit, **of_night)
    accounts = accounts_of(log, current_id(log, find_player(log, player).id))
    if night is None:
        return ledger.account_positions(log, accounts, after, limit)
    theirs = {line.position for line in ledger.night_postings(log, night) if line.account in accounts}
    return sorted(position for position in theirs if position > after)[:limit]


def _start(after: str | None) -> int:
    position = number_in(after)
    return -1 if position is None else position


def account_then(log: Read, account: str, as_of: int) -> str:
    """Return the account that this one counted under at a position, following the merges then in force."""
    player = owner(account)
    history = log.stream(player, as_of) if player else []
    merges = [event for event in history if (PLAYER_MERGED.matches(event) or PLAYER_UNMERGED.matches(event))]
    if merges and PLAYER_MERGED.matches(merges[-1]):
        return account_then(log, player_account(merges[-1].data["into"]), as_of)
    return account
