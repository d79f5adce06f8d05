"""The accounts between two dates: income and expenditure beside the year before, and what is held and owed."""

import calendar
import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from events.books.accounts import EQUITY, EXPENSE, INCOME, account_type
from events.books.projections import CASH_BOX, CURRENT_ACCOUNT
from events.refusal import Refusal
from events.texts import name_key
from events.wording import Translate, say
from events.years.events import Figures
from events.years.figures import CREDITORS, DEBTORS, HELD, OWED, funds_in, surplus_in
from service.storage.read import Read
from service.usecases.access.actors import actor_names
from service.usecases.books.categories import account_titles
from service.usecases.books.dating import Period, period_of, shifted
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.club.settings import club_settings, club_today, event_time
from service.usecases.context import Context, query
from service.usecases.proofs.checkpoints import checkpoint_covering
from service.usecases.years.dated_books import DatedBooks, year_before, years_on
from service.usecases.years.replies import (
    Accounts,
    AccountsLine,
    Column,
    MonthTotals,
    Section,
    ShownReopening,
    Wanted,
    YearSummary,
)
from service.usecases.years.signed import Year, find_year, signed_years

EARLIEST, LATEST, MOST_YEARS = datetime.date(1000, 1, 1), datetime.date(9000, 12, 31), 30
_GROUPS = {DEBTORS: say("Owed by players"), CREDITORS: say("Owed to players")}


class Chosen(NamedTuple):
    """The dates of some accounts. With a `year`, the books are read as they stood when that was closed."""

    period: Period
    year: Year | None

    @property
    def column(self) -> Column:
        first, last = self.period
        return Column(first=str(first), last=str(last), year=self.year.position if self.year else None)

    @property
    def is_whole_year(self) -> bool:
        return self.year is not None and self.year.period == self.period


@query(TREASURER, AUDITOR)
def show_accounts(context: Context, log: Read, wanted: Wanted) -> Accounts:
    return accounts_of(log, choose(context, log, wanted), context.club_name, context.translate)


def choose(context: Context, log: Read, wanted: Wanted) -> Chosen:
    """Take the dates that were asked for, or else those of the closed year, or else the year in progress."""
    year = None if wanted.year is None else find_year(log, wanted.year)
    if wanted.first or wanted.last:
        return Chosen(checked_period(wanted.first, wanted.last), year)
    return Chosen(year.period if year else year_around(log, club_today(context, log)), year)


def checked_period(first: datetime.date | None, last: datetime.date | None) -> Period:
    if first is None or last is None:
        raise Refusal("missing_field", "Give both the first and the last date.").adding(field="to" if first else "from")
    period = period_of(first, last)
    if first < EARLIEST or last > LATEST or last >= years_on(first, MOST_YEARS):
        raise Refusal(
            "period_too_long", "Accounts cover at most {most} years. Check the year of each date.", most=MOST_YEARS
        ).adding(field="to" if last > LATEST else "from")
    return period


def year_around(log: Read, date: datetime.date) -> Period:
    """Give the club's year that holds a date. It runs on from the last signed one, or else by the calendar."""
    signed = signed_years(log)
    start = shifted(signed[-1].period.last, 1) if signed else date.replace(month=1, day=1)
    years = date.year - start.year - (years_on(start, date.year - start.year) > date)
    return Period(years_on(start, years), shifted(years_on(start, years + 1), -1))


