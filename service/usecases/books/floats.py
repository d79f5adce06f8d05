"""Floats: what the cash box and the chip case held when a night began, and booking how that differs from before."""

from collections.abc import Iterator
from functools import partial

from events.books.counts import CHIP_CASE, effects, float_lines, given_figures, lines_lacking
from events.books.entries import balance_of
from events.books.events import BOOK_ENTRY, BookEntry, books_stream
from events.books.openings import CARRIED_OVER, TillDecision
from events.books.projections import BANK, CASH, CASH_BOX, CHIPS, FINES, FLOAT
from events.nights.nights import find_open_night
from events.refusal import Refusal
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.openings import left_for, next_floats, redated_nights, shifted_places
from service.usecases.books.posting import post_entry
from service.usecases.books.transactions import night_transactions
from service.usecases.callers import TREASURER
from service.usecases.context import Context, command
from service.usecases.decisions.changes import Changes
from service.usecases.decisions.kind import DecisionKind, Due, whole_night
from service.usecases.replies import Appended
from service.usecases.tables.cache import TableCache


@command(TREASURER)
def record_float(
    _context: Context, log: Write, night: str, cash: int | None = None, chips: int | None = None
) -> Appended:
    """Record what the cash box and the chip case held when the night began. It may be entered later."""
    find_open_night(log, night)
    stated = given_figures({CASH_BOX: ("cash", cash), CHIP_CASE: ("chips", chips)})
    if not stated:
        raise Refusal("nothing_counted", "Give the cash, the chips or both.")
    for holder in stated:
        if earlier := log.get(TillDecision, night, holder):
            raise Refusal(
                "float_twice",
                "The float is already entered, as entry {position}. Reverse it to give another.",
                position=earlier.position,
            )
    others = _held_by_other_nights(log, night)
    entry = BookEntry(
        kind="float",
        night=night,
        stated=stated,
        brought_forward={holder: others[holder] for holder in stated},
        postings=float_lines(stated, left_for(log, night, stated)),
    )
    return Appended(position=post_entry(log, entry))


def _held_by_other_nights(log: Read, night: str) -> dict[str, int]:
    """Read the cash box and the chip case from the books, less a night's own part. The audit checks these figures."""
    tonight = effects(line for transaction in night_transactions(log, night) for line in transaction.lines)
    held = {CASH_BOX: -balance_of(log, [CASH_BOX], CASH), CHIP_CASE: balance_of(log, [BANK, FINES], CHIPS)}
    return {holder: amount - tonight.get(holder, 0) for holder, amount in held.items()}


def nights_with_new_floats(changes: Changes) -> list[str]:
    """List the nights on which a float has just been entered or reversed."""
    entries = (event.data for event in changes.events(BOOK_ENTRY))
    return [entry["night"] for entry in entries if entry["night"] and "float" in (entry["kind"], entry.get("of"))]


def _affected(changes: Changes) -> list[str]:
    later = (found.night for shifted in shifted_places(changes) for found in next_floats(changes.log, *shifted))
    return sorted({*nights_with_new_floats(changes), *redated_nights(changes), *later, *_settled_together(changes)})


def _settled_together(changes: Changes) -> list[str]:
    """List every night with a float, once a person has settled one that the first release left stale.

    That release could leave any two floats wrong by opposite amounts. Settling only one would put today's cash box out.
    """
    if not any(event.data["kind"] == "float_restated" for event in changes.events(BOOK_ENTRY)):
        return []
    return [found.night for holder in CARRIED_OVER for found in changes.log.find(TillDecision, subject=holder)]


def _due(log: Read, _tables: TableCache, night: str) -> Iterator[Due]:
    entries = [
        entry
        for entry in BOOK_ENTRY.among(log.stream(books_stream(night)))
        if entry.data["kind"] == "float" or any(account == FLOAT for account, _, _ in entry.data["postings"])
    ]
    if not entries:
        return
    stated = {holder: found.stated for holder in CARRIED_OVER if (found := log.get(TillDecision, night, holder))}
    booked = (line for entry in entries for line in entry.data["postings"])
    if lines := lines_lacking(float_lines(stated, left_for(log, night, stated)), booked):
        change = BookEntry(kind="float_restated", night=night, postings=lines)
        sentence = say(
            "The float does not follow from the nights before it, so today’s cash box or chip case is wrong."
        )
        yield Due(entries[0].position, sentence, partial(post_entry, data=change))


FLOATS = DecisionKind("floats", _affected, whole_night, _due, is_private=True)
