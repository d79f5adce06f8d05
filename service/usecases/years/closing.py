"""Closing a year, which signs its figures, and reopening one that was closed by mistake."""

import datetime
from collections.abc import Iterator

from events.books.projections import CURRENT_ACCOUNT
from events.refusal import Refusal
from events.texts import clean_note
from events.wording import say
from events.years.events import YEAR_CLOSED, YEAR_REOPENED, YEARS_STREAM, Figures, YearClosed, YearReopened
from service.storage.append import Write
from service.storage.read import Read
from service.storage.seasons import nights_between
from service.usecases.bank.reconciliation import reconciliation_on
from service.usecases.books.dating import Period, shifted
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.club.settings import club_settings, club_time, club_today
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.proofs.checkpoints import seal
from service.usecases.replies import Appended
from service.usecases.years.accounts import Chosen, accounts_of, checked_period, year_summary
from service.usecases.years.adjustments import adjustments_to
from service.usecases.years.dated_books import DatedBooks, Moment, years_on
from service.usecases.years.replies import SignedAccounts, YearSummary
from service.usecases.years.signed import all_years, find_year, signed_years

LONGEST_YEARS = 2  # a club that moves its year's end has one long year


@command(TREASURER)
def close_year(context: Context, log: Write, first: datetime.date, last: datetime.date) -> WarnedAppended:
    """Store a year's figures in the log, and sign a checkpoint that covers them."""
    period, settings = checked_period(first, last), club_settings(log)
    _must_be_closable(log, period, club_today(context, log))
    offset = club_time(log, datetime.datetime.combine(last, datetime.time(12), datetime.UTC)).utcoffset()
    moment = Moment(log.size, settings.time_zone, int(offset.total_seconds()) if offset else 0)
    figures = DatedBooks(log, moment).figures(period)
    warned = heed(context, _doubts(log, period, figures))
    data = YearClosed(
        first=first.isoformat(),
        last=last.isoformat(),
        currency=settings.currency,
        minor_digits=settings.minor_digits,
        time_zone=moment.time_zone,
        utc_offset=moment.utc_offset,
        figures=figures,
    )
    position = log.append(YEARS_STREAM, YEAR_CLOSED, data).position
    seal(context, log)
    return WarnedAppended(position=position, **warned)


@command(TREASURER)
def reopen_year(context: Context, log: Write, position: int, reason: str) -> Appended:
    """Withdraw a closing. Its figures stay readable beside the reason, and the audit points it out."""
    if find_year(log, position).reopening:
        raise Refusal("reopened_twice", "This year has been reopened already.")
    event = log.append(YEARS_STREAM, YEAR_REOPENED, YearReopened(year=position), {"reason": clean_note(reason)})
    seal(context, log)
    return Appended(position=event.position)


@query(TREASURER, AUDITOR)
def list_years(context: Context, log: Read, after: str | None = None, limit: int = PAGE_SIZE) -> Page[YearSummary]:
    """List every closing, the latest year first."""
    years = sorted(all_years(log), key=lambda year: (year.period.last, year.position), reverse=True)
    return slice_of([year_summary(log, year, context.translate) for year in years], after, limit)


@query(TREASURER, AUDITOR)
def show_year(context: Context, log: Read, position: int) -> SignedAccounts:
    """Show a year's accounts as they were signed, and the adjustments since."""
    year = find_year(log, position)
    accounts = accounts_of(log, Chosen(year.period, year), context.club_name, context.translate)
    adjustments = adjustments_to(log, year, context.translate)
    adjusted = accounts["surplus"] + sum(adjustment["surplus"] for adjustment in adjustments)
    return SignedAccounts(**accounts, adjustments=adjustments, adjusted_surplus=adjusted)


def _must_be_closable(log: Read, period: Period, today: datetime.date) -> None:
    if period.last >= today:
        raise Refusal(
            "year_not_over", "A year can be closed only after its last day, {date}.", date=str(period.last)
        ).adding(field="to")
    if period.last >= years_on(period.first, LONGEST_YEARS):
        raise Refusal("year_too_long", "These dates cover more than two years. Close one year at a time.").adding(
            field="from"
        )
    for first, last in (year.period for year in signed_years(log)):
        if first <= period.last and period.first <= last:
            raise Refusal(
                "years_overlap",
                "The year from {first} to {last} is signed already, and covers some of these dates.",
                first=str(first),
                last=str(last),
            ).adding(field="from")


def _doubts(log: Read, period: Period, figures: Figures) -> Iterator[Doubt]:
    first, last = map(str, period)
    if shifted(period.last, 1) != years_on(period.first, 1):
        yield Doubt("not_twelve_months", say("{first} to {last} is not twelve months.", first=first, last=last))
    ends = [year.period.last for year in signed_years(log) if year.period.last < period.first]
    if ends and shifted(ends[-1], 1) != period.first:
        sentence = say("The last signed year ended on {date}, so some days belong to no year.", date=str(ends[-1]))
        yield Doubt("gap_between_years", sentence)
    if still_open := [one.date for one in nights_between(log, first, last) if one.is_open]:
        yield Doubt("night_still_open", say("The night of {date} is still open.", date=min(still_open)))
    reconciliation = reconciliation_on(log, period.last)
    if (CURRENT_ACCOUNT in figures["closing"] or reconciliation["first"]) and not reconciliation["reconciled"]:
        yield Doubt("not_reconciled", say("The books have not been reconciled with the bank up to {date}.", date=last))
