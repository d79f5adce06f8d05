"""Queries of the books that go beyond a key. Only `chip_postings` reads more rows as the club's history grows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from events.batches import in_batches
from events.books.events import BOOK_ENTRY, BookEntry
from events.books.projections import CASH, CHIPS, OPENING, POT_PREFIX, Balance, Posting
from events.log.envelope import Event
from service.storage.read import Read
from service.storage.schema import PROJECTIONS
from service.storage.statements import Statement, given

_ROWS = PROJECTIONS[Posting]
_LEDGER = _ROWS.table.c
_PAST_THE_POTS = POT_PREFIX + "~"
_STRIDE = 500
# For each reader, the last night that it asked about, the log's size then, and that night's postings by table.
_LAST_NIGHT = WeakKeyDictionary[Read, tuple[str, int, dict[str | None, list[Posting]]]]()

_OF_ACCOUNT = (given(_LEDGER.club), given(_LEDGER.account), given(_LEDGER.unit))
_LAST_POSITION = Statement(
    sa.select(sa.func.max(_LEDGER.position)).where(*_OF_ACCOUNT, _LEDGER.position <= sa.bindparam("last"))
)
_NEXT_ACCOUNT = Statement(
    sa.select(sa.func.min(_LEDGER.account)).where(given(_LEDGER.club), _LEDGER.account > sa.bindparam("after"))
)
_BETWEEN = Statement(
    sa.select(*_ROWS.fields).where(
        given(_LEDGER.club), _LEDGER.position >= sa.bindparam("first"), _LEDGER.position <= sa.bindparam("last")
    )
)


def postings_between(log: Read, first: int, last: int) -> list[Posting]:
    return sorted(map(Posting._make, log.transaction.rows(_BETWEEN, log.club, first, last)))


def night_postings(log: Read, night: str) -> list[Posting]:
    """List a night's postings. It finds their positions first, or SQLite would walk the club's whole ledger."""
    return postings_at(log, entry_positions(log, -1, None, night=night))


def table_postings(log: Read, night: str, table: str) -> list[Posting]:
    """List a table's postings. They have no index of their own, so a night's are read once for all its tables."""
    last = _LAST_NIGHT.get(log)
    if last is None or last[:2] != (night, log.size):
        by_table = defaultdict(list)
        for line in night_postings(log, night):
            by_table[line.table_id].append(line)
        last = _LAST_NIGHT[log] = night, log.size, by_table
    return last[2].get(table, [])


def postings_at(log: Read, positions: list[int]) -> list[Posting]:
    query = sa.select(*_ROWS.fields).where(_LEDGER.club == log.club)
    batches = in_batches(positions, _STRIDE)
    found = (row for batch in batches for row in log.transaction.core.execute(query.where(_LEDGER.position.in_(batch))))
    return sorted(map(Posting._make, found))


def stated_times(log: Read, positions: list[int]) -> dict[int, str]:
    """Find when the events at some positions happened, for those that were not entered as they happened."""
    return {event.position: event.happened for event in log.events_at(positions) if event.happened}


def entry_events(log: Read, positions: Iterable[int]) -> dict[int, Event[BookEntry]]:
    """Read the book entries at some positions."""
    return {event.position: event for event in BOOK_ENTRY.among(log.events_at(positions))}


def entry_positions(log: Read, after: int, limit: int | None, **equal: str) -> list[int]:
    """Find the first transactions past `after`: of all, of a `night`, or of an `account` and `unit`."""
    query = sa.select(_LEDGER.position).filter_by(club=log.club, **equal).where(_LEDGER.position > after)
    return list(log.transaction.core.execute(query.distinct().order_by(_LEDGER.position).limit(limit)).scalars())


def account_positions(log: Read, accounts: Iterable[str], after: int, limit: int) -> list[int]:
    found = {
        position
        for account in accounts
        for unit in (CASH, CHIPS)
        for position in entry_positions(log, after, limit, account=account, unit=unit)
    }
    return sorted(found)[:limit]


def latest_positions(log: Read, accounts: Iterable[str], before: int, limit: int) -> list[int]:
    """Find the positions of some accounts' last transactions before a position, oldest first."""
    query = sa.select(_LEDGER.position).where(_LEDGER.position < before).distinct().order_by(_LEDGER.position.desc())
    found = {
        position
        for account in accounts
        for unit in (CASH, CHIPS)
        for position in log.transaction.core.scalars(
            query.filter_by(club=log.club, account=account, unit=unit).limit(limit)
        )
    }
    return sorted(found)[-limit:]


def openings_of(log: Read, account: str, unit: str) -> list[Posting]:
    """List an account's lines against the opening balances, of which a club has about one a player."""
    of_unit = sa.select(_LEDGER.position).filter_by(club=log.club, unit=unit)
    openings = of_unit.where(_LEDGER.account == OPENING).correlate(None)
    theirs = of_unit.where(_LEDGER.account == account, _LEDGER.position.in_(openings))
    return [line for line in postings_at(log, list(log.transaction.core.scalars(theirs))) if line.account == account]


def chip_postings(log: Read, accounts: Iterable[str]) -> list[Posting]:
    query = sa.select(*_ROWS.fields).filter_by(club=log.club, unit=CHIPS).where(_LEDGER.account.in_(list(accounts)))
    return sorted(map(Posting._make, log.transaction.core.execute(query)))


def balance_as_of(log: Read, account: str, unit: str, position: int) -> int:
    [(last,)] = log.transaction.rows(_LAST_POSITION, log.club, account, unit, position)
    lines = [] if last is None else postings_between(log, last, last)
    return next((line.balance for line in reversed(lines) if (line.account, line.unit) == (account, unit)), 0)


def balances_as_of(log: Read, position: int) -> list[Balance]:
    balances = [
        Balance(account, unit, balance_as_of(log, account, unit, position))
        for account in _accounts_but_pots(log)
        for unit in (CASH, CHIPS)
    ]
    in_pots = -sum(row.balance for row in balances if row.unit == CHIPS)
    balances += [Balance(pot, CHIPS, chips) for pot, chips in _pots_as_of(log, position, in_pots).items()]
    return sorted(row for row in balances if row.balance)


def _accounts_but_pots(log: Read) -> Iterator[str]:
    account = ""
    while account := log.transaction.rows(_NEXT_ACCOUNT, log.club, account)[0][0]:
        if account.startswith(POT_PREFIX):
            account = _PAST_THE_POTS
        else:
            yield account


def _pots_as_of(log: Read, position: int, total: int) -> dict[str, int]:
    """Find the chips in each pot as of a position, given the `total` that the other accounts leave for them.

    There is a pot for every table ever played, and nearly all are empty. So take those that are still full today,
    and then look back from the position only until the total is found.
    """
    full = [row.account for row in log.find(Balance) if row.account.startswith(POT_PREFIX)]
    pots = {pot: balance_as_of(log, pot, CHIPS, position) for pot in full}
    while position >= 0 and sum(pots.values()) != total:
        for line in reversed(postings_between(log, position - _STRIDE + 1, position)):
            if line.account.startswith(POT_PREFIX):
                pots.setdefault(line.account, line.balance)
        position -= _STRIDE
    return pots
