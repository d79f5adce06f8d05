"""A night's books at a glance: the closing report, and chips over the night."""

from collections import Counter
from collections.abc import Sequence

from events.books.accounts import EXPENSE, INCOME, natural
from events.books.counts import (
    CHIP_CASE,
    IN_PLAY,
    Count,
    LedgerTransaction,
    effects,
    holdings,
    is_on_table,
    not_reversed,
)
from events.books.entries import ISSUES, RETURNS
from events.books.events import BookEntry
from events.books.projections import (
    CASH,
    CASH_BOX,
    CHIPS,
    CURRENT_ACCOUNT,
    FEES,
    FINES,
    OVER_SHORT,
    PRIZES,
    WRITE_OFFS,
    owner,
    player_account,
)
from events.log.envelope import Event
from events.nights.nights import find_night
from events.nights.projections import Attendance, Night
from events.roster.players import current_id, merged_ids
from service.storage.cash_lines import cash_lines
from service.storage.nights import nights_after
from service.storage.read import Read
from service.usecases.books.club_entries import CLUB_KINDS
from service.usecases.books.fees import total
from service.usecases.books.ledger import cash_balance
from service.usecases.books.openings import opening_of
from service.usecases.books.over_short import explained_counts
from service.usecases.books.posting import standing_entries
from service.usecases.books.prizes import prizes_due
from service.usecases.books.replies import (
    ChartPoint,
    ChipChart,
    ChipsAndCash,
    ClosingReport,
    LooseEnds,
    OpeningAndClosing,
    PlayerTotal,
    TillTotal,
)
from service.usecases.books.transactions import night_transactions, stack_moves
from service.usecases.callers import AUDITOR, STAFF, TREASURER
from service.usecases.club.settings import time_of
from service.usecases.context import Context, query

_FOLLOWING_OTHER_NIGHTS = ("float_restated", "over_short_restated")  # these can come months later, and move no debt


@query(TREASURER, AUDITOR)
def closing_report(_context: Context, log: Read, night: str) -> ClosingReport:
    """Total a night's books, net of reversals. The night may be open or closed."""
    found, transactions = find_night(log, night), night_transactions(log, night)
    net = Counter[tuple[str, str]]()
    for transaction in transactions:
        for account, unit, amount in transaction.lines:
            net[account, unit] += amount
    entries = standing_entries(log, night, *ISSUES, *RETURNS, "payment", "payout", *CLUB_KINDS)
    opening = opening_of(log, night)
    held, players = holdings(opening, transactions), _players(log, found, net, transactions)
    return ClosingReport(
        night=found.id,
        date=found.date,
        open=found.is_open,
        fees=net[FEES, CASH],
        buy_ins=_till_total(entries, ISSUES),
        cash_outs=_till_total(entries, RETURNS),
        fines=net[FINES, CHIPS],
        prizes=-net[PRIZES, CASH],
        write_offs=-net[WRITE_OFFS, CASH],
        expenses=total(event for event in entries if event.data["kind"] == EXPENSE),
        other_income=total(event for event in entries if event.data["kind"] == INCOME),
        paid_in=_moved(entries, CASH_BOX, 1),
        paid_out=_moved(entries, CASH_BOX, -1),
        bank_in=_moved(entries, CURRENT_ACCOUNT, 1),
        bank_out=_moved(entries, CURRENT_ACCOUNT, -1),
        cash_box=OpeningAndClosing(opening=opening[CASH_BOX], closing=held[CASH_BOX]),
        chip_case=OpeningAndClosing(opening=opening[CHIP_CASE], closing=held[CHIP_CASE]),
        chips_out=held[IN_PLAY],
        over_short=ChipsAndCash(cash=net[OVER_SHORT, CASH], chips=-net[OVER_SHORT, CHIPS]),
        debts=sum(max(-row["cash_balance"], 0) for row in players),
        owed_by_club=sum(max(row["cash_balance"], 0) for row in players),
        players=players,
        **loose_ends(log, night),
    )


def loose_ends(log: Read, night: str) -> LooseEnds:
    """Report what a treasurer would want to settle before the night is closed. None of it stops the closing."""
    return LooseEnds(
        unsettled_counts=_unsettled([count.now for count in explained_counts(log, night)]),
        prizes_settled=not any(row["difference"] for row in prizes_due(log, night)),
    )


