"""Telling which of a player's payouts and payments were for a prize.

A payout goes first to whatever else the club owed at that moment, and then to unpaid prizes, oldest first. A payment
goes first to whatever else the player owed, and then to prizes that were overpaid.

This goes by the order of entry, because cash that was handed over for a prize must stay so whatever is entered later.
Debts (`events/books/debts.py`) go by dates instead, and are shared out afresh when an earlier date changes.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from events.books.events import BookEntry
from events.log.projection import existing
from events.nights.projections import Night
from events.roster.players import merged_ids
from service.storage.cash_lines import standing_cash_lines
from service.storage.ledger import entry_events
from service.storage.read import Read
from service.usecases.books.fees import Entry
from service.usecases.books.ledger import cash_balance
from service.usecases.books.posting import find_entry, first_position

ListKey = tuple[str | None, str | None]  # a night and a game, or a competition and None
_CHARGES_AND_PAYMENTS = ("fee", "buy_in", "payment")


class PrizeCash(NamedTuple):
    prizes: ListKey
    entry: Entry
    amount: int  # the part of the entry that was for these prizes; negative if it was paid back


def prize_cash(log: Read, player: str, since: int) -> Iterator[PrizeCash]:
    """Yield the cash that a player had or gave back for the prizes awarded from a position on."""
    lines = standing_cash_lines(log, merged_ids(log, player), since)
    entries = entry_events(log, (line.position for line in lines))
    lines.sort(key=lambda line: first_position(entries[line.position]))  # a corrected entry keeps its turn
    # These three follow the account as it is read.
    unpaid = Counter[ListKey]()  # negative for a prize that was overpaid
    other_credit = cash_balance(log, player) - sum(line.amount for line in lines)  # the balance without those prizes
    night_charges = Counter[str | None]()  # the fees and buy-ins that are not yet paid, by night
    for line in lines:
        if line.kind == "prize":
            unpaid[_list_key(entries[line.position].data)] += line.amount
            continue
        shares = []
        if line.kind == "payout":
            shares = _share_out(log, entries[line.position], +unpaid, taken_first=other_credit)
        elif line.kind == "payment" and (overpaid := -unpaid):
            own_night = night_charges[line.night] + _owed_before(log, player, line.night, since) if line.night else 0
            paid_back = _share_out(log, entries[line.position], overpaid, taken_first=max(-other_credit, own_night))
            shares = [share._replace(amount=-share.amount) for share in paid_back]
        yield from shares
        unpaid.subtract({share.prizes: share.amount for share in shares})
        not_for_prizes = line.amount + sum(share.amount for share in shares)
        other_credit += not_for_prizes
        if line.kind in _CHARGES_AND_PAYMENTS:
            night_charges[line.night] -= not_for_prizes


def _owed_before(log: Read, player: str, night: str, position: int) -> int:
    """Total a player's fees and buy-ins of one night, less their payments, as they stood before a position."""
    lines = standing_cash_lines(log, merged_ids(log, player), existing(log, Night, night).opened_at)
    earlier = (line for line in lines if line.night == night and line.position < position)
    return -sum(line.amount for line in earlier if line.kind in _CHARGES_AND_PAYMENTS)


def _share_out(log: Read, entry: Entry, outstanding: Counter[ListKey], taken_first: int) -> list[PrizeCash]:
    """Share a payout or a payment among outstanding prizes, after `taken_first` has gone to other things.

    Cash that was entered together with another entry is for that entry alone.
    """
    if "with" in entry.data:
        made_with = find_entry(log, entry.data["with"]).data
        return [PrizeCash(_list_key(made_with), entry, entry.data["amount"])] if made_with["kind"] == "prize" else []
    left, shares = entry.data["amount"] - max(taken_first, 0), []
    for prizes, amount in outstanding.items():
        if left > 0:
            shares.append(PrizeCash(prizes, entry, min(left, amount)))
            left -= amount
    return shares


def _list_key(award: BookEntry) -> ListKey:
    return award.get("competition", award["night"]), award["game"]
