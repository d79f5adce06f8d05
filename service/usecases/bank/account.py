"""The current account's lines, entries and matches. Reversals, corrections and merges are followed on reading."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from events.bank.items import MATCHED, Group, Item, total
from events.bank.projections import BankLine, BankLink, BankMatch, BankStatement, Unsettled
from events.books.dating import DatedEntry
from events.books.events import BookEntry
from events.books.projections import CURRENT_ACCOUNT, Posting, Reversal
from events.log.envelope import Event
from events.roster.players import current_id
from events.roster.projections import Player
from events.texts import caseless
from service.storage.bank import banked_at_nights, lines_between
from service.storage.ledger import entry_events, postings_at
from service.storage.read import LAST_POSITION, Read
from service.usecases.bank.lines import only_in, standing_statements
from service.usecases.books.dating import Period, book_date, entries_in, shifted
from service.usecases.books.posting import first_position


class Account:
    """Part of the current account, as the bank has it and as the books have it."""

    def __init__(
        self, log: Read, rows: Iterable[BankLine], postings: Iterable[Posting], matches: Iterable[BankMatch]
    ) -> None:
        self.log, self.statements = log, standing_statements(log)
        self.rows = only_in(self.statements, rows)
        self.lines = {row.position: Item(row.position, row.date, row.amount) for row in self.rows.values()}
        self.events: dict[int, Event[BookEntry]] = {}  # of every entry that was read, reversed or not
        self.entries = {entry.position: entry for entry in self.read_entries(postings)}
        self.matches = self._standing(matches)
        self.match_of = {item.position: match for match in self.matches for item in (*match.lines, *match.entries)}

    def text_of(self, line: int) -> str:
        return self._texts.get(self.rows[line].text, "")

    def unmatched(self, items: Iterable[Item]) -> list[Item]:
        return [item for item in items if item.position not in self.match_of]

    def read_entries(self, postings: Iterable[Posting]) -> Iterator[Item]:
        """Yield the entry of each posting, but for reversals and what they reversed."""
        log, entered = self.log, {line.position: line for line in postings if line.kind != "reversal"}
        self.events |= (events := entry_events(log, entered))
        named = {position: event.data.get("player") or event.data.get("payee") for position, event in events.items()}
        # These are fetched in batches, since each is looked up below.
        log.get_many(DatedEntry, entered)
        log.get_many(Player, set(filter(None, named.values())))
        texts = log.texts(digest for event in events.values() for digest in event.texts.values())
        for position in sorted(entered.keys() - log.get_many(Reversal, entered).keys()):
            event, player = events[position], (known := named[position]) and current_id(log, known)
            yield Item(
                position,
                book_date(log, entered[position]),
                -entered[position].amount,
                players=frozenset([player] if player else []),
                purpose=(event.data["kind"], event.data.get("category"), player),
                voucher=caseless(texts.get(event.texts.get("voucher"), "")) or None,
            )

    @cached_property
    def _texts(self) -> dict[str | None, str]:
        return self.log.texts(row.text for row in self.rows.values())

    def _standing(self, matches: Iterable[BankMatch]) -> list[Group]:
        """List the matches that still hold, oldest first.

        A match lapses when one of its lines or entries has gone, has another amount, or is in a later match.
        """
        corrected = {first_position(self.events[position]): entry for position, entry in self.entries.items()}
        found, taken = [], set[int]()
        for match in sorted(matches, reverse=True):
            lines = [self.lines[position] for position in match.lines if position in self.lines]
            origins = [first_position(self.events[position]) for position in match.entries]
            entries = [corrected[origin] for origin in origins if origin in corrected]
            positions = {item.position for item in (*lines, *entries)}
            is_whole = len(positions) == len(match.lines) + len(match.entries)
            if is_whole and total(lines) == total(entries) and taken.isdisjoint(positions):
                found.append(Group(MATCHED, lines, entries, match=match.position))
                taken |= positions
        return found[::-1]


def open_account(log: Read, date: datetime.date = datetime.date.max) -> Account:
    """Read every unmatched line and entry, and every match that has a line or an entry after a date."""
    withdrawn = [statement.id for statement in log.find(BankStatement, is_withdrawn=True)]
    positions = {row.position for row in log.find(Unsettled)}
    positions |= {line.position for line in log.find_among(BankLine, "statement", withdrawn)}
    if date < datetime.date.max:
        later = Period(shifted(date, 1), datetime.date.max)
        positions |= {line.position for line in lines_between(log, str(later.first), str(later.last))}
        positions |= entries_during(log, [later])
    return part_of_account(log, positions)


def entries_during(log: Read, periods: Sequence[Period]) -> set[int]:
    """Find the positions of the current account's entries in some periods, among those of other entries of no night."""
    if not periods:
        return set()
    at_nights = banked_at_nights(log, str(min(periods).first), str(max(periods).last))
    dates = {date for date in set(at_nights.values()) if any(period.holds(date) for period in periods)}
    between_nights = {position for period in periods for position in entries_in(log, period)}
    return between_nights | {position for position, date in at_nights.items() if date in dates}


def part_of_account(log: Read, positions: Collection[int]) -> Account:
    """Read the lines, entries or matches at some positions, with all that they are or were matched with."""
    reached = {position for position in positions if position <= LAST_POSITION}  # an address can hold any number
    latest = set(reached)
    while latest := {link.other for link in log.find_among(BankLink, "position", latest)} - reached:
        reached |= latest
    rows, matches = log.get_many(BankLine, sorted(reached)), log.get_many(BankMatch, reached)
    postings = postings_at(log, list(reached - rows.keys() - matches.keys()))
    return Account(log, rows.values(), (line for line in postings if line.account == CURRENT_ACCOUNT), matches.values())
