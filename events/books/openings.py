"""What passes through the cash box and the chip case, in the order of the nights' dates.

A night's opening is the last float before it, plus all that moved since. Totals by year, month and day keep that sum
to a few rows, however long ago the float was.
"""

from collections.abc import Iterator
from typing import NamedTuple

from events.books.counts import CHIP_CASE, effects
from events.books.events import BookEntry
from events.books.projections import CASH_BOX, FLOAT, OVER_SHORT
from events.log.envelope import AnyEvent, Event
from events.log.event_type import Postings
from events.log.projection import Rows, projection
from events.nights.events import NightChanged
from events.nights.projections import Night

CARRIED_OVER = (CASH_BOX, CHIP_CASE)  # the holders that one night hands on to the next


@projection("proj_till_moves", indexes=[("is_night", "date", "position")])
class TillMove(NamedTuple):
    """What a whole night, or one entry between nights, added. Floats are left out."""

    position: int  # of the night's opening, or of the entry
    is_night: bool
    date: str  # an entry's is in UTC unless it was stated, since the club's zone can change
    cash: int = 0
    chips: int = 0


@projection("proj_till_periods", key_size=2)
class TillPeriod(NamedTuple):
    """The sum of the moves of a year, a month or a day."""

    within: str  # the period above it, which is empty for a year
    period: str
    cash: int = 0
    chips: int = 0


@projection("proj_till_decisions", key_size=2, indexes=[("subject", "date", "opened_at")])
class TillDecision(NamedTuple):
    """A night's float for one holder, or the fact that a count's difference was accepted on that night."""

    night: str
    subject: str  # the holder, or `over-short`
    date: str
    opened_at: int
    position: int
    stated: int


def periods_of(date: str) -> Iterator[tuple[str, str]]:
    """Yield the keys of a date's year, month and day."""
    return zip(("", date[:4], date[:7]), (date[:4], date[:7], date), strict=True)


def note_move(rows: Rows, event: AnyEvent, postings: Postings) -> None:
    added = effects(postings.lines)
    cash, chips = added.get(CASH_BOX, 0), added.get(CHIP_CASE, 0)
    if not (cash or chips) or any(account == FLOAT for account, _, _ in postings.lines):
        return
    if night := rows.get(Night, postings.night or ""):
        move = rows.get(TillMove, night.opened_at) or TillMove(night.opened_at, True, night.date)
    else:
        # A reversal takes its entry out of the day on which that was made.
        position = event.data.get("reverses", event.position)
        date = str(event.data.get("date") or event.happened or event.recorded)[:10]
        move = rows.get(TillMove, position) or TillMove(event.position, False, date)
    rows.put(move._replace(cash=move.cash + cash, chips=move.chips + chips))
    _add_to_periods(rows, move.date, cash, chips)


def note_decision(rows: Rows, event: Event[BookEntry]) -> None:
    data = event.data
    stated = {OVER_SHORT: 0} if data["kind"] == "over_short" else data.get("stated", {})
    if stated and (night := rows.get(Night, data["night"] or "")):
        for subject, amount in stated.items():
            rows.put(TillDecision(night.id, subject, night.date, night.opened_at, event.position, amount))
    elif data.get("of") == "float":
        for holder in CARRIED_OVER:
            if (row := rows.get(TillDecision, data["night"], holder)) and row.position == data["reverses"]:
                rows.delete(TillDecision, row.night, holder)


def follow_date(rows: Rows, event: Event[NightChanged]) -> None:
    night = rows.get(Night, event.stream)
    if night is None or "date" not in event.data:
        return
    if move := rows.get(TillMove, night.opened_at):
        _add_to_periods(rows, move.date, -move.cash, -move.chips)
        _add_to_periods(rows, night.date, move.cash, move.chips)
        rows.put(move._replace(date=night.date))
    for subject in (*CARRIED_OVER, OVER_SHORT):
        if decision := rows.get(TillDecision, night.id, subject):
            rows.put(decision._replace(date=night.date))


def _add_to_periods(rows: Rows, date: str, cash: int, chips: int) -> None:
    for key in periods_of(date):
        total = rows.get(TillPeriod, *key) or TillPeriod(*key)
        rows.put(total._replace(cash=total.cash + cash, chips=total.chips + chips))
