"""The accounts and the cash book as CSV and xlsx."""

import datetime
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from events.books.accounts import FUNDS, natural
from events.wording import Sentence, say
from service.formats.sheets.writing import Value
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.files.sheet_exports import FORMATS, TOTAL, Report, Source, sheet_export
from service.usecases.years.accounts import Chosen, accounts_of, choose, currency_of, figure_titles
from service.usecases.years.dated_books import DatedBooks
from service.usecases.years.entry_lines import by_entry, described
from service.usecases.years.replies import Accounts, Section, Wanted


def _chosen(source: Source) -> Chosen:
    selection = source.selection
    return choose(source.context, source.log, Wanted(selection.first, selection.last, selection.year))


def _accounts(source: Source) -> Report:
    accounts = accounts_of(source.log, _chosen(source), source.context.club_name, source.context.translate)
    header = [say("Part"), say("Category"), say("Amount"), say("Year before")]
    return Report(say("Accounts"), header, _account_rows(source, accounts))


def _account_rows(source: Source, accounts: Accounts) -> Iterator[list[Value]]:
    def row(part: Sentence, title: str | None, amount: int, before: int | None = None) -> list[Value]:
        cash = (None if one is None else Decimal(one).scaleb(-accounts["minor_digits"]) for one in (amount, before))
        return [source.words(part), title, *cash]

    def section(part: Sentence, found: Section) -> list[list[Value]]:
        lines = [row(part, line["title"], line["amount"], line["before"]) for line in found["lines"]]
        return [*lines, row(part, source.words(TOTAL), found["amount"], found["before"])]

    day, period, before = datetime.date.fromisoformat, accounts["period"], accounts["year_before"]
    yield [source.words(say("First day")), None, day(period["first"]), day(before["first"])]
    yield [source.words(say("Last day")), None, day(period["last"]), day(before["last"])]
    yield from section(say("Income"), accounts["income"])
    yield from section(say("Expenditure"), accounts["expenditure"])
    yield row(say("Surplus or deficit"), None, accounts["surplus"], accounts["surplus_before"])
    yield [source.words(say("At the end of")), None, day(period["last"]), day(accounts["day_before"]["last"])]
    yield from section(say("The club holds"), accounts["holds"])
    yield from section(say("The club owes"), accounts["owes"])
    yield row(say("The club’s funds"), None, accounts["funds"], accounts["funds_before"])
    if accounts["earlier_adjustments"]:
        yield row(say("Adjustments to earlier years"), None, accounts["earlier_adjustments"])
    yield from (row(say("The club’s funds"), line["title"], line["amount"]) for line in accounts["put_in"])
    for month in accounts["months"]:
        yield row(say("Income by month"), month["first"][:7], month["income"])
    for month in accounts["months"]:
        yield row(say("Expenditure by month"), month["first"][:7], month["expenditure"])


def _cash_book(source: Source) -> Report:
    header = [say("Date"), say("Position"), say("Entry"), say("Category"), say("Name"), say("Voucher"), say("Cash box")]
    header += [say("Current account"), say("Balance of the cash box"), say("Balance of the current account")]
    return Report(say("Cash book"), [*header, say("Reason")], _cash_book_rows(source, _chosen(source)))


def _cash_book_rows(source: Source, chosen: Chosen) -> Iterator[list[Value]]:
    """Yield every entry that went through the cash box or the current account, between the balances of both."""
    books, translate = DatedBooks.as_signed(source.log, chosen.year), source.context.translate
    lines, (_, digits) = books.lines(chosen.period), currency_of(source.log, chosen.year)
    moved = Counter[tuple[int | None, str]]()
    for line in lines:
        moved[line.position, line.account] += natural(line.account, line.amount)
    closing = books.balances(chosen.period.last)
    totals = [sum(amount for (_, account), amount in moved.items() if account == one) for one in FUNDS]
    balances = [natural(account, closing[account]) - total for account, total in zip(FUNDS, totals, strict=True)]

    def cash(*amounts: int | None) -> list[Value]:
        return [None if amount is None else Decimal(amount).scaleb(-digits) for amount in amounts]

    def summary(date: datetime.date, title: Sentence, *amounts: int | None) -> list[Value]:
        return [date, None, source.words(title), None, None, None, *cash(*amounts, *balances), None]

    yield summary(chosen.period.first, say("Brought forward"), None, None)
    entries = by_entry(lines, lambda account, _: account in FUNDS)
    for entry in described(books, entries, figure_titles(books, translate), translate):
        amounts = [moved.get((entry["position"], account)) for account in FUNDS]
        balances = [balance + (amount or 0) for balance, amount in zip(balances, amounts, strict=True)]
        words = entry["title"], entry["category"], entry["name"], entry["voucher"]
        date = datetime.date.fromisoformat(entry["date"])
        yield [date, entry["position"], *words, *cash(*amounts, *balances), entry["reason"]]
    yield summary(chosen.period.last, TOTAL, *totals)


YEAR_SHEETS = {
    f"{kind}-{suffix}": sheet_export(make, (TREASURER, AUDITOR), ("first", "last", "year"), suffix)
    for kind, make in (("accounts", _accounts), ("cash-book", _cash_book))
    for suffix in FORMATS
}
