"""Describing lines and entries for a reply."""

from collections.abc import Iterable

from events.bank.items import Item, in_order
from events.books.entries import entry_title
from events.books.projections import Category
from events.wording import Translate
from service.usecases.bank.account import Account
from service.usecases.bank.replies import ShownEntry, ShownLine
from service.usecases.roster.names import PlayerNames


class Shown:
    def __init__(self, account: Account, translate: Translate) -> None:
        self._account, self._translate, self._names = account, translate, PlayerNames(account.log)
        self._on_paper = {statement.id for statement in account.statements if statement.is_paper}

    def lines(self, lines: Iterable[Item]) -> list[ShownLine]:
        return list(map(self.line, in_order(lines)))

    def entries(self, entries: Iterable[Item]) -> list[ShownEntry]:
        return list(map(self.entry, in_order(entries)))

    def line(self, line: Item) -> ShownLine:
        statement = self._account.rows[line.position].statement
        return ShownLine(
            position=line.position,
            date=line.date,
            amount=line.amount,
            text=self._account.text_of(line.position),
            statement=statement,
            paper=statement in self._on_paper,
        )

    def entry(self, entry: Item) -> ShownEntry:
        log, event = self._account.log, self._account.events[entry.position]
        category = log.get(Category, event.data.get("category", ""))
        player = min(entry.players) if "player" in event.data else None
        return ShownEntry(
            position=entry.position,
            date=entry.date,
            amount=entry.amount,
            kind=event.data["kind"],
            title=entry_title(event.data["kind"]).render(translate=self._translate),
            player=player,
            name=self._names[player] if player else log.text(event.texts.get("payee")),
            category=log.text(category.name) if category else None,
            voucher=log.text(event.texts.get("voucher")),
        )
