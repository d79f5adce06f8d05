"""What the treasurer's pages show: the books with names on them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from events.books.counts import IN_PLAY, holdings
from events.books.entries import ISSUES, RETURNS, prices_of
from events.books.events import BOOK_ENTRY, books_stream
from events.books.projections import CASH, Posting, owner, player_account
from events.games.registry import find_game
from events.log.projection import existing
from events.nights.nights import find_night, visits
from events.nights.projections import TablePlace
from events.roster.players import current_id, current_player
from events.tables.projections import TableRow
from service.storage.ledger import postings_at, postings_between
from service.storage.read import Read
from service.usecases.access.actors import actor_names
from service.usecases.books.correcting import CORRECTABLE
from service.usecases.books.entering import TOP_UP, holding
from service.usecases.books.ledger import cash_balance, entry_facts, merged_balances
from service.usecases.books.posting import NOT_REVERSIBLE, find_entry, standing_entries
from service.usecases.books.replies import ChipsAndCash
from service.usecases.books.screen_replies import (
    ClubBooks,
    EntryDetail,
    NamedPosting,
    NightAtTill,
    PlayerAtTill,
    PlayerBalances,
    ShownEntry,
    StackHistory,
    StacksOverNight,
    TillRow,
)
from service.usecases.books.transactions import night_transactions, stack_moves
from service.usecases.callers import AUDITOR, STAFF, TREASURER
from service.usecases.club.settings import time_of
from service.usecases.context import Context, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.roster.names import PlayerNames, by_name
from service.usecases.tables.presence import playing_at


@query(*STAFF)
def names_of(_context: Context, log: Read, players: Iterable[str | None]) -> dict[str, str]:
    wanted = list(filter(None, players))
    names = PlayerNames(log, wanted)
    return {player: names[current_id(log, player)] for player in wanted}


@query(*STAFF)
def table_numbers(_context: Context, log: Read, tables: Iterable[str | None]) -> dict[str, int]:
    return {table: existing(log, TablePlace, table).physical_number for table in tables if table}


@query(*STAFF)
def times_of(_context: Context, log: Read, positions: Iterable[int | None]) -> dict[int, str | None]:
    return {position: time_of(log, position) for position in positions if position is not None}


@query(TREASURER, AUDITOR)
def entries_among(_context: Context, log: Read, positions: Iterable[int | None]) -> set[int]:
    """Pick out the positions at which the ledger has a transaction.

    No event is read, since an audit may be of a damaged log.
    """
    return {line.position for line in postings_at(log, [position for position in positions if position is not None])}


@query(TREASURER, AUDITOR)
def club_books(_context: Context, log: Read, as_of: int | None = None) -> ClubBooks:
    """List every balance, by player or by account of the club. Pots, expenses and income are each one account."""
    position, names = log.settled(as_of), PlayerNames(log)
    held: dict[str, ChipsAndCash] = {}
    for account, unit, balance in merged_balances(log, None if as_of is None else position):
        own = held.setdefault(account if owner(account) else account.partition(":")[0], ChipsAndCash(cash=0, chips=0))
        own["cash" if unit == CASH else "chips"] += balance
    players = [
        PlayerBalances(id=player, name=names[player], **own) for key, own in held.items() if (player := owner(key))
    ]
    return ClubBooks(
        position=position,
        time=time_of(log, position),
        players=by_name(players),
        accounts={account: own for account, own in held.items() if not owner(account)},
    )


@query(TREASURER, AUDITOR)
def night_at_till(_context: Context, log: Read, night: str) -> NightAtTill:
    """Show a night's float, and the figures of everyone who came or is in its books."""
    came = visits(log, find_night(log, night).id)
    names = PlayerNames(log, came)
    held, entries = holdings({}, night_transactions(log, night)), standing_entries(log, night, *ISSUES, *RETURNS)
    latest = {current_id(log, event.data["player"]): event.data["kind"] for event in entries}
    bought = Counter(current_id(log, event.data["player"]) for event in entries if event.data["kind"] in ISSUES)
    players = [
        TillRow(
            id=player,
            name=names[player],
            chips=held[player_account(player)],
            cash=cash_balance(log, player),
            buy_ins=bought[player],
            cashed_out=latest.get(player) in RETURNS,
        )
        for player in {*came, *latest, *filter(None, map(owner, held))}
    ]
    floats = [{"position": event.position, **event.data["stated"]} for event in standing_entries(log, night, "float")]
    return NightAtTill(players=by_name(players), floats=floats)


