"""How an entry fee stands. The books alone say whether it is charged and paid.

A payment that is entered on a night goes to that night's fee first. Any other credit goes to the oldest debt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from events.books.entries import balance_of
from events.books.events import BOOK_ENTRY, BookEntry, books_stream
from events.books.projections import CASH, player_account
from events.log.envelope import Event
from events.log.projection import existing
from events.nights.projections import EXEMPT, OWES, PAID, Attendance, Night
from events.roster.players import current_id, merged_ids
from service.storage.cash_lines import standing_cash_lines
from service.storage.read import Read
from service.usecases.books.posting import first_position

Entry = Event[BookEntry]


class FeeState(NamedTuple):
    term: str | None  # paid, owes or exempt; None if no fee is recorded
    owed: int = 0


class FeeAccount(NamedTuple):
    """One person's entries on one night that bear on their fee. None of them has been reversed."""

    charges: list[Entry]
    door_payments: list[Entry]  # entered with a fee
    till_payments: list[Entry]  # entered alone
    first_charged: int | None  # a position, even if that fee was reversed
    bought_on_credit: int


class NightFees:
    """A night's fees, read once. Make another after appending."""

    def __init__(self, log: Read, night: str) -> None:
        self._log, self._night = log, night
        entries = BOOK_ENTRY.among(log.stream(books_stream(night)))
        self._undone = {event.data.get("reverses") for event in entries}
        self._kinds = {event.position: event.data["kind"] for event in entries}
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for event in entries:
            if event.data["kind"] in ("fee", "payment", "buy_in") or "same_fee_as" in event.data:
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
        bought = sum(event.data.get("price", 0) for event in standing if event.data["kind"] == "buy_in")
        return FeeAccount(
            charges=sorted((event for event in standing if event.data["kind"] == "fee"), key=first_position),
            door_payments=payments["fee"],
            till_payments=payments[None],
            first_charged=next((event.position for event in theirs if event.data["kind"] == "fee"), None),
            bought_on_credit=bought - total(payments["buy_in"]),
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
        account, ids = self.account(player), merged_ids(self._log, current_id(self._log, player))
        if account.charges:
            owed = self._owed(account, ids)
            return FeeState(OWES if owed else PAID, owed)
        # The door's word counts only where the books have nothing to say: for an exemption, or on a free night.
        visits = filter(None, (self._log.get(Attendance, self._night, known) for known in ids))
        terms = (visit.fee for visit in visits if visit.fee == EXEMPT or visit.fee_entry is None)
        return FeeState(next(filter(None, terms), None))

    def _owed(self, account: FeeAccount, ids: list[str]) -> int:
        since = (payment for payment in account.till_payments if payment.position > (account.first_charged or 0))
        unpaid = total(account.charges) - total(account.door_payments) - total(since)
        debt = -cash_balance(self._log, ids[0]) - account.bought_on_credit
        if unpaid <= 0 or debt <= 0:
            return 0
        return max(min(unpaid, debt - self._later_debts(ids, account.charges[0])), 0)

    def _later_debts(self, ids: list[str], fee: Entry) -> int:
        """Total what a player has run up since this night, less what they paid on the nights when they did."""
        nights, between = Counter[str](), 0
        for line in standing_cash_lines(self._log, ids):
            if line.night is None:
                is_later = line.position > first_position(fee) and line.kind != "opening"
                between += max(-line.amount, 0) if is_later else 0
            elif line.kind == "payment":
                nights[line.night] -= min(line.amount, max(nights[line.night], 0))
            else:
                nights[line.night] -= line.amount
        tonight = self._order(self._night)
        return between + sum(debt for night, debt in nights.items() if debt > 0 and self._order(night) > tonight)

    def _order(self, night: str) -> tuple[str, int]:
        found = existing(self._log, Night, night)
        return found.date, found.opened_at


def total(entries: Iterable[Entry]) -> int:
    return sum(event.data["amount"] for event in entries)


def cash_balance(log: Read, player: str) -> int:
    return balance_of(log, map(player_account, merged_ids(log, current_id(log, player))), CASH)


def without_fee(log: Read, night: str, players: Iterable[str]) -> list[str]:
    """Keep the players who are neither charged nor exempt."""
    fees = NightFees(log, night)
    return [player for player in players if fees.state(player).term is None]
