"""Posting an entry under a date, which may make it part of that date's night."""

import datetime
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from events.books.counts import Count, effects
from events.books.entries import Cash
from events.books.events import COUNT_EXPLAINED, BookEntry, CountExplained, books_stream
from events.books.projections import CASH, CASH_BOX
from events.nights.nights import must_be_open
from events.nights.projections import Night
from events.refusal import Refusal
from events.wording import NOTHING, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.books.doubts import emptied_cash_box
from service.usecases.books.over_short import explained_counts
from service.usecases.books.posting import callers_player, post_entry
from service.usecases.club.settings import club_today
from service.usecases.context import Context, settle_decisions
from service.usecases.doubts import Doubt
from service.usecases.years.signed import in_signed_year

LONG_AGO = datetime.timedelta(days=550)


class Posted(NamedTuple):
    position: int
    doubts: list[Doubt]


def post_dated(
    context: Context,
    log: Write,
    entry: BookEntry,
    date: datetime.date | None,
    reason: str | None,
    texts: Mapping[str, str | None] = NOTHING,
) -> Posted:
    """Post an entry under its night or its stated date.

    Cash that goes in or out of the box on the date of a night in progress is part of that night, so that its count
    is right. It is part of a closed night only if it explains a difference that the count found.
    """
    doubts, cash = list(_unlikely_date(context, log, date)), effects(entry["postings"]).get(CASH_BOX, 0)
    explained = None
    if entry["night"]:
        _must_have_its_date(own := must_be_open(log, entry["night"]), date)
        doubts += in_signed_year(log, own.date) if any(unit == CASH for _, unit, _ in entry["postings"]) else ()
    elif date:
        doubts += in_signed_year(log, date.isoformat())
        night = _begun_night(log, date) if cash and entry["kind"] != "opening_funds" else None
        explained = night and _count_lacking(log, night, cash)
        is_its_own = night is not None and (night.is_open or explained is not None)
        if night and is_its_own:
            entry = {**entry, "night": night.id, "by_date": True}
        else:
            entry = {**entry, "date": date.isoformat()}
    position = post_entry(log, entry, reason, callers_player(context, log), texts)
    if explained and (night_id := entry["night"]):
        word = CountExplained(night=night_id, count=explained.position, entry=position, explains=True)
        log.append(books_stream(night_id), COUNT_EXPLAINED, word)
        doubts.append(_explains(explained))
    return Posted(position, [*doubts, *box_below_zero(context, log, max(-cash, 0))])


def box_below_zero(context: Context, log: Write, paid_out: int) -> list[Doubt]:
    """Doubt a payout that leaves the cash box below zero, once later floats and counts are brought up to date."""
    if any(emptied_cash_box(log, paid_out)):
        settle_decisions(context, log)
    return list(emptied_cash_box(log, paid_out))


def _must_have_its_date(night: Night, date: datetime.date | None) -> None:
    if date and date.isoformat() != night.date:
        raise Refusal("other_date", "An entry of this night has its date, {date}.", date=night.date).adding(
            field="date"
        )


def _begun_night(log: Read, date: datetime.date) -> Night | None:
    """Find the last night of a date that has anything in its books."""
    held = (night for night in log.find(Night, date=date.isoformat()) if night.cancelled_at is None)
    begun = [night for night in held if log.version(books_stream(night.id))]
    return max(begun, key=lambda night: night.opened_at, default=None)


def _count_lacking(log: Read, night: Night, cash: int) -> Count | None:
    """Find a night's last count of the box, if this cash would make up some of its difference and no more."""
    counts = [count.now for count in explained_counts(log, night.id) if CASH_BOX in count.now.counted]
    off = counts[-1].differences[CASH_BOX] if counts else 0
    return counts[-1] if 0 < cash * off <= off**2 else None


def _explains(count: Count) -> Doubt:
    sentence = say(
        "That night’s count of the cash box was out by {amount}. This entry is taken to have come before it.",
        amount=Cash(abs(count.differences[CASH_BOX])),
    )
    return Doubt("explains_count", sentence)


def _unlikely_date(context: Context, log: Read, date: datetime.date | None) -> Iterator[Doubt]:
    today = club_today(context, log)
    if date and date > today:
        yield Doubt("future_date", say("The date of this entry, {date}, is still to come.", date=date.isoformat()))
    elif date and date < today - LONG_AGO:
        yield Doubt("distant_date", say("The date of this entry, {date}, is long ago.", date=date.isoformat()))
