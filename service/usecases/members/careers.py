"""Keeping careers, the rows behind statistics and ratings, up to date. docs/architecture.md says why no fold does.

Only the nights that new events mention are worked out again, and ratings only from the earliest date that differs.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations
from threading import Lock
from typing import Any

from events.audit.findings import AuditFinding, error
from events.log.projection import Row, existing
from events.members.ratings import Rating, Side, after_date, sides_of
from events.nights.projections import Night
from events.refusal import DAMAGE, Unavailable
from events.roster.events import PLAYER_MERGED, PLAYER_UNMERGED, STATUS_CHANGED
from events.roster.players import merged_ids
from events.roster.projections import PLACEHOLDER, Player
from service.storage import careers
from service.storage.append import Write, write_rows
from service.storage.careers import CareerDate, CareerMark, CareerTable, CareerTotal, Meeting
from service.storage.database import Database
from service.storage.read import Read
from service.storage.schema import ROW_TABLES
from service.storage.seasons import nights_with_results
from service.usecases.members.career_tables import career_tables

# Raise it whenever the same log would give other rows, as after a game has changed what it counts.
VERSION = 1
MARK = "careers"
MOST_WHO_MEET = 60  # a larger field adds nothing to head-to-head figures

RowKey = tuple[Any, ...]  # a kind of row, and its key
# By club. A hall of phones asks at once, and one of them can do the work for all.
_working: dict[str, Lock] = {}


def bring_up_to_date(database: Database, club: str, progress: Callable[[int, int], object] | None = None) -> None:
    """Update a club's careers to the end of its log. The work is done in a snapshot, so the tables play on."""
    with _working.setdefault(club, Lock()):
        while not _try_to_update(database, club, progress):
            pass


def has_careers(database: Database, club: str) -> bool:
    with database.reading() as transaction:
        return Read(transaction, club).get(CareerMark, MARK) is not None


def career_findings(log: Read) -> Iterator[AuditFinding]:
    """Compare the stored careers, once brought up to date in memory, with a fresh count of the whole log."""
    if _is_current(log.get(CareerMark, MARK)) and not _are_sound(log):
        yield error("projections", None, "The stored statistics and ratings differ from what the log gives.")


def _are_sound(log: Read) -> bool:
    fresh = Update(log, None).run()
    try:
        stored = {_key_of(row): row for row in careers.stored_careers(log)}
        stored |= Update(log, log.get(CareerMark, MARK)).run()
    except Unavailable:
        raise
    except DAMAGE:
        return False
    return all(stored.get(key) == fresh.get(key) for key in stored.keys() | fresh.keys())


def _try_to_update(database: Database, club: str, progress: Callable[[int, int], object] | None) -> bool:
    """Work out and store the changes. Return False if another process or a restore got there first."""
    with database.reading() as transaction:
        snapshot = Read(transaction, club)
        mark, size, root = snapshot.get(CareerMark, MARK), snapshot.size, snapshot.edge.root
        # Most of the log is single cards and bets, which mention nothing.
        if mark and _is_current(mark) and not careers.mentions_since(snapshot, mark.size):
            return True
        changes = Update(snapshot, mark if _is_current(mark) else None).run(progress)
    with database.writing() as transaction:
        log = Write(transaction, club, actor="", now="")
        if log.get(CareerMark, MARK) != mark or log.size < size or log.root(size) != root:
            return False
        if not _is_current(mark):
            careers.drop_careers(transaction, club)
        write_rows(transaction, club, changes)
    return True


def _is_current(mark: CareerMark | None) -> bool:
    return mark is not None and mark.version == VERSION


def _key_of(row: tuple[Any, ...]) -> RowKey:
    return type(row), *row[: ROW_TABLES[type(row)].key_size]


