"""Gathering what the rules of reconciling compare: both sides of the account, and the names in them."""

import datetime
from collections.abc import Iterable, Sequence

from events.bank.items import Group, Item
from events.bank.matching import CLOSE, DOUBLED_DAYS, FAR, Window
from events.bank.naming import Names, numbers_in, payee_clues, words_in
from events.bank.projections import BankLine
from events.bank.reconciling import Reconciling, Sides
from events.books.projections import CASH_BOX, CURRENT_ACCOUNT
from events.roster.players import current_id
from events.roster.projections import GUEST, MEMBER, Player
from service.storage.ledger import postings_at
from service.storage.read import Read
from service.usecases.bank.account import Account, entries_during, part_of_account
from service.usecases.bank.lines import only_in
from service.usecases.books.dating import Period, entries_in, shifted


def compare(account: Account) -> Reconciling | None:
    """Compare the books with the statements, or give None if there are none. `open_account` gives the account."""
    if not account.statements:
        return None
    names = roster_names(account.log)
    lines = [line_with_clues(account, names, line) for line in account.unmatched(account.lines.values())]
    entries, in_cash = (
        [_entry_with_clues(account, names, entry) for entry in side]
        for side in (account.unmatched(account.entries.values()), _in_cash(account, lines))
    )
    rows = list(only_in(account.statements, account.log.find(BankLine)).values())
    return Reconciling(Sides(account.statements, rows, _matches_near(account, entries), lines, entries, in_cash))


def roster_names(log: Read) -> Names:
    players = [player for status in (MEMBER, GUEST) for player in log.find(Player, status=status)]
    bearers = {digest: player.id for player in players for digest in (player.name, *player.former_names)}
    return Names((current_id(log, bearers[digest]), name) for digest, name in log.texts(bearers).items())


def line_with_clues(account: Account, names: Names, line: Item) -> Item:
    text = account.text_of(line.position)
    players, words = names.named_in(text), frozenset(word.sound for word in words_in(text) if word.letters > 1)
    return line._replace(players=players, clues=players | words | numbers_in(text), words=words)


def _entry_with_clues(account: Account, names: Names, entry: Item) -> Item:
    payee = account.log.text(account.events[entry.position].texts.get("payee")) or ""
    clues = (entry.players or frozenset(payee_clues(payee))) | numbers_in(entry.voucher or "")
    return entry._replace(clues=clues, words=frozenset(word for one in entry.players for word in names.words[one]))


def _matches_near(account: Account, entries: Sequence[Item]) -> list[Group]:
    """List the account's matches, and those of any entry that one of some entries could repeat."""
    first = datetime.date.fromisoformat(min(statement.first for statement in account.statements))
    last = max(statement.last for statement in account.statements)
    # An older entry is part of the opening balance, and the bank may not have seen a later one yet.
    doubtful = (entry for entry in entries if str(shifted(first, -FAR.before)) <= entry.date <= last)
    near = entries_during(account.log, _periods_around(doubtful, Window(DOUBLED_DAYS, DOUBLED_DAYS)))
    others = part_of_account(account.log, near - account.entries.keys())
    account.events |= others.events  # so that a repeated entry can be shown
    return list({match.match: match for match in (*account.matches, *others.matches)}.values())


def _in_cash(account: Account, lines: Sequence[Item]) -> list[Item]:
    """List the cash box's entries between nights that could have been meant for one of some lines."""
    log, amounts = account.log, {-line.amount for line in lines}
    postings = postings_at(log, [at for period in _periods_around(lines, CLOSE) for at in entries_in(log, period)])
    banked = {line.position for line in postings if line.account == CURRENT_ACCOUNT}
    in_box = (line for line in postings if line.account == CASH_BOX and line.position not in banked)
    return list(account.read_entries(line for line in in_box if line.amount in amounts))


def _periods_around(items: Iterable[Item], window: Window) -> list[Period]:
    """Cover a window around each item's date with as few periods as possible."""
    periods: list[Period] = []
    for date in map(datetime.date.fromisoformat, sorted({item.date for item in items})):
        first = shifted(date, -window.before)
        if periods and first <= periods[-1].last:
            first = periods.pop().first
        periods.append(Period(first, shifted(date, window.after)))
    return periods
