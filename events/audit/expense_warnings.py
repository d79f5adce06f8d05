"""What an examiner asks of every bill: who entered it, and where its voucher is."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from events.audit.findings import AuditFinding, warning
from events.audit.running_books import RunningBooks
from events.books.accounts import EXPENSE
from events.books.entries import Cash
from events.books.events import BookEntry
from events.books.projections import player_account
from events.log.envelope import Event


class _Expense(NamedTuple):
    position: int
    entry: BookEntry
    has_voucher: bool


class ExpenseWarnings:
    """Reports at the end, since a later correction settles the matter, and a later merge can show who a payee is."""

    def __init__(self, books: RunningBooks) -> None:
        self._books = books
        self._expenses: list[_Expense] = []

    def entry(self, event: Event[BookEntry]) -> None:
        if event.data["kind"] == EXPENSE:
            self._expenses.append(_Expense(event.position, event.data, "voucher" in event.texts))

    def end(self, reversed_entries: Container[int]) -> Iterator[AuditFinding]:
        for position, entry, has_voucher in self._expenses:
            if position in reversed_entries:
                continue
            date = self._books.dates.get(entry.get("night") or "") or entry.get("date")
            facts = {"date": date, "amount": Cash(entry.get("amount"))}
            if self._is_own(entry):
                yield warning(
                    "own_expense",
                    position,
                    "{player} entered the expense of {amount} on {date}, and is the one who gets the money.",
                    player=entry["maker"],
                    **facts,
                )
            if not has_voucher:
                yield warning("no_voucher", position, "The expense of {amount} on {date} has no voucher.", **facts)

    def _is_own(self, entry: BookEntry) -> bool:
        """Tell whether an expense's maker is its payee, or the member whom the club must repay for it."""
        makers = self._books.family(player_account(entry["maker"])) if "maker" in entry else []
        return any(player and player_account(player) in makers for player in (entry.get("payee"), entry.get("player")))
