"""Proposing the entry for a line that the books lack."""

import re
from collections import defaultdict
from collections.abc import Iterable

from events.bank.items import Item
from events.bank.naming import wording_of
from events.bank.projections import BankLine
from events.books.accounts import EXPENSE, INCOME
from events.books.projections import Category
from service.formats.sheets.grid import words
from service.storage.bank import latest_matches
from service.usecases.bank.account import Account, part_of_account
from service.usecases.bank.replies import LineEntry
from service.usecases.books.club_entries import DEPOSIT, OPENING_FUNDS, WITHDRAWAL

MATCHES_RECALLED = 500
_CASH = re.compile(
    r"\b(?:cash|atm|counter|branch|post office|paid in at|especes|dab|gab|retrait|наличн\w*|банкомат\w*)\b|^deposit\b"
)


class Proposals:
    """Proposes an entry for each of some lines of an account. The lines must have their clues."""

    def __init__(self, account: Account, lines: Iterable[Item]) -> None:
        self._account, log = account, account.log
        self._categories = {category.id: category for category in log.find(Category)}
        self._titles = log.texts(category.name for category in self._categories.values())
        self._past = _matched_like(account, lines)
        # For each wording, the latest entry of each purpose that it was matched with.
        self._before: defaultdict[tuple[str, bool], dict[object, Item]] = defaultdict(dict)
        for match in self._past.matches:
            if len(match.lines) == len(match.entries) == 1 and match.entries[0].kind != OPENING_FUNDS:
                self._before[_wording(self._past, match.lines[0])][match.entries[0].purpose] = match.entries[0]

    def entry_for(self, line: Item) -> LineEntry:
        """Go by the entries of earlier lines with this wording, or else by a player's name, or else by its words."""
        wording, is_in = _wording(self._account, line), line.amount > 0
        if wording[0] and len(before := list(self._before.get(wording, {}).values())) == 1:
            return self._like(before[0])
        if line.players:
            entry = LineEntry(kind="payment" if is_in else "payout")
            return {**entry, "player": min(line.players)} if len(line.players) == 1 else entry
        text = words(self._account.text_of(line.position))
        if _CASH.search(text):
            return LineEntry(kind=DEPOSIT if is_in else WITHDRAWAL)
        entry = LineEntry(kind=INCOME if is_in else EXPENSE)
        titles = (self._titles.get(one.name, "") for one in self._categories.values() if one.kind == entry["kind"])
        named = [title for title in titles if title and f" {words(title)} " in f" {text} "]
        return {**entry, "category": max(named, key=len)} if named else entry

    def _like(self, earlier: Item) -> LineEntry:
        event = self._past.events[earlier.position]
        entry = LineEntry(kind=event.data["kind"])
        if "player" in event.data:
            entry["player"] = min(earlier.players)
        if "category" in event.data and (title := self._titles.get(self._categories[event.data["category"]].name)):
            entry["category"] = title
        if payee := self._account.log.text(event.texts.get("payee")):
            entry["payee"] = payee
        return entry


def _matched_like(account: Account, lines: Iterable[Item]) -> Account:
    """Read those of the latest matches whose line is worded like one of some lines."""
    log, wanted = account.log, {wording_of(account.text_of(line.position)) for line in lines} - {""}
    latest = latest_matches(log, MATCHES_RECALLED) if wanted else []
    rows = log.get_many(BankLine, (position for match in latest for position in match.lines)).values()
    texts = log.texts(row.text for row in rows)
    return part_of_account(log, [row.position for row in rows if wording_of(texts.get(row.text, "")) in wanted])


def _wording(account: Account, line: Item) -> tuple[str, bool]:
    """Give a line's wording, and whether it is money in."""
    return wording_of(account.text_of(line.position)), line.amount > 0
