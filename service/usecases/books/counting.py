"""The float, blind counts, and what is done about a difference."""

from collections.abc import Mapping

from events.books.counts import (
    CHIP_CASE,
    IN_PLAY,
    Count,
    count_data,
    float_data,
    holdings,
    is_on_table,
    settlement_lines,
    unit_of,
)
from events.books.discrepancies import where_to_look
from events.books.entries import checked_amount, prices_of
from events.books.events import COUNT_TAKEN, BookEntry, CountTaken, books_stream
from events.books.projections import CASH_BOX, POT_PREFIX, owner, player_account, pot_account
from events.log.envelope import Event
from events.nights.nights import find_night, find_open_night, must_be_open, still_here
from events.refusal import NotFound, Refusal
from events.roster.players import current_player
from events.tables.projections import TableRow
from events.wording import NOTHING, quoted
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.posting import callers_player, post_entry, standing_entries
from service.usecases.books.replies import (
    CountLine,
    CountResult,
    CountSheet,
    CountSuggestion,
    CountSummary,
    CountWindow,
)
from service.usecases.books.transactions import brought_forward, counts_of, night_transactions, opening_of
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Appended
from service.usecases.roster.names import PlayerNames


@command(TREASURER)
def record_float(
    _context: Context, log: Write, night: str, cash: int | None = None, chips: int | None = None
) -> Appended:
    """Record what the cash box and the chip case held when the night began. It may be entered later."""
    find_open_night(log, night)
    stated = _given({CASH_BOX: ("cash", cash), CHIP_CASE: ("chips", chips)})
    if not stated:
        raise Refusal("nothing_counted", "Give the cash, the chips or both.")
    for earlier in standing_entries(log, night, "float"):
        if stated.keys() & earlier.data["stated"].keys():
            raise Refusal(
                "float_twice",
                "The float is already entered, at position {position}. Reverse it to give another.",
                position=earlier.position,
            )
    data = float_data(night, stated, brought_forward(log, night_transactions(log, night), log.size))
    return Appended(position=post_entry(log, data))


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
    counted = _given(totals)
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
    transactions = night_transactions(log, night)
    opening = opening_of(log, night, transactions)
    if CHIP_CASE in counted and opening[CHIP_CASE] <= 0:
        raise Refusal(
            "no_float", "Enter the float of chips first, so that the case has a figure to be counted against."
        )
    data = count_data(night, counted, holdings(opening, transactions))
    return Appended(position=log.append(books_stream(night), COUNT_TAKEN, data).position)


@query(TREASURER, AUDITOR)
def show_count(context: Context, log: Read, position: int) -> CountResult:
    night = find_night(log, _find_count(log, position).data["night"])
    counts = [count for count in counts_of(log, night.id) if count.position <= position]
    search, names = where_to_look(counts, night_transactions(log, night.id), prices_of(night)), PlayerNames(log)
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
    return slice_of(list(map(describe_count, counts_of(log, find_night(log, night).id))), after, limit)


@command(TREASURER)
def settle_count(context: Context, log: Write, position: int, reason: str | None = None) -> Appended:
    """Accept a count's differences, and post them to over/short."""
    night = must_be_open(log, _find_count(log, position).data["night"]).id
    counts = counts_of(log, night)
    count = next(count for count in counts if count.position == position)
    if count.settled_at:
        raise Refusal("settled_twice", "This count was settled at position {position}.", position=count.settled_at)
    # A later count or settlement of the same unit has taken in this difference already.
    for other in counts:
        if (other.settled_at or other.position) > position and _overlap(count, other):
            raise Refusal(
                "counted_again", "The count at position {position} replaces this one.", position=other.position
            )
    if not (lines := settlement_lines(count)):
        raise Refusal("no_difference", "This count leaves nothing to post to over/short.")
    data = BookEntry(kind="over_short", night=night, count=position, postings=lines)
    return Appended(position=post_entry(log, data, reason, callers_player(context, log)))


def describe_count(count: Count) -> CountSummary:
    lines = [
        CountLine(
            holder=holder,
            player=owner(holder),
            table=holder.removeprefix(POT_PREFIX) if holder.startswith(POT_PREFIX) else None,
            unit=unit_of(holder),
            counted=count.counted[holder],
            expected=count.expected[holder],
            difference=difference,
        )
        for holder, difference in count.differences.items()
    ]
    matches = not any(count.differences.values())
    return CountSummary(position=count.position, matches=matches, lines=lines, settled_at=count.settled_at)


def _overlap(count: Count, other: Count) -> bool:
    ours, theirs = ({IN_PLAY if is_on_table(holder) else holder for holder in one.counted} for one in (count, other))
    return not ours.isdisjoint(theirs)


def _given(figures: Mapping[str, tuple[str, int | None]]) -> dict[str, int]:
    return {
        holder: checked_amount(amount, field, 0) for holder, (field, amount) in figures.items() if amount is not None
    }


def _find_count(log: Read, position: int) -> Event[CountTaken]:
    event = log.event(position)
    if not COUNT_TAKEN.matches(event):
        raise NotFound("unknown_count", "There is no count at position {position}.", position=position)
    return event
