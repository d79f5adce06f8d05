"""A table that plays for money: what each player has won, and settling up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple, TypedDict

from events.books.counts import lines_lacking
from events.books.events import (
    BOOK_ENTRY,
    SETTLING_UNDONE,
    STAKE_SETTLED,
    BookEntry,
    StakeSettled,
    books_stream,
    stakes_stream,
)
from events.books.projections import CASH, player_account
from events.books.stakes import fewest_payments, stake_money
from events.log.envelope import Event
from events.log.event_type import NoData
from events.log.projection import existing
from events.nights.nights import find_night, must_be_open
from events.nights.projections import TablePlace
from events.refusal import Forbidden, Refusal
from events.tables.events import TABLE_CORRECTED
from events.tables.projections import TableRow
from events.tables.table import Table
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.posting import post_entry
from service.usecases.callers import AUDITOR, DIRECTOR, PLAYER, SCORER, STAFF, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.replies import Appended
from service.usecases.roster.names import NamedPlayer, named
from service.usecases.tables.cache import TableCache
from service.usecases.tables.loading import own_seat
from service.usecases.tables.recording import must_be_at_version
from service.usecases.tables.replies import TableDifference

DIRECTLY, ON_ACCOUNT = WAYS = ("directly", "on_account")


class Winnings(NamedPlayer):
    won: int
    received: int  # from the others, hand to hand
    on_account: int


class DuePayment(TypedDict):
    payer: str
    payee: str
    amount: int


class TableStakes(TypedDict):
    table: str
    game: str
    number: int
    version: int
    cash: int | None
    per_points: int | None
    is_finished: bool
    settled: str | None  # the way in which they last settled up
    players: list[Winnings]
    payments: list[DuePayment]  # still to be made
    may_settle: bool
    may_put_on_account: bool


class ChangedWinnings(TypedDict):
    player: str
    before: int
    after: int


class ChangedStakes(TypedDict):
    """How a table's winnings change. For a director who is not playing there, `players` is empty."""

    players: list[ChangedWinnings]
    settled: str | None


class _Money(NamedTuple):
    won: Counter[str]
    received: Counter[str]
    on_account: dict[str, int]  # what is due to be in the books
    settled: str | None

    @property
    def left(self) -> dict[str, int]:
        """Give what each player has still to receive. A debt is negative."""
        left = self.won.copy()
        left.subtract(self.received)
        left.subtract(self.on_account)
        return {player: amount for player, amount in left.items() if amount}


@query(*STAFF, SCORER, PLAYER)
def show_stakes(context: Context, log: Read, table_id: str) -> TableStakes:
    """Show what each player has won so far, and the fewest payments that would settle it."""
    return _describe(context, log, _own_table(context, log, table_id))


def stakes_on_pad(context: Context, log: Read, table: Table) -> TableStakes | None:
    """Give a pad its running amounts, unless the table is not played for money or the caller may not see them."""
    is_for_money = "money_stake" in table.play.options or (table.corrections and log.version(stakes_stream(table.id)))
    return _describe(context, log, table) if is_for_money and _may_see(context, log, table) else None


def changed_stakes(
    context: Context, log: Read, before: Table, after: Table, shown: TableDifference
) -> ChangedStakes | None:
    """Tell what a correction or a ruling does to each player's winnings, if it changes any."""
    was, now = (
        _won(table, {} if result["abandoned"] else result["points"])
        for table, result in ((before, shown["before"]["result"]), (after, shown["after"]["result"]))
    )
    players = [ChangedWinnings(player=one, before=was[one], after=now[one]) for one in {**was, **now}]
    if not (players := [one for one in players if one["before"] != one["after"]]):
        return None
    if not _may_see(context, log, before):
        return ChangedStakes(players=[], settled=None)
    return ChangedStakes(players=players, settled=_money(log, after).settled)


@command(TREASURER, DIRECTOR, SCORER)
def settle_up(context: Context, log: Write, table_id: str, way: str, expected_version: int | None = None) -> Appended:
    """Record that the players have paid one another, or put what is left on their accounts with the club."""
    table = _table_to_settle(context, log, table_id)
    must_be_at_version(table, expected_version)
    if way not in WAYS:
        raise Refusal("malformed", "Say how the players settle up.").adding(field="way")
    money = _money(log, table)
    if not money.left:
        raise Refusal("no_change", "Nothing is left to settle at this table.")
    if way == ON_ACCOUNT:
        must_be_open(log, table.night)
        if not table.play.finished:
            raise Refusal("table_in_play", "End the table first. Only a final score goes on the accounts.")
    data = StakeSettled(way=way, received=money.left if way == DIRECTLY else {})
    return Appended(position=log.append(stakes_stream(table.id), STAKE_SETTLED, data).position)


@command(TREASURER, DIRECTOR, SCORER)
def undo_settling(context: Context, log: Write, table_id: str) -> Appended:
    """Take back the latest settling up, which was tapped by mistake."""
    table = _table_to_settle(context, log, table_id)
    if not _settlings(log, table.id):
        raise Refusal("no_change", "This table has not settled up.")
    return Appended(position=log.append(stakes_stream(table.id), SETTLING_UNDONE, NoData()).position)


def _may_see(context: Context, log: Read, table: Table) -> bool:
    caller = context.caller
    return caller.table == table.id or caller.has(TREASURER, AUDITOR) or own_seat(context, log, table) is not None