@query(TREASURER, AUDITOR)
def player_at_till(context: Context, log: Read, night: str, player: str) -> PlayerAtTill:
    """Show one player's chips and cash on one night."""
    prices, player = prices_of(find_night(log, night)), current_player(log, player).id
    tonight, in_all = holding(log, night, player)
    table = log.get(TableRow, playing_at(context, log, night).get(player, ""))
    return PlayerAtTill(
        id=player,
        name=PlayerNames(log)[player],
        chips=tonight,
        worth=prices.to_sell(max(tonight, 0)),
        kept=max(in_all - tonight, 0),
        cash=cash_balance(log, player),
        top_up=table.id if table and table.chip_value and TOP_UP in find_game(table.game).moves else None,
    )


@query(TREASURER, AUDITOR)
def till_entries(
    context: Context, log: Read, night: str, player: str | None = None, after: str | None = None
) -> Page[ShownEntry]:
    """List what was entered at the till on a night, the latest first."""
    positions = [
        event.position
        for event in reversed(BOOK_ENTRY.among(log.stream(books_stream(find_night(log, night).id))))
        if player is None or player in _players_in(log, event.data["postings"])
    ]
    page = slice_of(positions, after, PAGE_SIZE)
    return {"items": [_entry(context, log, position) for position in page["items"]], "next": page["next"]}


@query(TREASURER, AUDITOR)
def show_entry(context: Context, log: Read, position: int) -> EntryDetail:
    """Show one transaction, from the till or from a table, and the cash that was entered with it."""
    entry = _entry(context, log, position)
    return EntryDetail(
        **entry,
        by=actor_names(log, context.translate)[entry["actor"] or ""],
        is_reversible=entry["at_till"] and not entry["reversed_by"] and entry["kind"] not in NOT_REVERSIBLE,
        is_correctable=entry["kind"] in CORRECTABLE and not entry["reversed_by"],
        partners=[_entry(context, log, partner) for partner in _made_with(log, position)] if entry["at_till"] else [],
    )


@query(TREASURER, AUDITOR)
def stacks_over_night(_context: Context, log: Read, night: str, most_points: int) -> StacksOverNight:
    """Sample each stack and their total at evenly spaced transactions, always including the last.

    The players whose stacks swung the widest come first.
    """
    moments = list(stack_moves(log, find_night(log, night).id))
    stride, held, reached, shown = len(moments) // most_points + 1, dict[str, int](), defaultdict(list), []
    for still_to_come, (transaction, changed) in zip(reversed(range(len(moments))), moments, strict=True):
        held |= changed
        for account, chips in changed.items():
            reached[account].append(chips)
        if still_to_come % stride == 0:
            shown.append((transaction, held.copy()))
    names = PlayerNames(log, filter(None, map(owner, held)))
    players = [
        StackHistory(
            id=player,
            name=names[player],
            stacks=[then.get(account) for _, then in shown],
            lowest=min(stacks),
            highest=max(stacks),
        )
        for account, stacks in reached.items()
        if (player := owner(account))
    ]
    return StacksOverNight(
        times=[time_of(log, transaction.position) for transaction, _ in shown],
        in_play=[then[IN_PLAY] for _, then in shown],
        players=sorted(players, key=_swing, reverse=True),
    )


def _swing(player: StackHistory) -> int:
    return player["highest"] - player["lowest"]


def _players_in(log: Read, postings: Iterable[Sequence[str]]) -> set[str]:
    return {current_id(log, player) for account, *_ in postings if (player := owner(account))}


def _entry(context: Context, log: Read, position: int) -> ShownEntry:
    if lines := postings_between(log, position, position) if 0 <= position < log.size else []:
        first = lines[0]
    else:  # a float that equals the last closing moves nothing
        data = find_entry(log, position).data
        first = Posting(position, 0, "", CASH, 0, data["kind"], data["night"], None, None, 0)
    names, event = PlayerNames(log), log.event(position)
    return ShownEntry(
        **entry_facts(log, first, context.translate),
        postings=[_named_posting(log, names, line) for line in lines],
        time=time_of(log, position),
        at_till=BOOK_ENTRY.matches(event),
        stated=event.data.get("stated") if BOOK_ENTRY.matches(event) else None,
    )


def _made_with(log: Read, position: int) -> Iterator[int]:
    """Find the entries that were made together with one, such as each payout of a list of prizes."""
    first, following = log.event(position), position + 1
    while first and (event := log.event(following)) and event.command == first.command:
        if BOOK_ENTRY.matches(event) and event.data.get("with") == position:
            yield following
        following += 1


def _named_posting(log: Read, names: PlayerNames, line: Posting) -> NamedPosting:
    player = owner(line.account)
    name = player and names[current_id(log, player)]
    return NamedPosting(account=line.account, player=player, unit=line.unit, amount=line.amount, name=name)