def accounts_of(
    log: Read, chosen: Chosen, club_name: str, translate: Translate = str, figures: Figures | None = None
) -> Accounts:
    """Lay out the figures that are given, or else those that were signed, or else those of the books.

    Where the year before is signed, its column has the signed figures, and later changes to it get a line of their own.
    """
    (period, year), books = chosen, DatedBooks.as_signed(log, chosen.year)
    signed = year if chosen.is_whole_year else None
    figures = figures or (signed.closing.data["figures"] if signed else books.figures(period))
    eve, earlier = shifted(period.first, -1), signed_years(log, books.size - 1)
    same_dates = next((one for one in earlier if one.period == year_before(period)), None)
    just_ended = next((one for one in earlier if one.period.last == eve), None)
    before = same_dates.closing.data["figures"]["totals"] if same_dates else figures["year_before"]
    opening = just_ended.closing.data["figures"]["closing"] if just_ended else figures["opening"]
    titles, totals, closing = figure_titles(books, translate), figures["totals"], figures["closing"]
    currency, digits = currency_of(log, year)
    twelve_months = Period(years_on(period.first, -1), eve)
    return Accounts(
        club=log.text(club_settings(log).title) or club_name,
        currency=currency,
        minor_digits=digits,
        period=chosen.column,
        year_before=Chosen(year_before(period), same_dates or year).column,
        day_before=Chosen(twelve_months, just_ended or year).column,
        signed=year_summary(log, signed, translate) if signed else None,
        income=_section(_by_title(INCOME, titles, totals, before)),
        expenditure=_section(_by_title(EXPENSE, titles, totals, before)),
        surplus=surplus_in(totals),
        surplus_before=surplus_in(before),
        holds=_section(_holdings(HELD, titles, closing, opening)),
        owes=_section(_holdings(OWED, titles, closing, opening)),
        funds_before=funds_in(opening),
        earlier_adjustments=funds_in(figures["opening"]) - funds_in(opening),
        put_in=[line for line in _by_title(EQUITY, titles, totals, before) if line["amount"]],
        funds=funds_in(closing),
        months=list(_months(period, figures["months"])),
    )


def figure_titles(books: DatedBooks, translate: Translate) -> dict[str, str]:
    groups = {group: title.render(translate=translate) for group, title in _GROUPS.items()}
    return account_titles(books.log, translate, books.categories()) | groups


def currency_of(log: Read, year: Year | None) -> tuple[str | None, int]:
    """Give the currency and its minor digits. A signed year keeps those with which it was closed."""
    if year:
        return year.closing.data["currency"], year.closing.data["minor_digits"]
    return club_settings(log).currency, club_settings(log).minor_digits


def year_summary(log: Read, year: Year, translate: Translate) -> YearSummary:
    (closing, undone), names, issued = year, actor_names(log, translate), checkpoint_covering(log, year.position)
    reopening = None
    if undone:
        reason = log.text(undone.texts.get("reason"))
        reopening = ShownReopening(time=event_time(log, undone), by=names[undone.actor], reason=reason)
    return YearSummary(
        position=year.position,
        first=closing.data["first"],
        last=closing.data["last"],
        surplus=surplus_in(closing.data["figures"]["totals"]),
        time=event_time(log, closing),
        by=names[closing.actor],
        checkpoint=issued.note if issued else None,
        reopening=reopening,
    )


def _by_title(
    kind: str, titles: Mapping[str, str], totals: Mapping[str, int], before: Mapping[str, int]
) -> list[AccountsLine]:
    """List the accounts of one type, the largest first. Those that share a title make one line."""
    accounts = defaultdict(list)
    for account in sorted({*totals, *before}):
        if account_type(account) == kind:
            accounts[titles[account]].append(account)
    lines = [_line(title, alike, totals, before) for title, alike in accounts.items()]
    return sorted(lines, key=lambda line: (-line["amount"], name_key(line["title"])))


def _holdings(
    accounts: Iterable[str], titles: Mapping[str, str], closing: Mapping[str, int], opening: Mapping[str, int]
) -> list[AccountsLine]:
    shown = {CASH_BOX, CURRENT_ACCOUNT, CREDITORS, *closing, *opening}
    return [_line(titles[account], [account], closing, opening) for account in accounts if account in shown]


def _line(title: str, accounts: list[str], now: Mapping[str, int], before: Mapping[str, int]) -> AccountsLine:
    amount, earlier = (sum(figures.get(account, 0) for account in accounts) for figures in (now, before))
    return AccountsLine(title=title, figure=",".join(accounts), amount=amount, before=earlier)


def _section(lines: list[AccountsLine]) -> Section:
    return Section(lines=lines, amount=sum(one["amount"] for one in lines), before=sum(one["before"] for one in lines))


def _months(period: Period, months: Mapping[str, list[int]]) -> Iterator[MonthTotals]:
    first = period.first
    while first <= period.last:
        last = min(first.replace(day=calendar.monthrange(first.year, first.month)[1]), period.last)
        income, expenditure = months.get(str(first)[:7], (0, 0))
        yield MonthTotals(first=str(first), last=str(last), income=income, expenditure=expenditure)
        first = shifted(last, 1)
