"""Blind counts, and what is done about a difference."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from events.books.counts import (
    CHIP_CASE,
    IN_PLAY,
    count_data,
    given_figures,
    holdings,
    settlement_lines,
    unit_of,
)
from events.books.discrepancies import where_to_look
from events.books.entries import checked_amount, prices_of
from events.books.events import COUNT_EXPLAINED, COUNT_TAKEN, BookEntry, CountExplained, CountTaken, books_stream
from events.books.explaining import Explained, is_arguable
from events.books.projections import CASH_BOX, POT_PREFIX, owner, player_account, pot_account
from events.log.envelope import Event
from events.nights.nights import find_night, find_open_night, must_be_open, still_here
from events.refusal import NotFound, Refusal
from events.roster.players import current_player
from events.tables.projections import TableRow
from events.wording import NOTHING, quoted
from service.storage.append import Write
from service.storage.ledger import postings_at
from service.storage.read import Read
from service.usecases.books.ledger import describe_entry
from service.usecases.books.openings import opening_of
from service.usecases.books.over_short import explained_counts
from service.usecases.books.posting import callers_player, post_entry
from service.usecases.books.replies import (
    CountLine,
    CountResult,
    CountSheet,
    CountSuggestion,
    CountSummary,
    CountWindow,
    LaterEntry,
)
from service.usecases.books.transactions import night_transactions
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended
from service.usecases.roster.names import PlayerNames

MOST_PLAY_OFFERED = 10  # from each end of the play since a count, which can run to thousands of actions


@query(TREASURER, AUDITOR)
def count_sheet(_context: Context, log: Read, night: str) -> CountSheet:
    """List the stacks and pots to count, without the figures that are expected."""
    here = still_here(log, find_night(log, night).id)
    held = [holder for holder, amount in holdings({}, night_transactions(log, night)).items() if amount]
    playing = [table.id for table in log.find(TableRow, night=night) if table.places is None and table.chip_value]
    return CountSheet(stacks=list(dict.fromkeys([*here, *filter(None, map(owner, held))])), pots=playing)


def take_count(
    context: Context,
    night: str,
    stacks: Mapping[str, int] = NOTHING,
    pots: Mapping[str, int] = NOTHING,
    in_play: int | None = None,
    chip_case: int | None = None,
    cash_box: int | None = None,
) -> CountResult:
    """Store a count, and only then show what was expected.

    The suggestions name players, so they are read afterwards and are no part of the reply stored for retries.
    """
    totals = {IN_PLAY: ("in_play", in_play), CHIP_CASE: ("chip_case", chip_case), CASH_BOX: ("cash_box", cash_box)}
    return show_count(context, _store_count(context, night, stacks, pots, totals)["position"])


@command(TREASURER)
def _store_count(
    _context: Context,
    log: Write,
    night: str,
    stacks: Mapping[str, int],
    pots: Mapping[str, int],
    totals: Mapping[str, tuple[str, int | None]],
) -> Appended:
    find_open_night(log, night)
    counted = given_figures(totals)
    if IN_PLAY in counted and (stacks or pots):
        raise Refusal("counted_twice", "Give either each stack and pot, or their total.").adding(field="in_play")
    for player, chips in stacks.items():
        counted[player_account(current_player(log, player).id)] = checked_amount(chips, "stacks", 0)
    for table, chips in pots.items():
        row = log.get(TableRow, table)
        if row is None or row.night != night:
            raise Refusal("unknown_table", "This night has no table {id}.", id=quoted(table)).adding(field="pots")
        counted[pot_account(table)] = checked_amount(chips, "pots", 0)
    if not counted:
        raise Refusal("nothing_counted", "Count at least one stack or pot, the chip case or the cash box.")
    opening = opening_of(log, night)
    if CHIP_CASE in counted and opening[CHIP_CASE] <= 0:
        raise Refusal(
            "no_float", "Enter the float of chips first, so that the case has a figure to be counted against."
        )
    data = count_data(night, counted, holdings(opening, night_transactions(log, night)))
    return Appended(position=log.append(books_stream(night), COUNT_TAKEN, data).position)


@query(TREASURER, AUDITOR)
def show_count(context: Context, log: Read, position: int) -> CountResult:
    night = find_night(log, _find_count(log, position).data["night"])
    transactions = night_transactions(log, night.id)
    counts = [count for count in explained_counts(log, night.id, transactions) if count.stored.position <= position]
    search, names = where_to_look([count.now for count in counts], transactions, prices_of(night)), PlayerNames(log)
    suggestions = [
        CountSuggestion(
            kind=found.kind,
            amount=found.amount,
            unit=found.unit,
            entry=found.entry,
            accounts=found.accounts,
            message=found.sentence.render(names, context.translate),
        )
        for found in (search.suggestions if search else ())
    ]
    between = CountWindow(after=search.after, before=search.before) if search else None
    return CountResult(**describe_count(counts[-1]), night=night.id, between=between, suggestions=suggestions)


@query(TREASURER, AUDITOR)
def list_counts(
    _context: Context, log: Read, night: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[CountSummary]:
    return slice_of(list(map(describe_count, explained_counts(log, find_night(log, night).id))), after, limit)


@command(TREASURER)
def settle_count(context: Context, log: Write, position: int, reason: str | None = None) -> Appended:
    """Accept what is still unexplained of a count, booking it to `over-short`. If nothing is, nothing is stored."""
    night = must_be_open(log, _find_count(log, position).data["night"]).id
    counts = explained_counts(log, night)
    stored, count, _, _ = _at(counts, position)
    if count.settled_at:
        raise Refusal("settled_twice", "This count was settled by entry {position}.", position=count.settled_at)
    # A later count or settlement of the same unit has taken in this difference already.
    for other, *_ in counts:
        if (other.settled_at or other.position) > position and count.overlaps(other):
            raise Refusal(
                "counted_again", "A later count, entry {position}, replaces this one.", position=other.position
            )
    if not (lines := settlement_lines(count)):
        if settlement_lines(stored):
            return Appended(position=position)
        raise Refusal("no_difference", "This count leaves no difference to accept.")
    data = BookEntry(kind="over_short", night=night, count=position, postings=lines)
    return Appended(position=post_entry(log, data, reason, callers_player(context, log)))


@command(TREASURER)
def explain_count(_context: Context, log: Write, position: int, entry: int, explains: bool = True) -> Appended:
    """Say whether a later transaction was missing at a count. Any booking follows, on a closed night too."""
    night = _find_count(log, position).data["night"]
    transactions = night_transactions(log, night)
    count = _at(explained_counts(log, night, transactions), position)
    arguable = {found.position for found in transactions if is_arguable(found)}
    if entry not in arguable.intersection([*count.explaining, *count.others]):
        raise Refusal(
            "not_an_explanation", "Choose an entry that was made after the count, and moves something that was counted."
        ).adding(field="entry")
    word = CountExplained(night=night, count=position, entry=entry, explains=explains)
    return Appended(position=log.append(books_stream(night), COUNT_EXPLAINED, word).position)


@query(TREASURER, AUDITOR)
def later_entries(context: Context, log: Read, position: int) -> list[LaterEntry]:
    """List the transactions that explain a count, and those that the treasurer could say do."""
    night = _find_count(log, position).data["night"]
    transactions = {found.position: found for found in night_transactions(log, night)}
    count = _at(explained_counts(log, night, list(transactions.values())), position)
    at_till = [entry for entry in count.others if transactions[entry].table is None]
    at_tables = [entry for entry in count.others if transactions[entry].table]
    shown = sorted(
        [
            *count.explaining,
            *at_till,
            *at_tables[:MOST_PLAY_OFFERED],
            *at_tables[MOST_PLAY_OFFERED:][-MOST_PLAY_OFFERED:],
        ]
    )
    return [
        LaterEntry(
            **describe_entry(log, list(lines), context.translate),
            explains=entry in count.explaining,
            is_arguable=is_arguable(transactions[entry]),
        )
        for entry, lines in groupby(postings_at(log, shown), lambda line: line.position)
    ]


def _at(counts: Sequence[Explained], position: int) -> Explained:
    return next(count for count in counts if count.stored.position == position)


def describe_count(explained: Explained) -> CountSummary:
    count, unexplained = explained.stored, explained.now.differences
    lines = [
        CountLine(
            holder=holder,
            player=owner(holder),
            table=holder.removeprefix(POT_PREFIX) if holder.startswith(POT_PREFIX) else None,
            unit=unit_of(holder),
            counted=count.counted[holder],
            expected=count.expected[holder],
            difference=difference,
            unexplained=unexplained[holder],
        )
        for holder, difference in count.differences.items()
    ]
    return CountSummary(
        position=count.position,
        matches=not any(count.differences.values()),
        matches_now=not any(unexplained.values()),
        lines=lines,
        explained_by=explained.explaining,
        settled_at=count.settled_at,
    )


def _find_count(log: Read, position: int) -> Event[CountTaken]:
    event = log.event(position)
    if not COUNT_TAKEN.matches(event):
        raise NotFound("unknown_count", "Entry {position} is not a count.", position=position)
    return event