class Update:
    """Works out which rows the events since the last update, the `mark`, change. With no mark, it starts afresh."""

    def __init__(self, log: Read, mark: CareerMark | None) -> None:
        self._log, self._mark = log, mark
        self._changed: dict[RowKey, Any] = {}
        self._first_dates: dict[str, str] = {}  # by game, the earliest whose ratings are out of date

    def run(self, progress: Callable[[int, int], object] | None = None) -> dict[RowKey, Any]:
        """Return the changed rows by their keys. A deleted one is None."""
        nights = sorted(self._changed_nights())
        for done, night in enumerate(nights, start=1):
            self._restate(night)
            if progress:
                progress(done, len(nights))
        for game, date in self._first_dates.items():
            self._rate(game, date)
        self._put(CareerMark(MARK, VERSION, self._log.size))
        return self._changed

    def _changed_nights(self) -> set[str]:
        log = self._log
        if self._mark is None:
            return {night.id for night in log.every(Night)}
        mentions = careers.mentions_since(log, self._mark.size)
        of_people = (PLAYER_MERGED.name, PLAYER_UNMERGED.name, STATUS_CHANGED.name)
        events = filter(None, (log.event(position) for position, subject in mentions if subject in of_people))
        # A change of status matters only if it makes someone a blank seat, or a person again.
        players = {one.stream for one in events if one.type != STATUS_CHANGED.name or _was_ever_blank(log, one.stream)}
        played = (nights_with_results(log, known) for player in players for known in merged_ids(log, player))
        return set(log.get_many(Night, {mention.subject for mention in mentions})).union(*played)

    def _restate(self, night: str) -> None:
        """Count a night again. Each table that differs is subtracted as it was, and added as it is."""
        log = Read(self._log.transaction, self._log.club)  # a reader for each night keeps memory small
        before = {table.table_id: table for table in log.find(CareerTable, night=night)} if self._mark else {}
        after = {table.table_id: table for table in career_tables(log, night, before)}
        for table_id in before.keys() | after.keys():
            old, new = before.get(table_id), after.get(table_id)
            if old != new:
                self._changed[CareerTable, night, table_id] = new
                for table, sign in ((old, -1), (new, 1)):
                    if table:
                        self._add_totals(table, sign)
                        self._add_meetings(table, sign)
                        self._first_dates[table.game] = min(table.date, self._first_dates.get(table.game, table.date))

    def _add_totals(self, table: CareerTable, sign: int) -> None:
        for player, person in table.people.items():
            total = self._get(CareerTotal, person, table.game) or CareerTotal(person, table.game, 0, 0, {})
            counts, place = Counter(total.counts), table.places.get(player)
            counts.update({name: sign * times for name, times in table.counts.get(player, {}).items()})
            tables, wins = total.tables + sign * (place is not None), total.wins + sign * (place == 1)
            self._put_unless_empty(CareerTotal(person, table.game, tables, wins, dict(+counts)))

    def _add_meetings(self, table: CareerTable, sign: int) -> None:
        people, places = table.people, table.places
        partners = {pair for together in table.partners for pair in permutations(together, 2)}
        pairs = permutations(places, 2) if len(places) <= MOST_WHO_MEET else partners
        sides = {player: side.players for side in sides_of(places, table.partners) for player in side.players}
        for player, other in pairs:
            if player in people and other in people:
                own, theirs = places[player], places[other]
                is_partner, is_opponent = (player, other) in partners, other not in sides[player]
                is_opponent &= len(places) <= MOST_WHO_MEET
                added = is_partner, is_partner and own == 1, is_opponent, own < theirs, own > theirs
                key = people[player], table.game, people[other]
                met = self._get(Meeting, *key) or Meeting(*key)
                sums = (times + sign * more for times, more in zip(met[3:], added, strict=True))
                self._put_unless_empty(Meeting(*key, *sums))

    def _rate(self, game: str, first_date: str) -> None:
        """Work a game's ratings out again from a date on."""
        for stale in self._stored_since(CareerDate, game, first_date):
            self._changed[_key_of(stale)] = None
        tables = {_key_of(table): table for table in self._stored_since(CareerTable, game, first_date)}
        tables |= {key: row for key, row in self._changed.items() if key[0] is CareerTable}
        by_date = defaultdict(list)
        for table in tables.values():
            if table and table.game == game and table.places:
                by_date[table.date].append(table)
        latest: dict[str, CareerDate] = {}
        for date in sorted(by_date):
            for person in {person for table in by_date[date] for person in table.people.values()} - latest.keys():
                earlier = careers.latest_dates(self._log, person, game, 1, first_date) if self._mark else []
                latest[person] = earlier[0] if earlier else CareerDate(person, game, "", 0, *Rating(), 0, 0)
            for row in list(_rated_date(latest, date, by_date[date])):
                latest[row.player] = row
                self._put(row)

    def _stored_since(self, kind: type[CareerTable | CareerDate], game: str, date: str) -> list[Any]:
        return careers.rows_since(self._log, kind, game, date) if self._mark else []

    def _get(self, kind: type[Row], *key: object) -> Row | None:
        if (kind, *key) in self._changed or self._mark is None:
            return self._changed.get((kind, *key))
        return self._log.get(kind, *key)

    def _put(self, row: tuple[Any, ...]) -> None:
        self._changed[_key_of(row)] = row

    def _put_unless_empty(self, row: CareerTotal | Meeting) -> None:
        key = _key_of(row)
        self._changed[key] = row if any(row[len(key) - 1 :]) else None


def _was_ever_blank(log: Read, player_id: str) -> bool:
    player = existing(log, Player, player_id)
    return PLACEHOLDER in (player.status, *(status for status, _ in player.former_statuses))


def _rated_date(latest: dict[str, CareerDate], date: str, tables: Iterable[CareerTable]) -> Iterator[CareerDate]:
    """Give a row for everyone who played on a date, from their `latest` rows before it."""
    played, opponents, margins, sides = Counter[str](), Counter[str](), Counter[str](), []
    for table in tables:
        sides.append(_sides_of_people(table))
        for side in sides[-1]:
            margin = sum(
                len(other.players) * ((side.place < other.place) - (side.place > other.place)) for other in sides[-1]
            )
            for person in filter(latest.__contains__, side.players):
                played[person] += 1
                opponents[person] += len(table.places) - len(side.players)
                margins[person] += margin
    before = {person: Rating(latest[person].mu, latest[person].sigma) for person in played}
    after = before | after_date(before, sides)
    for person, count in played.items():
        row = latest[person]
        yield CareerDate(person, row.game, date, row.tables + count, *after[person], opponents[person], margins[person])


def _sides_of_people(table: CareerTable) -> Sequence[Side]:
    return [
        side._replace(players=[table.people.get(player, player) for player in side.players])
        for side in sides_of(table.places, table.partners)
    ]
