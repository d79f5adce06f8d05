"""Telling which of a player's payouts and payments were for a prize.

A payout that is entered alone goes first to whatever else the club owed at that moment, and then to prizes, oldest
first. A payment does the same for prizes that were overpaid, once it has covered its own night's charges. Nothing
that is entered later changes what it was for.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from events.books.events import BookEntry
from events.roster.players import merged_ids
from service.storage.cash_lines import standing_cash_lines
from service.storage.read import Read
from service.usecases.books.fees import Entry
from service.usecases.books.ledger import cash_balance
from service.usecases.books.posting import find_entry

ListKey = tuple[str | None, str | None]  # a night and a game, or a competition and None


class PrizeCash(NamedTuple):
    prizes: ListKey
    entry: Entry
    amount: int  # the part of the entry that was for these prizes; negative if it was paid back


def list_key(award: BookEntry) -> ListKey:
    return award.get("competition", award["night"]), award["game"]


def prize_cash(log: Read, player: str, since: int) -> Iterator[PrizeCash]:
    """Yield the cash that a player had or gave back for the prizes awarded from a position on."""
    lines = standing_cash_lines(log, merged_ids(log, player), since)
    other = cash_balance(log, player) - sum(line.amount for line in lines)  # the balance, apart from these prizes
    unpaid, charged = Counter[ListKey](), Counter[str | None]()
    for line in lines:
        rest = line.amount
        if line.kind == "prize":
            unpaid[list_key(find_entry(log, line.position).data)] += rest
            continue
        if line.kind == "payout" or (line.kind == "payment" and -unpaid):
            first = min(other, -charged[line.night]) if line.kind == "payment" and line.night else other
            for cash in _shared_out(log, find_entry(log, line.position), unpaid, first):
                unpaid[cash.prizes] -= cash.amount
                rest += cash.amount
                yield cash
        other += rest
        if line.kind in ("fee", "buy_in", "payment"):
            charged[line.night] -= rest


def _shared_out(log: Read, entry: Entry, unpaid: Counter[ListKey], other: int) -> list[PrizeCash]:
    """Share a payout or a payment among the prizes that it was for, if any."""
    if "with" in entry.data:
        made_with = find_entry(log, entry.data["with"]).data
        is_prize = made_with["kind"] == "prize"
        return [PrizeCash(list_key(made_with), entry, entry.data["amount"])] if is_prize else []
    sign = 1 if entry.data["kind"] == "payout" else -1
    left, shares = entry.data["amount"] - max(sign * other, 0), []
    for prizes, amount in unpaid.items():
        if (share := min(left, sign * amount)) > 0:
            shares.append(PrizeCash(prizes, entry, sign * share))
            left -= share
    return shares
