"""What the cash box and the chip case held when a night began, and how a command changes that for later nights."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial

from events.books.counts import CHIP_CASE, effects
from events.books.dating import DatedEntry
from events.books.events import BOOK_ENTRY, books_stream
from events.books.openings import CARRIED_OVER, TillDecision, TillMove, TillPeriod, periods_of
from events.books.projections import CASH_BOX
from events.log.projection import existing
from events.nights.events import NIGHT_CHANGED, NIGHT_CLOSED, NIGHT_OPENED
from events.nights.projections import Night
from events.tables.events import FINES_RESTATED
from service.storage.openings import Place, decision_before, decisions_after, moves_of_day
from service.storage.read import Read
from service.usecases.books.dating import date_of_entry
from service.usecases.books.posting import find_entry, first_position
from service.usecases.club.settings import event_time, time_of
from service.usecases.decisions.changes import Changes

_START_OF_DAY = -1  # in place of `opened_at`, for an entry between nights


def place_of(night: Night | TillDecision) -> Place:
    return Place(night.date, night.opened_at)


def opening_of(log: Read, night: str) -> dict[str, int]:
    """Return what the cash box and the chip case held when a night began: its float, or else what was left there."""
    floats = {holder: log.get(TillDecision, night, holder) for holder in CARRIED_OVER}
    stated = {holder: found.stated for holder, found in floats.items() if found}
    return left_for(log, night, floats.keys() - stated.keys()) | stated


def left_for(log: Read, night: str, holders: Iterable[str]) -> dict[str, int]:
    """Work out what the earlier nights, and the entries between them, left for a night."""
    moved_before = cache(partial(_moved_before, log))
    left = {}
    for holder in holders:
        left[holder] = moved_before(night)[holder]
        if last := decision_before(log, holder, place_of(existing(log, Night, night))):
            left[holder] += last.stated - moved_before(last.night)[holder]
    return left


def _moved_before(log: Read, night_id: str) -> Counter[str]:
    """Sum all that went in or out before a night, apart from floats.

    It takes the stored totals up to the end of the night's date, and subtracts this night and later ones of that date.
    The totals may date an entry of no night in UTC, so each one near that date is then put on its right side.
    """
    night = existing(log, Night, night_id)
    signed: list[tuple[int, TillPeriod | TillMove]] = [
        (1, total)
        for within, period in periods_of(night.date)
        for total in log.find(TillPeriod, within=within)
        if total.period < period or total.period == night.date
    ]
    signed += [(-1, move) for move in moves_of_day(log, night.date, True, night.opened_at)]
    for date in _days_around(night.date):
        for move in moves_of_day(log, date, False):
            signed.append((_precedes(log, move.position, night) - (date <= night.date), move))
    moved = Counter[str]()
    for sign, row in signed:
        moved.update({CASH_BOX: sign * row.cash, CHIP_CASE: sign * row.chips})
    return moved


def _days_around(date: str) -> list[str]:
    """List the days in UTC that can overlap a day in the club's zone."""
    day = datetime.date.fromisoformat(date).toordinal()
    days = range(max(day - 1, 1), min(day + 1, datetime.date.max.toordinal()) + 1)
    return [datetime.date.fromordinal(day).isoformat() for day in days]


def _precedes(log: Read, entry: int, night: Night) -> bool:
    """Tell whether an entry of no night comes before a night. On the same date it does until the night has begun."""
    if (date := _date_of(log, entry)) != night.date:
        return date < night.date
    entry = first_position(find_entry(log, entry))
    made = time_of(log, entry) or ""
    signs = [*log.stream(books_stream(night.id)), *NIGHT_CLOSED.among(log.stream(night.id))]
    begun = [(event_time(log, event), event.position) for event in signs]
    return not any(night.date <= time and (time, position) < (made, entry) for time, position in begun)


def _date_of(log: Read, entry: int) -> str:
    return date_of_entry(log, existing(log, DatedEntry, entry))


def shifted_places(changes: Changes) -> list[tuple[str, Place]]:
    """List the points in the order of nights at which a command changed the cash box or the chip case."""
    log, shifted = changes.log, set[tuple[str, Place]]()
    for event in changes.events(BOOK_ENTRY):
        entry = event.data
        if night := log.get(Night, entry["night"] or ""):
            place = place_of(night)
        else:
            place = Place(_date_of(log, event.position), _START_OF_DAY)
        holders = CARRIED_OVER if "float" in (entry["kind"], entry.get("of")) else effects(entry["postings"])
        shifted.update((holder, place) for holder in CARRIED_OVER if holder in holders)
    for fines in changes.events(FINES_RESTATED):
        shifted.add((CHIP_CASE, place_of(existing(log, Night, fines.data["night"]))))
    for night_id in redated_nights(changes):
        events, opened_at = log.stream(night_id), existing(log, Night, night_id).opened_at
        dates = [event.data["date"] for event in NIGHT_OPENED.among(events)]
        dates += [event.data["date"] for event in NIGHT_CHANGED.among(events) if "date" in event.data]
        shifted.update((holder, Place(date, opened_at)) for holder in CARRIED_OVER for date in dates[-2:])
    return sorted(shifted)


def redated_nights(changes: Changes) -> list[str]:
    return [event.stream for event in changes.events(NIGHT_CHANGED) if "date" in event.data]


def next_floats(log: Read, holder: str, place: Place) -> Iterator[TillDecision]:
    """Yield the floats after a place, up to the first that is sure to follow it."""
    for found in decisions_after(log, holder, place):
        yield found
        if is_surely_after(found, place):
            return


def is_surely_after(decision: TillDecision, place: Place) -> bool:
    """Tell whether a later decision's night follows a place. An entry between nights may follow one of its own date."""
    return place.opened_at != _START_OF_DAY or decision.date > place.date
