"""Chips kept from another night, which are carried into tonight's stack when they are handed back.

The carry is booked with the cash-out, and is then kept at what the stack lacks, as far as the player had kept chips.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial

from events.books.counts import LedgerTransaction, effects, not_reversed
from events.books.entries import RETURNS, balance_of, entry_data, made_with, net_of
from events.books.events import BOOK_ENTRY, BookEntry, books_stream
from events.books.kept_chips import chips_added, may_need_kept_chips, shortfall
from events.books.projections import CHIPS, Posting, owner, player_account
from events.log.envelope import Event
from events.log.projection import existing
from events.nights.events import NIGHT_CHANGED
from events.nights.projections import Night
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


def _is_automatic_carry(entry: Event[BookEntry]) -> bool:
    """Tell whether an entry is a carry that was booked for a cash-out, and not one that the treasurer entered."""
    return entry.data["kind"] == "carry" and "of" in entry.data


def _affected(changes: Changes) -> Iterator[str]:
    log, moved = changes.log, _players_whose_chips_moved(changes)
    # A change before the latest night alters what a player had kept for each later one.
    changed_earlier = set[str]()
    for night, players in moved.items():
        if players - changed_earlier and (night is None or nights_after(log, existing(log, Night, night))):
            changed_earlier |= players
    for player in changed_earlier:
        by_night = defaultdict[str | None, list[Posting]](list)
        for line in chip_postings(log, accounts_of(log, player)):
            by_night[line.night].append(line)
        for night, lines in by_night.items():
            if may_need_kept_chips(lines):
                moved[night].add(player)
    for night, players in moved.items():
        if night and players:
            yield from _scopes(log, night, players)


def _players_whose_chips_moved(changes: Changes) -> defaultdict[str | None, set[str]]:
    """Group by night the players whose chips a command may have changed. None stands for a change between nights."""
    log, moved = changes.log, defaultdict[str | None, set[str]](set)

    def add(night: str | None, players: Iterable[str | None]) -> None:
        moved[night].update(current_id(log, player) for player in players if player)

    for table in changes.tables():
        add(table.night, table.players)
    for entry in changes.events(BOOK_ENTRY):
        add(entry.data["night"], (owner(account) for account, unit, _ in entry.data["postings"] if unit == CHIPS))
    pairs = [(merge.stream, merge.data["into"]) for merge in changes.events(PLAYER_MERGED)]
    pairs += [(undoing.stream, undoing.data["from"]) for undoing in changes.events(PLAYER_UNMERGED)]
    for absorbed, kept in pairs:
        if chip_postings(log, accounts_of(log, absorbed)):
            add(None, (absorbed, kept))
    for change in changes.events(NIGHT_CHANGED):
        if "date" in change.data:
            add(None, (owner(line.account) for line in night_postings(log, change.stream) if line.unit == CHIPS))
    return moved


def _scopes(log: Read, night: str, among: set[str] | None = None) -> list[str]:
    """Name one scope for a night and those who handed chips back, so that its ledger is read once for them all."""
    players = set()
    for entry in standing_entries(log, night, "carry", *RETURNS):
        player = current_id(log, entry.data["player"])
        if _is_automatic_carry(entry) or (entry.data["kind"] in RETURNS and (among is None or player in among)):
            players.add(player)
    return [" ".join([night, *sorted(players)])] if players else []


def _due(log: Read, _tables: TableCache, scope: str) -> Iterator[Due]:
    """Compare each player's automatic carries with what their cash-outs need."""
    night, *players = scope.split()
    entries = BOOK_ENTRY.among(log.stream(books_stream(night)))
    carries = {entry.position: entry.data for entry in entries if _is_automatic_carry(entry)}
    # Only a person gives a reason for a reversal. Theirs says that the chips were not kept ones.
    refused_at = {entry.data.get("reverses"): entry.position for entry in entries if entry.texts}
    by_holder = defaultdict[str, list[LedgerTransaction]](list)
    for found in night_transactions(log, night):
        if found.position not in carries and found.reverses not in carries:
            for holder in effects(found.lines):
                by_holder[holder].append(found)
    for player in players:
        own = by_holder[player_account(player)]
        cash_outs = [found.position for found in not_reversed(own) if found.kind in RETURNS]
        last = max(cash_outs, default=0)
        theirs = [position for position, carry in carries.items() if current_id(log, carry["player"]) == player]
        if any(refused_at.get(position, 0) > last for position in theirs):
            continue
        booked = [position for position in theirs if not is_reversed(log, position)]
        needed = max([0, *(_needed(log, night, player, cash_out, own) for cash_out in cash_outs)])
        if needed != sum(carries[position]["amount"] for position in booked):
            sentence = say("The stack of {player} does not follow the chips kept from other nights.", player=player)
            carry = partial(_carry, night=night, player=player, chips=needed, instead_of=booked)
            yield Due(last or max(booked), sentence, carry)


def _needed(log: Read, night: str, player: str, cash_out: int, own: Sequence[LedgerTransaction]) -> int:
    """Work out the carry for one cash-out: what the stack lacks, but no more than is left of the kept chips."""
    account = player_account(player)
    lacking = shortfall(account, cash_out, own, _backdated(log, cash_out, own))
    if lacking <= 0:
        return 0
    carried_by_hand = chips_added(account, (found for found in not_reversed(own) if found.kind == "carry"))
    return min(lacking, _kept_before(log, player, night, cash_out) - carried_by_hand)


def _kept_before(log: Read, player: str, night: str, cash_out: int) -> int:
    """Total the chips that a player had before a night. Nights go by their dates, whenever they were entered."""
    not_before = {night, *(later.id for later in nights_after(log, existing(log, Night, night)))}
    lines = chip_postings(log, accounts_of(log, player))
    by_position = {line.position: line for line in lines}

    def came_before(line: Posting) -> bool:
        if line.kind == "reversal":
            return came_before(by_position[find_entry(log, line.position).data["reverses"]])
        if line.kind in ("carry", "carried"):  # together they move nothing
            return False
        return line.night not in not_before if line.night else line.kind == "opening" or line.position < cash_out

    return sum(line.amount for line in lines if came_before(line))


def _backdated(log: Read, position: int, transactions: Sequence[LedgerTransaction]) -> set[int]:
    """Find the transactions that were entered after a position, and are stated to have happened before it."""
    event, later = find_entry(log, position), [found.position for found in transactions if found.position > position]
    moment = datetime.fromisoformat(event.happened or event.recorded)
    return {at for at, time in stated_times(log, later).items() if datetime.fromisoformat(time) < moment}


KEPT_CHIPS = DecisionKind("kept_chips", _affected, _scopes, _due, is_private=True)
