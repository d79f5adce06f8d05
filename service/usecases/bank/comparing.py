"""Gathering what the rules of reconciling compare: both sides of the account, and the names in them."""

import datetime
from collections.abc import Sequence

from events.bank.items import Item
from events.bank.matching import CLOSE
from events.bank.naming import Names, numbers_in, payee_clues, words_in
from events.bank.reconciling import Reconciling, Sides
from events.books.projections import CASH_BOX
from events.roster.players import current_id
from events.roster.projections import GUEST, MEMBER, Player
from service.storage.ledger import postings_at
from service.storage.read import Read
from service.usecases.bank.account import Account
from service.usecases.books.dating import Period, entries_in, shifted


def compare(account: Account) -> Reconciling | None:
    """Compare the whole account with its statements, or give None if there are none."""
    if not account.statements:
        return None
    names = roster_names(account.log)
    lines = [line_with_clues(account, names, line) for line in account.unmatched(account.lines.values())]
    entries, in_cash = (
        [_entry_with_clues(account, names, entry) for entry in side]
        for side in (account.unmatched(account.entries.values()), _in_cash(account, lines))
    )
    return Reconciling(Sides(account.statements, list(account.rows.values()), account.matches, lines, entries, in_cash))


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


def _in_cash(account: Account, lines: Sequence[Item]) -> list[Item]:
    """List the cash box's entries between nights that could have been meant for one of some lines."""
    if not lines:
        return []
    dates, amounts = [datetime.date.fromisoformat(line.date) for line in lines], {-line.amount for line in lines}
    period = Period(shifted(min(dates), -CLOSE.before), shifted(max(dates), CLOSE.after))
    postings = postings_at(account.log, [at for at in entries_in(account.log, period) if at not in account.entries])
    return list(account.read_entries(line for line in postings if line.account == CASH_BOX and line.amount in amounts))
