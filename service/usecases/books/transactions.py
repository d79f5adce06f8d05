"""Reading a night's transactions and counts. Merged players count as one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from events.books.counts import CHIP_CASE, IN_PLAY, Count, LedgerTransaction, effects, is_on_table
from events.books.events import BOOK_ENTRY, COUNT_TAKEN, books_stream
from events.books.projections import BANK, CASH, CASH_BOX, CHIPS, FINES
from events.nights.nights import find_night
from service.storage.ledger import balance_as_of, night_postings
from service.storage.read import Read
from service.usecases.books.ledger import current_account
from service.usecases.books.posting import standing_entries


def night_transactions(log: Read, night: str) -> list[LedgerTransaction]:
    entries = {event.position: event.data for event in BOOK_ENTRY.among(log.stream(books_stream(night)))}
    transactions = []
    for (position, kind), postings in groupby(night_postings(log, night), lambda line: (line.position, line.kind)):
        lines = [(current_account(log, line.account), line.unit, line.amount) for line in postings]
        if entry := entries.get(position):
            transactions.append(LedgerTransaction(position, kind, lines, entry.get("with"), entry.get("reverses")))
        else:
            transactions.append(LedgerTransaction(position, kind, lines))
    return transactions


def stack_moves(log: Read, night: str) -> Iterator[tuple[LedgerTransaction, Counter[str]]]:
    """Yield each transaction that moved chips in play, with what every holder had after it."""
    held = Counter[str]()
    for transaction in night_transactions(log, night):
        changed = effects(transaction.lines)
        held.update(changed)
        if IN_PLAY in changed or any(map(is_on_table, changed)):
            yield transaction, held.copy()


def counts_of(log: Read, night: str) -> list[Count]:
    settled = {event.data["count"]: event.position for event in standing_entries(log, night, "over_short")}
    return [
        Count(
            event.position,
            _merged(log, event.data["counted"]),
            _merged(log, event.data["expected"]),
            settled.get(event.position),
        )
        for event in COUNT_TAKEN.among(log.stream(books_stream(night)))
    ]


def brought_forward(log: Read, transactions: list[LedgerTransaction], as_of: int) -> dict[str, int]:
    """Work out what the cash box and the chip case held at a position, leaving out this night's transactions."""
    tonight = effects(
        line for transaction in transactions if transaction.position <= as_of for line in transaction.lines
    )
    cash, chips = -balance_as_of(log, CASH_BOX, CASH, as_of), 0
    for account in (BANK, FINES):
        chips += balance_as_of(log, account, CHIPS, as_of)
    return {CASH_BOX: cash - tonight.get(CASH_BOX, 0), CHIP_CASE: chips - tonight.get(CHIP_CASE, 0)}


def opening_of(log: Read, night: str, transactions: list[LedgerTransaction]) -> dict[str, int]:
    """Return what the cash box and the chip case held when a night began.

    That is its float. Without one, it is what the other nights had left there by the night's first entry.
    """
    opening = brought_forward(
        log, transactions, transactions[0].position if transactions else find_night(log, night).opened_at
    )
    for event in standing_entries(log, night, "float"):
        opening |= event.data["stated"]
    return opening


def _merged(log: Read, figures: Mapping[str, int]) -> dict[str, int]:
    merged = Counter[str]()
    for holder, amount in figures.items():
        merged[current_account(log, holder)] += amount
    return dict(merged)