def _may_settle(context: Context, log: Read, table: Table) -> bool:
    caller = context.caller
    return caller.has(TREASURER, SCORER) or (caller.has(DIRECTOR) and own_seat(context, log, table) is not None)


def _own_table(context: Context, log: Read, table_id: str) -> Table:
    if not context.caller.has(PLAYER):
        context.caller.must_reach_table(table_id)
    table = context.installation.tables.load(log, table_id)
    if not _may_see(context, log, table):
        raise _not_theirs()
    if "money_stake" not in table.play.options and not log.version(stakes_stream(table.id)):
        raise Refusal("no_money_stake", "This table is not played for money.")
    return table


def _table_to_settle(context: Context, log: Read, table_id: str) -> Table:
    table = _own_table(context, log, table_id)
    if not _may_settle(context, log, table):
        raise _not_theirs()
    return table


def _not_theirs() -> Forbidden:
    return Forbidden("not_at_table", "A table’s money is for its own players and the treasurer.")


def _describe(context: Context, log: Read, table: Table) -> TableStakes:
    money, stake = _money(log, table), table.play.options.get("money_stake", {})
    may_settle = _may_settle(context, log, table)
    return TableStakes(
        table=table.id,
        game=table.play.game.name,
        number=existing(log, TablePlace, table.id).number,
        version=table.version,
        cash=stake.get("cash"),
        per_points=stake.get("per_points"),
        is_finished=table.play.finished,
        settled=money.settled,
        players=[
            Winnings(
                **player,
                won=money.won[player["id"]],
                received=money.received[player["id"]],
                on_account=money.on_account.get(player["id"], 0),
            )
            for player in named(log, dict.fromkeys([*table.play.tally.chips, *money.received]))
        ],
        payments=[DuePayment(payer=one, payee=other, amount=sum_) for one, other, sum_ in fewest_payments(money.left)],
        may_settle=may_settle,
        may_put_on_account=may_settle and table.play.finished and find_night(log, table.night).is_open,
    )


def _money(log: Read, table: Table) -> _Money:
    row, settlings = existing(log, TableRow, table.id), _settlings(log, table.id)
    won = _won(table, {} if row.is_abandoned else row.result.points)
    money = _Money(won, _received(log, table, settlings), {}, settlings[-1].data["way"] if settlings else None)
    # The accounts do not follow each action, so a table that is back in play has no stakes on them until it ends.
    return money._replace(on_account=money.left) if money.settled == ON_ACCOUNT and table.play.finished else money


def _won(table: Table, points: Mapping[str, int]) -> Counter[str]:
    stake, scores = table.play.options.get("money_stake"), {one: points.get(one, 0) for one in table.play.tally.chips}
    return Counter(stake_money(scores, stake) if stake else {})


def _settlings(log: Read, table_id: str) -> list[Event[StakeSettled]]:
    """List the settlings that have not been taken back, oldest first."""
    standing = []
    for event in log.stream(stakes_stream(table_id)):
        if STAKE_SETTLED.matches(event):
            standing.append(event)
        else:
            standing.pop()
    return standing


def _received(log: Read, table: Table, settlings: list[Event[StakeSettled]]) -> Counter[str]:
    """Total the money that changed hands. If a wrong name was at the table, it was the right player who paid."""
    corrections = TABLE_CORRECTED.among(log.stream(table.id)) if settlings and table.corrections else []
    received = Counter[str]()
    for settling in settlings:
        theirs = dict(settling.data["received"])
        changes = (change for one in corrections if one.position > settling.position for change in one.data["changes"])
        for wrong, right in (change["replace_player"] for change in changes if "replace_player" in change):
            if wrong in theirs:
                theirs[right] = theirs.get(right, 0) + theirs.pop(wrong)
        received.update(theirs)
    return received


def _affected(changes: Changes) -> list[str]:
    settled = (stream.partition(":")[2] for stream in changes.streams(STAKE_SETTLED, SETTLING_UNDONE))
    mended = (table.id for table in changes.tables() if changes.log.version(stakes_stream(table.id)))
    return sorted({*settled, *mended})


def _of_night(log: Read, night: str) -> list[str]:
    return [table.id for table in log.find(TableRow, night=night) if log.version(stakes_stream(table.id))]


def _due(log: Read, tables: TableCache, table_id: str) -> Iterator[Due]:
    table = tables.load(log, table_id)
    due = [[player_account(player), CASH, amount] for player, amount in _money(log, table).on_account.items()]
    entries = (event.data for event in BOOK_ENTRY.among(log.stream(books_stream(table.night))))
    booked = (entry for entry in entries if entry["kind"] == "stake" and entry["table"] == table.id)
    if lines := lines_lacking(due, (line for entry in booked for line in entry["postings"])):
        number = existing(log, TablePlace, table.id).number
        sentence = say("The stakes of table {number} on the players’ accounts do not follow its score.", number=number)
        change = BookEntry(kind="stake", night=table.night, table=table.id, postings=lines)
        yield Due(log.stream(stakes_stream(table.id))[-1].position, sentence, partial(post_entry, data=change))


STAKES_ON_ACCOUNT = DecisionKind("stakes", _affected, _of_night, _due, is_private=True)
