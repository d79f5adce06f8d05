"""Reading the books: balances, entries and statements."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from events.books.entries import balance_of, entry_title
from events.books.events import BOOK_ENTRY
from events.books.projections import CASH, CHIPS, Balance, Posting, Reversal, owner, player_account
from events.nights.nights import find_night
from events.nights.projections import Night
from events.refusal import Forbidden
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED
from events.roster.players import current_id, find_player, merged_ids
from events.tables.projections import TableRow
from events.wording import Json, Translate
from service.storage import ledger
from service.storage.read import Read
from service.usecases.callers import AUDITOR, PLAYER, TREASURER
from service.usecases.context import Context, query
from service.usecases.paging import LARGEST_PAGE, PAGE_SIZE, number_in, page_of, slice_of
from service.usecases.roster.names import PlayerNames

_ENTRY_FIELDS = ("player", "to", "amount", "price", "reverses")


@query(TREASURER, AUDITOR)
def list_balances(
    _context: Context, log: Read, as_of: int | None = None, after: str | None = None, limit: int = PAGE_SIZE
) -> Json:
    balances = merged_balances(log, None if as_of is None else log.settled(as_of))
    return slice_of([balance._asdict() | {"player": owner(balance.account)} for balance in balances], after, limit)


@query(TREASURER, AUDITOR)
def list_entries(
    context: Context,
    log: Read,
    player: str | None = None,
    night: str | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> Json:
    """Every transaction, from the desk or from a table, oldest first."""
    positions = _positions(log, player, night, _start(after), limit + 1)
    entries = [
        describe_entry(log, lines, context.translate) for lines in transactions(ledger.postings_at(log, positions))
    ]
    return page_of(entries, limit, lambda entry: entry["position"], dict)


@query(TREASURER, AUDITOR, PLAYER)
def show_statement(context: Context, log: Read, player: str, after: str | None = None, limit: int = PAGE_SIZE) -> Json:
    """One player's lines, oldest first, with their balances after each. Others' figures are left out."""
    player = account_holder(context, log, player)
    accounts = accounts_of(log, player)
    lines = _statement_lines(log, accounts, _start(after), limit + 1, context.translate)
    balances = {unit: balance_of(log, accounts, unit) for unit in (CHIPS, CASH)}
    return {"player": player, **balances} | page_of(lines, limit, lambda line: line["position"], dict)


@query(TREASURER, AUDITOR, PLAYER)
def latest_statement(
    context: Context, log: Read, player: str, before: str | None = None, limit: int = PAGE_SIZE
) -> Json:
    """The same lines as people read them, the latest first."""
    player = account_holder(context, log, player)
    accounts = accounts_of(log, player)
    positions = ledger.latest_positions(log, accounts, min(number_in(before) or log.size, log.size), limit + 1)
    lines = _statement_lines(log, accounts, positions[0] - 1, len(positions), context.translate) if positions else []
    balances = {unit: balance_of(log, accounts, unit) for unit in (CHIPS, CASH)}
    page = page_of(lines[::-1], limit, lambda line: line["position"], lambda line: _with_game(log, line))
    return {"player": player, "name": PlayerNames(log)[player], **balances} | page


def account_holder(context: Context, log: Read, player: str) -> str:
    """Who a player now counts as, if the caller may read their money."""
    if not context.caller.has(TREASURER, AUDITOR) and current_id(log, player) != current_id(
        log, context.caller.player or ""
    ):
        raise Forbidden("other_player", "This link shows only its owner's results and statement.")
    return current_id(log, find_player(log, player).id)


def all_entries(log: Read, player: str | None = None, night: str | None = None) -> Iterator[list[Posting]]:
    """Each transaction's lines, in little memory."""
    after = -1
    while positions := _positions(log, player, night, after, LARGEST_PAGE):
        yield from transactions(ledger.postings_at(log, positions))
        after = positions[-1]


def all_statement_lines(log: Read, player: str, translate: Translate = str) -> Iterator[Json]:
    accounts, after = accounts_of(log, current_id(log, find_player(log, player).id)), -1
    while lines := _statement_lines(log, accounts, after, LARGEST_PAGE, translate):
        yield from lines
        after = lines[-1]["position"]


def transactions(postings: Iterable[Posting]) -> Iterator[list[Posting]]:
    return (list(lines) for _, lines in groupby(postings, attrgetter("position")))


def accounts_of(log: Read, player: str) -> list[str]:
    return [player_account(merged) for merged in merged_ids(log, player)]


def current_account(log: Read, account: str) -> str:
    player = owner(account)
    return player_account(current_id(log, player)) if player else account


def merged_balances(log: Read, as_of: int | None = None) -> list[Balance]:
    """A merged player's balances count as their survivor's, from the merge on."""
    totals = Counter[tuple[str, str]]()
    for account, unit, balance in log.find(Balance) if as_of is None else ledger.balances_as_of(log, as_of):
        totals[current_account(log, account) if as_of is None else _account_then(log, account, as_of), unit] += balance
    return sorted(Balance(account, unit, balance) for (account, unit), balance in totals.items() if balance)


def describe_entry(log: Read, lines: Sequence[Posting], translate: Translate = str) -> Json:
    first = lines[0]
    event = log.event(first.position)
    data = event.data if event and BOOK_ENTRY.matches(event) else {}
    night, reversal = log.get(Night, first.night or ""), log.get(Reversal, first.position) if data else None
    return {
        "position": first.position,
        "kind": first.kind,
        "title": entry_title(first.kind).render(translate=translate),
        "night": first.night,
        "date": night and night.date,
        "table": first.table_id,
        "action": first.action,
        **{name: data.get(name) for name in _ENTRY_FIELDS},
        "reversed_by": reversal and reversal.reversed_at,
        "goes_with": data.get("with"),
        "reason": log.text(event.texts.get("reason")) if event and data else None,
        "actor": event and event.actor,
        "recorded": event and event.recorded,
        "happened": event and event.happened,
        "postings": [
            {"account": line.account, "player": owner(line.account), "unit": line.unit, "amount": line.amount}
            for line in lines
        ],
    }


def _with_game(log: Read, line: Json) -> Json:
    table = log.get(TableRow, line["table"] or "")
    return line | {"game": table and table.game}


def _statement_lines(log: Read, accounts: Sequence[str], after: int, limit: int, translate: Translate) -> list[Json]:
    balances = {
        unit: sum(ledger.balance_as_of(log, account, unit, after) for account in accounts) for unit in (CHIPS, CASH)
    }
    found = []
    for lines in transactions(ledger.postings_at(log, ledger.account_positions(log, accounts, after, limit))):
        entry = describe_entry(log, lines, translate)
        del entry["postings"]
        for unit in balances:
            entry[unit] = sum(line.amount for line in lines if line.unit == unit and line.account in accounts)
            balances[unit] += entry[unit]
        found.append(entry | {"chips_balance": balances[CHIPS], "cash_balance": balances[CASH]})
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


def _account_then(log: Read, account: str, as_of: int) -> str:
    player = owner(account)
    history = log.stream(player, as_of) if player else []
    merges = [event for event in history if (PLAYER_MERGED.matches(event) or PLAYER_UNMERGED.matches(event))]
    if merges and PLAYER_MERGED.matches(merges[-1]):
        return _account_then(log, player_account(merges[-1].data["into"]), as_of)
    return account
