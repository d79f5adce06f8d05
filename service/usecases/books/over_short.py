"""What is still unexplained of a night's counts, and keeping an accepted difference in line with that."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial

from events.books.counts import Count, LedgerTransaction, effects, lines_lacking, settlement_lines
from events.books.events import BOOK_ENTRY, COUNT_EXPLAINED, COUNT_TAKEN, BookEntry, books_stream
from events.books.explaining import Evidence, Explained, explain
from events.books.openings import TillDecision
from events.books.projections import OVER_SHORT
from events.wording import say
from service.storage.ledger import stated_times
from service.storage.openings import Place, decisions_after
from service.storage.read import Read
from service.usecases.books.dating import current_account
from service.usecases.books.floats import nights_with_new_floats
from service.usecases.books.openings import (
    is_surely_after,
    next_floats,
    opening_of,
    place_of,
    redated_nights,
    shifted_places,
)
from service.usecases.books.posting import post_entry, standing_entries
from service.usecases.books.transactions import night_transactions
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due
from service.usecases.tables.cache import TableCache


def explained_counts(log: Read, night: str, transactions: Sequence[LedgerTransaction] | None = None) -> list[Explained]:
    """List a night's counts, each with what it should have expected as the record now stands."""
    counts = _stored_counts(log, night)
    if not counts:
        return []
    transactions = night_transactions(log, night) if transactions is None else transactions
    events, opening = log.stream(books_stream(night)), opening_of(log, night)
    taken = {event.position: event.happened or event.recorded for event in COUNT_TAKEN.among(events)}
    times = stated_times(log, [found.position for found in transactions if found.position > counts[0].position])
    explained: list[Explained] = []
    for count in counts:
        moment = datetime.fromisoformat(taken[count.position])
        backdated = {position for position, time in times.items() if datetime.fromisoformat(time) < moment}
        # What was missing at an earlier count of the same things was missing at this one too.
        said = {entry: True for earlier in explained if earlier.stored.overlaps(count) for entry in earlier.explaining}
        words = (event.data for event in COUNT_EXPLAINED.among(events))
        said |= {word["entry"]: word["explains"] for word in words if word["count"] == count.position}
        again = (other.position for other in counts if other.position > count.position and other.overlaps(count))
        closed_at = min([count.settled_at or log.size, *again])
        explained.append(explain(count, transactions, Evidence(opening, backdated, said, closed_at)))
    return explained


def _stored_counts(log: Read, night: str) -> list[Count]:
    taken = COUNT_TAKEN.among(log.stream(books_stream(night)))
    bookings = standing_entries(log, night, "over_short") if taken else []
    settled = {event.data["count"]: event.position for event in bookings}
    return [
        Count(
            event.position,
            _merged(log, event.data["counted"]),
            _merged(log, event.data["expected"]),
            settled.get(event.position),
        )
        for event in taken
    ]


def _merged(log: Read, figures: Mapping[str, int]) -> dict[str, int]:
    merged = Counter[str]()
    for holder, amount in figures.items():
        merged[current_account(log, holder)] += amount
    return dict(merged)


def _booked_counts(log: Read, night: str, first: int = 0) -> list[str]:
    """Name a scope for each count from a position on whose difference was ever accepted, the earliest first."""
    if not log.get(TillDecision, night, OVER_SHORT):
        return []
    entries = (event.data for event in BOOK_ENTRY.among(log.stream(books_stream(night))))
    counts = {entry["count"] for entry in entries if entry["kind"] == "over_short"}
    return [f"{night} {count}" for count in sorted(counts) if count >= first]


def _affected(changes: Changes) -> Iterator[str]:
    """Yield the accepted counts that a command may have changed.

    Those of the nights that it touched come first, because what they book changes the openings of later nights.
    """
    log = changes.log
    nights = {event.data["night"] for event in changes.events(BOOK_ENTRY)} | {table.night for table in changes.tables()}
    for night in sorted(filter(None, nights)):
        if log.get(TillDecision, night, OVER_SHORT):
            yield from _booked_counts(log, night, min(_mended_counts(changes, night), default=log.size))
    for word in changes.events(COUNT_EXPLAINED):
        yield from _booked_counts(log, word.data["night"], word.data["count"])
    for night in sorted({*nights_with_new_floats(changes), *redated_nights(changes), *changes.nights_of_merges()}):
        yield from _booked_counts(log, night)
    for holder, place in shifted_places(changes):
        for night in _next_booked_nights(log, holder, place):
            yield from _booked_counts(log, night)


def _mended_counts(changes: Changes, night: str) -> Iterator[int]:
    """Yield the counts that a command's transactions explain, or whose holders its reversals touch."""
    log, tables = changes.log, {table.id for table in changes.tables()}
    transactions = night_transactions(log, night)
    # Decisions are not checked after each action, so all of a table's play counts as new when the table changes.
    new = [found for found in transactions if found.position >= log.began or found.table in tables]
    undone = {holder for found in new if found.reverses for holder in effects(found.lines)}
    reversed_bookings = [entry for entry in changes.events(BOOK_ENTRY) if entry.data.get("of") == "over_short"]
    for count, _, explaining, _ in explained_counts(log, night, transactions):
        if reversed_bookings or undone & count.counted.keys() or any(found.position in explaining for found in new):
            yield count.position


def _next_booked_nights(log: Read, holder: str, place: Place) -> Iterator[str]:
    """Yield the next night with an accepted count of a holder, unless a float comes first.

    Either one takes up a change that was made at `place`, so no night after it is affected.
    """
    floats = [place_of(found) for found in next_floats(log, holder, place) if is_surely_after(found, place)]
    for booking in decisions_after(log, OVER_SHORT, place):
        if floats and place_of(booking) >= floats[0]:
            return
        if any(count.settled_at and holder in count.counted for count in _stored_counts(log, booking.night)):
            yield booking.night
            if is_surely_after(booking, place):
                return


def _due(log: Read, _tables: TableCache, scope: str) -> Iterator[Due]:
    night, position = scope.split()
    transactions = night_transactions(log, night)
    [count] = (found.now for found in explained_counts(log, night, transactions) if found.now.position == int(position))
    own = {found.position for found in transactions if found.of_count == count.position}
    booked = (line for found in transactions if {found.position, found.reverses} & own for line in found.lines)
    if lines := lines_lacking(settlement_lines(count) if count.settled_at else [], booked):
        change = BookEntry(kind="over_short_restated", night=night, count=count.position, postings=lines)
        sentence = say("The difference that was accepted for a count is not what is still unexplained.")
        yield Due(count.position, sentence, partial(post_entry, data=change))


BOOKED_COUNTS = DecisionKind("counts", _affected, _booked_counts, _due, is_private=True)
