"""How an entry fee stands. The books alone say whether it is charged and paid."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from events.books.accounts import funds_of
from events.books.events import BOOK_ENTRY, BookEntry, books_stream
from events.log.envelope import Event
from events.nights.projections import EXEMPT, OWES, PAID, Attendance
from events.roster.players import current_id, merged_ids
from events.roster.projections import Player
from service.storage.read import Read
from service.usecases.books.debt_reading import DebtReader
from service.usecases.books.posting import first_position

Entry = Event[BookEntry]


class FeeState(NamedTuple):
    term: str | None  # paid, owes or exempt; None if no fee is recorded
    owed: int = 0
    funds: str | None = None  # where the door put what it took


class FeeAccount(NamedTuple):
    """One person's entries on one night that bear on their fee. None of them has been reversed."""

    charges: list[Entry]
    door_payments: list[Entry]  # entered with a fee
    till_payments: list[Entry]  # entered alone

    @property
    def funds(self) -> str | None:
        """Tell where the door's latest payment went."""
        return funds_of(self.door_payments[-1].data) if self.door_payments else None


class NightFees:
    """A night's fees, read once. Make another after appending."""

    def __init__(self, log: Read, night: str) -> None:
        self._log, self._night, self._debts = log, night, DebtReader(log)
        entries = BOOK_ENTRY.among(log.stream(books_stream(night)))
        self._undone = {event.data.get("reverses") for event in entries}
        self._kinds = {event.position: event.data["kind"] for event in entries}
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        log.get_many(Player, {event.data["player"] for event in entries if event.data.get("player")})  # in one read
        for event in entries:
            if event.data["kind"] in ("fee", "payment") or "same_fee_as" in event.data:
                self._entries[current_id(log, event.data["player"])].append(event)

    def players(self) -> list[str]:
        return list(self._entries)

    def account(self, player: str) -> FeeAccount:
        theirs = self._entries.get(current_id(self._log, player), [])
        standing = [event for event in theirs if event.position not in self._undone]
        payments: defaultdict[str | None, list[Entry]] = defaultdict(list)  # by what they were entered with
        for event in standing:
            if event.data["kind"] == "payment":
                payments[self._kinds.get(event.data.get("with", -1))].append(event)
        return FeeAccount(
            charges=sorted((event for event in standing if event.data["kind"] == "fee"), key=first_position),
            door_payments=payments["fee"],
            till_payments=payments[None],
        )

    def waivers(self, player: str) -> list[Entry]:
        """List the reversals that took back a second fee of one person, unless that fee was charged again."""
        latest: dict[int, Entry] = {}  # by where the fee was first charged
        fees: dict[int, int] = {}
        for event in self._entries.get(current_id(self._log, player), []):
            if event.data["kind"] == "fee":
                fees[event.position] = first_position(event)
                latest.pop(first_position(event), None)
            elif "same_fee_as" in event.data:
                latest[fees[event.data["reverses"]]] = event
        return list(latest.values())

    def state(self, player: str) -> FeeState:
        account = self.account(player)
        if account.charges:
            owed = self._owed(account, player)
            return FeeState(OWES if owed else PAID, owed, account.funds)
        # The door's word counts only where the books have nothing to say: for an exemption, or on a free night.
        ids = merged_ids(self._log, current_id(self._log, player))
        visits = filter(None, (self._log.get(Attendance, self._night, known) for known in ids))
        terms = (visit.fee for visit in visits if visit.fee == EXEMPT or visit.fee_entry is None)
        return FeeState(next(filter(None, terms), None))

    def _owed(self, account: FeeAccount, player: str) -> int:
        if total(account.door_payments) >= total(account.charges):
            return 0
        debts = (debt for debt in self._debts.debts_of(player) if debt.kind == "fee")
        return -sum(debt.amount for debt in debts if debt.entry["night"] == self._night)


def total(entries: Iterable[Entry]) -> int:
    return sum(event.data["amount"] for event in entries)


def without_fee(log: Read, night: str, players: Iterable[str]) -> list[str]:
    """List those of the players who are neither charged nor exempt."""
    fees = NightFees(log, night)
    return [player for player in players if not fees.account(player).charges and fees.state(player).term is None]
