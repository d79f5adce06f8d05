"""The club's money as an hledger journal with typed accounts, from which `hledger is` and `bs` give our accounts."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from typing import IO

from events.books.accounts import ASSET, EQUITY, EXPENSE, INCOME, LIABILITY, account_type
from events.books.projections import CASH, owner
from events.wording import Translate, say
from events.years.figures import CREDITORS, DEBTORS, CashLine
from service.formats import hledger
from service.storage.read import Read
from service.usecases.books.dating import Period
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, Progress, query
from service.usecases.files.export import Selection
from service.usecases.roster.names import PlayerNames
from service.usecases.years.accounts import currency_of, figure_titles
from service.usecases.years.dated_books import DatedBooks
from service.usecases.years.entry_lines import Summed, described
from service.usecases.years.replies import FigureLine
from service.usecases.years.signed import find_year

# The name of each type's top account, and hledger's letter for the type.
_ROOTS = {
    ASSET: ("assets", "A"),
    LIABILITY: ("liabilities", "L"),
    EQUITY: ("equity", "E"),
    INCOME: ("income", "R"),
    EXPENSE: ("expenses", "X"),
}


class _Accounts:
    """Names the accounts for hledger. A player has one among the assets for a debt, and another for a credit."""

    def __init__(self, log: Read, titles: Mapping[str, str]) -> None:
        self._titles, self._names = titles, PlayerNames(log)

    def figures(self, account: str, stored: int) -> dict[str, int]:
        """Give a stored balance as hledger has it, where what is held or spent is positive."""
        if player := owner(account):
            name = hledger.plain(f"{self._names[player]} {player}")
            return {
                f"{self._name(ASSET, DEBTORS)}:{name}": max(-stored, 0),
                f"{self._name(LIABILITY, CREDITORS)}:{name}": min(-stored, 0),
            }
        return {self._name(account_type(account), account): -stored}

    def _name(self, kind: str, account: str) -> str:
        return f"{_ROOTS[kind][0]}:{hledger.plain(self._titles[account])}"


@query(TREASURER, AUDITOR)
def write_typed_journal(context: Context, log: Read, out: IO[bytes], selection: Selection, progress: Progress) -> None:
    """Write every entry of cash, or with a `year` those up to its end as it was signed. Then assert every balance."""
    year = None if selection.year is None else find_year(log, selection.year)
    books, (currency, digits) = DatedBooks.as_signed(log, year), currency_of(log, year)
    period = Period(datetime.date.min, year.period.last if year else datetime.date.max)
    cash = hledger.Commodity(currency, digits) if currency else hledger.Commodity(CASH)
    out.writelines(text.encode() for text in _journal(books, period, cash, context.translate))
    progress(1, 1)


def _journal(books: DatedBooks, period: Period, cash: hledger.Commodity, translate: Translate) -> Iterator[str]:
    titles = figure_titles(books, translate)
    accounts, running, used = _Accounts(books.log, titles), Counter[str](), set[str]()
    entries = [list(lines) for _, lines in groupby(books.lines(period), attrgetter("position"))]
    heads = [Summed(line.date, line.position, line.kind, line.night, 0) for line, *_ in entries]
    yield cash.directive()
    yield from (f"account {root}  ; type: {letter}\n" for root, letter in _ROOTS.values())
    for head, lines in zip(described(books, heads, titles, translate), entries, strict=True):
        postings = [posting for line in lines for posting in _postings(accounts, running, line)]
        used.update(name for name, _ in postings)
        amounts = [(name, cash.amount(amount)) for name, amount in postings]
        yield hledger.transaction(
            head["date"], lines[0].position, _description(head), {"night": head["night"]}, amounts
        )
    if entries:
        balances = Counter(dict.fromkeys(used, 0))
        for account, stored in books.balances(period.last).items():
            balances.update({name: amount for name, amount in accounts.figures(account, stored).items() if amount})
        asserted = [(name, hledger.assertion(cash, balance)) for name, balance in sorted(balances.items())]
        description = say("Balances as Cardnight has them").render(translate=translate)
        yield hledger.transaction(heads[-1].date, books.size - 1, description, {}, asserted) + "\n"
        yield from map(hledger.account_directive, sorted(balances))


def _postings(accounts: _Accounts, running: Counter[str], line: CashLine) -> list[tuple[str, int]]:
    """Post a line. One that takes a player from debt into credit, or back, is split between their two accounts."""
    before = accounts.figures(line.account, running[line.account])
    running[line.account] += line.amount
    after = accounts.figures(line.account, running[line.account])
    return [(name, after[name] - before[name]) for name in after if after[name] != before[name]]


def _description(entry: FigureLine) -> str:
    return ", ".join(filter(None, (entry["title"], entry["name"], entry["voucher"])))
