"""Reading a night's transactions and counts. Merged players count as one."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from events.books.counts import IN_PLAY, LedgerTransaction, effects, is_on_table
from events.books.events import BOOK_ENTRY, books_stream
from service.storage.ledger import night_postings
from service.storage.read import Read
from service.usecases.books.dating import current_account


def night_transactions(log: Read, night: str) -> list[LedgerTransaction]:
    entries = {event.position: event.data for event in BOOK_ENTRY.among(log.stream(books_stream(night)))}
    transactions = []
    by_transaction = groupby(night_postings(log, night), attrgetter("position", "kind", "table_id", "action"))
    for (position, kind, table, action), postings in by_transaction:
        lines = [(current_account(log, line.account), line.unit, line.amount) for line in postings]
        if entry := entries.get(position):
            links = entry.get("with"), entry.get("reverses"), entry.get("count"), entry.get("replaces")
            transactions.append(LedgerTransaction(position, kind, lines, *links))
        else:
            transactions.append(LedgerTransaction(position, kind, lines, table=table, action=action))
    return transactions


def stack_moves(log: Read, night: str) -> Iterator[tuple[LedgerTransaction, dict[str, int]]]:
    """Yield each transaction that moved chips in play, with the chips then in play and held by those it changed."""
    held = Counter[str]()
    for transaction in night_transactions(log, night):
        changed = effects(transaction.lines)
        held.update(changed)
        if IN_PLAY in changed or any(map(is_on_table, changed)):
            yield transaction, {holder: held[holder] for holder in (*changed, IN_PLAY)}
