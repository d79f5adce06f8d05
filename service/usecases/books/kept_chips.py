"""Chips kept from another night, which are carried into tonight's stack when they are handed back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial

from events.books.counts import LedgerTransaction, effects
from events.books.entries import ISSUES, RETURNS, balance_of, entry_data, made_with, net_of
from events.books.events import BOOK_ENTRY, BookEntry, books_stream
from events.books.projections import CHIPS, Posting, owner, player_account
from events.books.timing import belonging_before
from events.log.envelope import Event
from events.log.projection import existing
from events.nights.events import NIGHT_CHANGED
from events.nights.projections import Attendance, Night
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED
from events.roster.players import current_id
from events.wording import say
from service.storage.append import Write
from service.storage.ledger import chip_postings, night_postings, stated_times
from service.storage.nights import nights_after
from service.storage.read import Read
from service.usecases.books.ledger import accounts_of
from service.usecases.books.posting import find_entry, is_reversed, post_entry, reverse_entry, standing_entries
from service.usecases.books.transactions import night_transactions
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.tables.cache import TableCache


def carry_in_kept_chips(log: Write, night: str, player: str, chips: int) -> None:
    """Make up what a stack lacks for a cash-out of `chips`, as far as the player has chips from other nights."""
    accounts = accounts_of(log, player)
    tonight = net_of(night_postings(log, night), accounts, CHIPS)
    _carry(log, night, player, min(chips, balance_of(log, accounts, CHIPS)) - tonight)


def _carry(log: Write, night: str, player: str, chips: int, instead_of: Iterable[int] = ()) -> None:
    for position in instead_of:
        reverse_entry(log, position, None)
    if chips > 0:
        position = post_entry(log, {**entry_data("carry", night, player, chips), "of": "cash_out"})
        post_entry(log, made_with(position, entry_data("carried", None, player, chips)))


def _is_for_cash_out(entry: Event[BookEntry]) -> bool:
    return entry.data["kind"] == "carry" and "of" in entry.data


def _affected(changes: Changes) -> Iterator[str]:
    log, touched = changes.log, defaultdict[str | None, set[str]](set)
    for table in changes.tables():
        touched[table.night].update(table.players)
    for entry in changes.events(BOOK_ENTRY):
        moved = (owner(account) for account, unit, _ in entry.data["postings"] if unit == CHIPS)
        touched[entry.data["night"]].update(filter(None, moved))
    for merged in changes.nights_of_merges():
        touched[merged].update(changes.streams(PLAYER_MERGED, PLAYER_UNMERGED))
    for redated in changes.streams(NIGHT_CHANGED):
        touched[None].update(visit.player for visit in log.find(Attendance, night=redated))
    # What a player has from before the latest night is what they kept for any later one.
    earlier: set[str] = set()
    for night, players in touched.items():
        new = {current_id(log, player) for player in players} - earlier
        if new and (night is None or nights_after(log, existing(log, Night, night))):
            earlier |= new
    for player in earlier:
        for short in _nights_short(chip_postings(log, accounts_of(log, player))):
            touched[short].add(player)
    for night, players in touched.items():
        if night and players:
            yield from _scopes(log, night, {current_id(log, player) for player in players})


def _nights_short(lines: Iterable[Posting]) -> Iterator[str]:
    """Find the nights on which one player may have handed back more than their stack."""
    by_night = defaultdict[str | None, list[Posting]](list)
    for line in lines:
        by_night[line.night].append(line)
    for night, own in by_night.items():
        returned = min((line.position for line in own if line.kind in RETURNS), default=None)
        if night and returned is not None:
            is_refilled = any(
                line.kind == "carry" or (line.kind in ISSUES and line.position > returned) for line in own
            )
            if is_refilled or sum(line.amount for line in own) < 0:
                yield night


def _scopes(log: Read, night: str, among: set[str] | None = None) -> list[str]:
    """Name a night with those of its players who handed chips back, so that its ledger is read once for them all."""
    players = {
        player
        for entry in standing_entries(log, night, "carry", *RETURNS)
        for player in [current_id(log, entry.data["player"])]
        if _is_for_cash_out(entry) or (entry.data["kind"] in RETURNS and (among is None or player in among))
    }
    return [" ".join([night, *sorted(players)])] if players else []


def _due(log: Read, _tables: TableCache, scope: str) -> Iterator[Due]:
    night, *players = scope.split()
    entries, transactions = BOOK_ENTRY.among(log.stream(books_stream(night))), night_transactions(log, night)
    carries = {entry.position: entry for entry in entries if _is_for_cash_out(entry)}
    left_out = {*carries, *(found.reverses for found in transactions)}
    by_holder = defaultdict[str, list[LedgerTransaction]](list)
    for found in transactions:
        if found.reverses is None and found.position not in left_out:
            for holder in effects(found.lines):
                by_holder[holder].append(found)
    for player in players:
        theirs = {at: entry for at, entry in carries.items() if current_id(log, entry.data["player"]) == player}
        moves = by_holder[player_account(player)]
        last = max((found.position for found in moves if found.kind in RETURNS), default=0)
        # Only a person gives a reason. Their reversal says that these were not kept chips.
        if any(entry.data.get("reverses") in theirs and entry.texts and entry.position > last for entry in entries):
            continue
        booked = {at: entry.data["amount"] for at, entry in theirs.items() if not is_reversed(log, at)}
        needed = (_needed(log, night, player, found, moves, transactions) for found in moves if found.kind in RETURNS)
        if (chips := max([0, *needed])) != sum(booked.values()):
            sentence = say("The stack of {player} does not follow the chips kept from other nights.", player=player)
            carry = partial(_carry, night=night, player=player, chips=chips, instead_of=list(booked))
            yield Due(last or max(booked), sentence, carry)


def _needed(
    log: Read,
    night: str,
    player: str,
    cash_out: LedgerTransaction,
    moves: Sequence[LedgerTransaction],
    transactions: Sequence[LedgerTransaction],
) -> int:
    """Work out how many kept chips it takes to leave a stack at nothing after a cash-out.

    Until the player buys in again, whatever is entered for them must have happened before they cashed out.
    """
    account, at = player_account(player), cash_out.position

    def stack(chosen: Iterable[LedgerTransaction]) -> int:
        return effects(line for found in chosen for line in found.lines).get(account, 0)

    backdated = _stated_before(log, at, moves)
    later = [
        found for found in moves if found.kind in ISSUES and found.position > at and found.position not in backdated
    ]
    # A buy-in that is reversed after the cash-out is usually entered again, and that is no rebuy.
    early = {
        found.position for found in transactions if found.kind in ISSUES and found.position < at and stack([found])
    }
    mended = sum(found.reverses in early and found.position > at for found in transactions)
    before = belonging_before(later[mended].position if later[mended:] else log.size, moves, backdated)
    lacking = -stack(found for found in moves if found.position in before or found.kind == "carry")
    if lacking <= 0:
        return 0
    carried = stack(found for found in moves if found.kind == "carry")
    return min(lacking, _kept(log, player, night, at) - carried)


def _kept(log: Read, player: str, night: str, cash_out: int) -> int:
    """Add up what a player had before a night. Nights go by their dates, whenever they were entered."""
    since = {night, *(later.id for later in nights_after(log, existing(log, Night, night)))}
    lines = chip_postings(log, accounts_of(log, player))
    by_position = {line.position: line for line in lines}

    def came_before(line: Posting) -> bool:
        if line.kind == "reversal":
            return came_before(by_position[find_entry(log, line.position).data["reverses"]])
        if line.kind in ("carry", "carried"):  # together they move nothing
            return False
        return line.night not in since if line.night else line.kind == "opening" or line.position < cash_out

    return sum(line.amount for line in lines if came_before(line))


def _stated_before(log: Read, position: int, moves: Sequence[LedgerTransaction]) -> set[int]:
    """Find the transactions that were entered after a position, and are stated to have happened before it."""
    event, later = find_entry(log, position), [found.position for found in moves if found.position > position]
    moment = datetime.fromisoformat(event.happened or event.recorded)
    return {at for at, time in stated_times(log, later).items() if datetime.fromisoformat(time) < moment}


KEPT_CHIPS = DecisionKind("kept_chips", _affected, _scopes, _due, is_private=True)
