"""Opening a figure of the accounts down to its entries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from events.books.accounts import ASSET, EXPENSE, INCOME, LIABILITY, account_type, natural
from events.books.entries import entry_title
from events.books.projections import Reversal, owner
from events.nights.nights import find_night
from events.refusal import Refusal
from events.roster.projections import Player
from events.texts import name_key
from events.wording import Translate, quoted, say
from events.years.figures import CREDITORS, DEBTORS, CashLine
from service.storage.ledger import entry_events
from service.storage.read import Read
from service.usecases.books.club_entries import CLUB_KINDS
from service.usecases.callers import AUDITOR, TREASURER
from service.usecases.context import Context, query
from service.usecases.paging import PAGE_SIZE, slice_of
from service.usecases.roster.names import PlayerNames
from service.usecases.years.accounts import choose, currency_of, figure_titles
from service.usecases.years.dated_books import DatedBooks
from service.usecases.years.replies import FigureLine, Holder, OpenedFigure, Wanted

_TOTALS = {
    "income": (say("Income"), (INCOME,)),
    "expenditure": (say("Expenditure"), (EXPENSE,)),
    "surplus": (say("Surplus or deficit"), (INCOME, EXPENSE)),
}


class Summed(NamedTuple):
    """What one entry adds to a figure. If it has no position, it is the sum of a night's entries."""

    date: str
    position: int | None
    kind: str
    night: str | None
    amount: int


class _Figure(NamedTuple):
    title: str
    share: Callable[[str, int], int]  # what an account's stored amount adds to it
    is_balance: bool


@query(TREASURER, AUDITOR)
def open_figure(
    context: Context,
    log: Read,
    figure: str,
    wanted: Wanted,
    night: str | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> OpenedFigure:
    """List what makes up a figure. A night's door and till are one line, which `night` opens in turn."""
    chosen = choose(context, log, wanted)
    books = DatedBooks.as_signed(log, chosen.year)
    titles, (currency, digits) = figure_titles(books, context.translate), currency_of(log, chosen.year)
    heading = OpenedFigure(
        title="",
        period=chosen.column,
        currency=currency,
        minor_digits=digits,
        brought_forward=None,
        amount=0,
        holders=[],
        items=[],
        next=None,
    )
    if figure in (DEBTORS, CREDITORS):
        holders = _holders(log, books.balances(chosen.period.last), 1 if figure == CREDITORS else -1)
        return {**heading, "title": titles[figure], "holders": holders, "amount": sum(one["amount"] for one in holders)}
    title, share, is_balance = _figure(log, figure, titles, context.translate)
    night = night and find_night(log, night).id
    entries = by_entry((line for line in books.lines(chosen.period) if not night or line.night == night), share)
    amount = sum(entry.amount for entry in entries)
    if is_balance and not night:
        closing = sum(share(*balance) for balance in books.balances(chosen.period.last).items())
        heading["brought_forward"], amount = closing - amount, closing
    page = slice_of(entries if night or owner(figure) else _by_night(entries), after, limit)
    items = list(described(books, page["items"], titles, context.translate))
    return {**heading, "title": title, "amount": amount, "items": items, "next": page["next"]}


def by_entry(lines: Iterable[CashLine], share: Callable[[str, int], int]) -> list[Summed]:
    """Sum what each entry adds to a figure. `share` gives that for one account and its stored amount."""
    entries: dict[int, Summed] = {}
    for date, position, account, stored, kind, night in lines:
        if amount := share(account, stored):
            so_far = entries[position].amount if position in entries else 0
            entries[position] = Summed(date, position, kind, night, so_far + amount)
    return list(entries.values())


def described(
    books: DatedBooks, entries: Sequence[Summed], titles: Mapping[str, str], translate: Translate
) -> Iterator[FigureLine]:
    """Add to each entry its title, names and texts."""
    log, names = books.log, PlayerNames(books.log)
    events = entry_events(log, (entry.position for entry in entries if entry.position is not None))
    texts = log.texts(digest for event in events.values() for digest in event.texts.values())
    reversals = log.get_many(Reversal, events)
    for date, position, kind, night, amount in entries:
        event = None if position is None else events.get(position)
        typed = {field: texts.get(digest) for field, digest in event.texts.items()} if event else {}
        player, category = (event.data.get("player"), event.data.get("category")) if event else (None, None)
        title = say("The night’s entries together") if position is None else entry_title(kind)
        yield FigureLine(
            date=date,
            position=position,
            night=night,
            title=title.render(translate=translate),
            name=typed.get("payee") or (names[player] if player else None),
            category=titles[f"{kind}:{category}"] if category else None,
            voucher=typed.get("voucher"),
            reason=typed.get("reason"),
            is_reversed=position in reversals and reversals[position].reversed_at < books.size,
            amount=amount,
        )


def _figure(log: Read, figure: str, titles: Mapping[str, str], translate: Translate) -> _Figure:
    if figure in _TOTALS:
        title, types = _TOTALS[figure]
        sign = -1 if types == (EXPENSE,) else 1
        return _Figure(
            title.render(translate=translate),
            lambda account, stored: sign * stored if account_type(account) in types else 0,
            is_balance=False,
        )
    first, *_ = accounts = figure.split(",")
    for account in accounts:
        if account in (DEBTORS, CREDITORS) or not (account in titles or log.get(Player, owner(account) or "")):
            raise Refusal("unknown_account", "The accounts have no figure {name}.", name=quoted(account)).adding(
                field="figure"
            )
    wanted = set(accounts)
    return _Figure(
        titles.get(first) or PlayerNames(log)[owner(first) or ""],
        lambda account, stored: natural(account, stored) if account in wanted else 0,
        is_balance=account_type(first) in (ASSET, LIABILITY),
    )


def _by_night(entries: Iterable[Summed]) -> list[Summed]:
    """Sum each night's entries into one line, apart from bills and banking, which an examiner looks for singly."""
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.night if entry.night and entry.kind not in CLUB_KINDS else entry.position].append(entry)
    return [
        first._replace(position=None, amount=first.amount + sum(one.amount for one in more)) if more else first
        for first, *more in groups.values()
    ]


def _holders(log: Read, balances: Mapping[str, int], sign: int) -> list[Holder]:
    names = PlayerNames(log)
    holders = [
        Holder(name=names[player], figure=account, amount=sign * balance)
        for account, balance in balances.items()
        if (player := owner(account)) and sign * balance > 0
    ]
    return sorted(holders, key=lambda holder: name_key(holder["name"]))
