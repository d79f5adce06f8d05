"""What has changed in a year's books since it was closed."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from events.books.accounts import ASSET, LIABILITY, account_type, natural
from events.books.entries import entry_title
from events.books.projections import owner
from events.wording import Translate, say
from events.years.figures import CashLine, surplus_in
from service.storage.ledger import entry_events, postings_at
from service.storage.read import Read
from service.usecases.books.dating import Period, book_date, shifted
from service.usecases.roster.names import PlayerNames
from service.usecases.years.accounts import figure_titles
from service.usecases.years.dated_books import DatedBooks
from service.usecases.years.replies import Adjustment, Change
from service.usecases.years.signed import Year


class _Moved(NamedTuple):
    """Lines that were entered or given a new date after a year was closed."""

    former_date: str | None  # None if they are new
    position: int | None  # None for a whole night
    lines: Sequence[CashLine]


def adjustments_to(log: Read, year: Year, translate: Translate = str) -> list[Adjustment]:
    """List the later entries and changes of date that alter a year's totals, or its balances at the end."""
    today, names, found = DatedBooks(log), PlayerNames(log), []
    titles = figure_titles(today, translate)
    for moved in (*_entered_later(today, year), *_redated(log, year)):
        if changes := _changes(moved, year.period):
            former_date, position, (*_, line) = moved
            kind = line.kind if all(one.kind == line.kind for one in moved.lines) else "correction"
            title = entry_title(kind) if position is not None else say("A night’s date was changed")
            found.append(
                Adjustment(
                    date=line.date,
                    former_date=former_date,
                    position=position,
                    night=line.night,
                    title=title.render(translate=translate),
                    surplus=surplus_in(changes),
                    changes=[Change(title=_title(one, titles, names), amount=by) for one, by in changes.items()],
                )
            )
    return found


def _entered_later(today: DatedBooks, year: Year) -> Iterator[_Moved]:
    """Yield the entries made since the closing. A reversal is grouped with its replacement, so that they net out."""
    lines = today.lines(Period(datetime.date.min, year.period.last), year.position)
    commands = {at: event.command for at, event in entry_events(today.log, {line.position for line in lines}).items()}
    mending = {commands[line.position] for line in lines if line.kind == "reversal"}
    groups = defaultdict(list)
    for line in sorted(lines, key=attrgetter("position")):
        command = commands.get(line.position)
        groups[command if command in mending else line.position].append(line)
    return (_Moved(None, group[-1].position, group) for group in groups.values())


def _redated(log: Read, year: Year) -> Iterator[_Moved]:
    """Find what has another date than it had: a night that was moved, or an entry whose day went with the time zone."""
    signed, (first, last) = DatedBooks.as_signed(log, year), year.period
    near_the_ends = {shifted(end, days) for end in (first, last) for days in range(-2, 3)}
    groups = defaultdict(list)
    for day in sorted({*map(datetime.date.fromisoformat, signed.former_dates.values()), *near_the_ends}):
        for line in signed.lines(Period(day, day)):
            groups[line.night or line.position].append(line)
    posted = {line.position: line for line in postings_at(log, [lines[0].position for lines in groups.values()])}
    for lines in groups.values():
        line = lines[0]
        date = book_date(log, posted[line.position])
        yield _Moved(line.date, None if line.night else line.position, [one._replace(date=date) for one in lines])


def _changes(moved: _Moved, period: Period) -> dict[str, int]:
    """Give what a move adds to each figure. A balance counts all up to the last date, and a total only the period."""
    so_far, changes = Period(datetime.date.min, period.last), Counter[str]()
    for line in moved.lines:
        counted = so_far if account_type(line.account) in (ASSET, LIABILITY) else period
        times = counted.holds(line.date) - counted.holds(moved.former_date or "")
        changes[line.account] += times * natural(line.account, line.amount)
    return {account: amount for account, amount in changes.items() if amount}


def _title(account: str, titles: Mapping[str, str], names: PlayerNames) -> str:
    player = owner(account)
    return names[player] if player else titles[account]
