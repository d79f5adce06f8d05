"""Reading the two sides of a reconciliation. Reversals, corrections and merges are followed here, on reading."""

import datetime
from collections.abc import Iterable, Iterator
from functools import cached_property

from events.bank.items import MATCHED, Group, Item, total
from events.bank.matching import CLOSE
from events.bank.naming import Names, numbers_in, payee_clues, words_in
from events.bank.projections import BankLine, BankMatch, BankStatement
from events.bank.reconciling import Reconciling, Sides
from events.books.dating import DatedEntry
from events.books.events import BookEntry
from events.books.projections import CASH, CASH_BOX, CURRENT_ACCOUNT, Posting, Reversal
from events.log.envelope import Event
from events.refusal import NotFound
from events.roster.players import current_id
from events.roster.projections import GUEST, MEMBER, Player
from events.texts import caseless
from events.wording import quoted
from service.storage.ledger import postings_at
from service.storage.read import Read
from service.storage.year_cash import entry_events
from service.usecases.books.dating import Period, book_date, entries_in
from service.usecases.books.posting import first_position


def standing_statements(log: Read) -> list[BankStatement]:
    return [statement for statement in log.find(BankStatement) if not statement.is_withdrawn]


def find_statement(log: Read, statement_id: str) -> BankStatement:
    statement = log.get(BankStatement, statement_id)
    if statement is None or statement.is_withdrawn:
        raise NotFound("unknown_statement", "This club has no bank statement {id}.", id=quoted(statement_id))
    return statement


def standing_lines(log: Read, statements: Iterable[BankStatement]) -> dict[int, BankLine]:
    """Find the lines that any of some statements has, by position."""
    ids, known = set(), set()
    for statement in statements:
        ids.add(statement.id)
        known.update(statement.known)
    return {line.position: line for line in log.find(BankLine) if line.statement in ids or line.position in known}


def roster_names(log: Read) -> Names:
    players = [player for status in (MEMBER, GUEST) for player in log.find(Player, status=status)]
    bearers = {digest: player.id for player in players for digest in (player.name, *player.former_names)}
    return Names((current_id(log, bearers[digest]), name) for digest, name in log.texts(bearers).items())


class Account:
    """The current account, as the bank has it and as the books have it."""

    def __init__(self, log: Read) -> None:
        self.log, self.statements = log, standing_statements(log)
        self.rows = standing_lines(log, self.statements)
        self.texts = log.texts(row.text for row in self.rows.values())
        self.events: dict[int, Event[BookEntry]] = {}  # of every entry that was read, reversed or not
        self.entries = {one.position: one for one in self._items(log.find(Posting, account=CURRENT_ACCOUNT, unit=CASH))}

    @cached_property
    def lines(self) -> dict[int, Item]:
        return {position: self._line(row) for position, row in self.rows.items()}

    @cached_property
    def matches(self) -> list[Group]:
        """List the matches that stand. One lapses when a line or an entry of it has gone, or an amount has changed."""
        standing = {first_position(self.events[position]): entry for position, entry in self.entries.items()}
        found, taken = [], set[int]()
        for match in reversed(self.log.find(BankMatch)):
            lines = [self.lines[position] for position in match.lines if position in self.lines]
            origins = [first_position(self.events[position]) for position in match.entries]
            entries = [standing[origin] for origin in origins if origin in standing]
            positions = {item.position for item in (*lines, *entries)}
            is_whole = len(positions) == len(match.lines) + len(match.entries)
            if is_whole and total(lines) == total(entries) and taken.isdisjoint(positions):
                found.append(Group(MATCHED, lines, entries, match=match.position))
                taken |= positions
        return found[::-1]

    @cached_property
    def match_of(self) -> dict[int, Group]:
        """Map the position of each matched line and entry to its match."""
        return {item.position: match for match in self.matches for item in (*match.lines, *match.entries)}

    @cached_property
    def reconciling(self) -> Reconciling | None:
        if not self.statements:
            return None
        lines, entries = list(self.lines.values()), list(self.entries.values())
        rows = list(self.rows.values())
        return Reconciling(Sides(self.statements, rows, lines, entries, self.matches, self._in_cash()))

    def text_of(self, line: int) -> str:
        return self.texts.get(self.rows[line].text, "")

    @cached_property
    def _names(self) -> Names:
        return roster_names(self.log)

    def _line(self, row: BankLine) -> Item:
        text = self.text_of(row.position)
        players, words = (
            self._names.named_in(text),
            frozenset(word.sound for word in words_in(text) if word.letters > 1),
        )
        return Item(row.position, row.date, row.amount, players, players | words | numbers_in(text), words)

    def _in_cash(self) -> list[Item]:
        """List the cash box's entries between nights that could be meant for an unmatched line."""
        unmatched = [line for position, line in self.lines.items() if position not in self.match_of]
        if not unmatched:
            return []
        days, amounts = [line.day for line in unmatched], {-line.amount for line in unmatched}
        first, last = min(days) - CLOSE.before, min(max(days) + CLOSE.after, datetime.date.max.toordinal())
        period = Period(datetime.date.fromordinal(max(first, 1)), datetime.date.fromordinal(last))
        postings = postings_at(self.log, [at for at in entries_in(self.log, period) if at not in self.entries])
        return list(self._items([line for line in postings if line.account == CASH_BOX and line.amount in amounts]))

    def _items(self, postings: list[Posting]) -> Iterator[Item]:
        log, entered = self.log, [line for line in postings if line.kind != "reversal"]
        self.events |= entry_events(log, (line.position for line in entered))
        log.get_many(DatedEntry, (line.position for line in entered))  # at once, since each is looked up below
        texts = log.texts(digest for line in entered for digest in self.events[line.position].texts.values())
        reversed_entries = log.get_many(Reversal, (line.position for line in entered))
        for line in entered:
            if line.position not in reversed_entries:
                event = self.events[line.position]
                payee, voucher = (texts.get(event.texts.get(field), "") for field in ("payee", "voucher"))
                yield self._entry(line, event.data, payee, voucher)

    def _entry(self, line: Posting, data: BookEntry, payee: str, voucher: str) -> Item:
        named = data.get("player") or data.get("payee")
        player = current_id(self.log, named) if named else None
        players = frozenset([player] if player else [])
        return Item(
            line.position,
            book_date(self.log, line),
            -line.amount,
            players,
            (players or frozenset(payee_clues(payee))) | numbers_in(voucher),
            frozenset(self._names.words[player] if player else ()),
            (data["kind"], data.get("category"), player),
            caseless(voucher) or None,
        )