@query(*STAFF)
def has_chips_out(_context: Context, log: Read, night: str) -> bool:
    """Tell whether chips are still in stacks or pots.

    Whoever closes the night should know, even a director who may not read the figures.
    """
    transactions = night_transactions(log, find_night(log, night).id)
    return holdings({}, transactions)[IN_PLAY] > 0


@query(TREASURER, AUDITOR)
def chips_over_night(_context: Context, log: Read, night: str) -> ChipChart:
    """Chart a night: a point for each transaction that moved chips in play, with the stacks that it changed."""
    points: list[ChartPoint] = []
    for transaction, held in stack_moves(log, find_night(log, night).id):
        stacks = {player: held[holder] for holder in effects(transaction.lines) if (player := owner(holder))}
        position, time = transaction.position, time_of(log, transaction.position)
        points.append(
            ChartPoint(position=position, time=time, kind=transaction.kind, in_play=held[IN_PLAY], stacks=stacks)
        )
    return ChipChart(
        players=list(dict.fromkeys(player for point in points for player in point["stacks"])), points=points
    )


def _moved(entries: Sequence[Event[BookEntry]], funds: str, sign: int) -> int:
    """Total what came into one of the club's accounts, or with a `sign` of -1 what went out."""
    lines = (line for event in entries for line in event.data["postings"])
    return sum(max(sign * natural(funds, amount), 0) for account, _, amount in lines if account == funds)


def _till_total(entries: Sequence[Event[BookEntry]], kinds: Sequence[str]) -> TillTotal:
    chosen = [event.data for event in entries if event.data["kind"] in kinds]
    return TillTotal(
        count=len(chosen),
        chips=sum(entry["amount"] for entry in chosen),
        cash=sum(entry.get("price", 0) for entry in chosen),
    )


def _players(
    log: Read, night: Night, net: Counter[tuple[str, str]], transactions: Sequence[LedgerTransaction]
) -> list[PlayerTotal]:
    """Total the night of each player who is in its books, or who came in debt.

    A balance leaves out later nights, whenever they were entered, so that a report reads the same next month.
    """
    visits = log.find(Attendance, night=night.id)
    entered = [found.position for found in transactions if found.kind not in _FOLLOWING_OTHER_NIGHTS]
    ended = min(max([*entered, *(visit.arrived_at for visit in visits)], default=0), night.closed_at or log.size)
    later = {one.id: one for one in nights_after(log, night)}
    first = min([ended, *(one.opened_at for one in later.values())])

    def balance_after(player: str) -> int:
        lines = cash_lines(log, merged_ids(log, player), first)
        since = (line for line in lines if (line.night in later if line.night else line.position > ended))
        return cash_balance(log, player) - sum(line.amount for line in since)

    came = dict.fromkeys(current_id(log, visit.player) for visit in visits)
    at_till = (found for found in not_reversed(transactions) if not found.table)
    dealt_with = {account for found in at_till if found.kind != "prize" for account, _, _ in found.lines}
    # Someone who was named by mistake has lines that cancel out, and is no part of the night.
    in_books = dict.fromkeys(
        player
        for (account, _), amount in net.items()
        if (player := owner(account)) and (amount or player in came or account in dealt_with)
    )
    totals = [
        PlayerTotal(
            player=player,
            chips=net[player_account(player), CHIPS],
            cash=net[player_account(player), CASH],
            cash_balance=balance_after(player),
        )
        for player in in_books | came
    ]
    return [own for own in totals if own["player"] in in_books or own["cash_balance"] < 0]


def _unsettled(counts: Sequence[Count]) -> list[int]:
    """List the counts with an unexplained difference that was neither replaced by a later count nor booked."""
    latest = {holder: count for count in counts for holder in count.counted}
    in_play = latest.get(IN_PLAY)
    return sorted(
        {
            count.position
            for holder, count in latest.items()
            if count.differences[holder]
            and not count.settled_at
            and not (in_play and is_on_table(holder) and in_play.position > count.position)
        }
    )
