"""Reading one club's log and rows, within one transaction."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import sqlalchemy as sa

from events.batches import in_batches
from events.catalogue import decode
from events.log.envelope import AnyEvent, Stored, damaged_event
from events.log.merkle import Edge, range_roots
from events.log.projection import Row
from events.refusal import NotFound, Refusal
from service.storage import statements
from service.storage.database import Transaction
from service.storage.schema import EVENTS, ROW_TABLES, RowTable, events, heads
from service.storage.side_tables import Text
from service.storage.statements import Statement, given

BATCH = 2000
MOST_CACHED_ROWS = 20_000
MOST_KEYS_A_STATEMENT = 512
LAST_POSITION = 2**53 - 1

HEAD = sa.select(heads.c.size, heads.c.edge, heads.c.next_key).where(given(heads.c.club))
_HEAD = Statement(HEAD)
_IN_RANGE = (
    sa.select(*EVENTS.fields)
    .where(given(events.c.club), events.c.position >= sa.bindparam("start"), events.c.position < sa.bindparam("stop"))
    .order_by(events.c.position)
)
_RANGE = Statement(_IN_RANGE)
_HASHED_RANGE = Statement(_IN_RANGE.with_only_columns(events.c.position, events.c.record, events.c.hashes))
_NEXT_POSITION = Statement(
    sa.select(sa.func.min(events.c.position)).where(given(events.c.club), events.c.position >= sa.bindparam("start"))
)
_STREAM = Statement(
    sa.select(events.c.record)
    .where(given(events.c.club), given(events.c.stream), events.c.version >= sa.bindparam("first"))
    .order_by(events.c.version)
)
_VERSION = Statement(sa.select(sa.func.max(events.c.version)).where(given(events.c.club), given(events.c.stream)))
_as_stored = partial(tuple.__new__, Stored)  # like `_make`, but with no Python call for each row


class Read:
    labels_names = False  # whether what is read is for people, who need namesakes told apart
    shows_initials = False  # whether it is for the public, who get only the initials of those who asked for that

    def __init__(self, transaction: Transaction, club: str) -> None:
        self._transaction = transaction
        self.club = club
        self._rows: dict[tuple[Any, ...], Any] = {}
        self._last_stream: dict[str, dict[bytes, AnyEvent]] = {}

    @property
    def transaction(self) -> Transaction:
        """The open transaction, for queries that this class lacks."""
        return self._transaction

    @cached_property
    def edge(self) -> Edge:
        return Edge(*self._head(_HEAD)[:2])

    @property
    def awaits_key(self) -> bool:
        """Whether the log was restored or imported, and nothing has been written since."""
        return self._head(_HEAD)[2] is not None

    @property
    def size(self) -> int:
        return self.edge.size

    def get(self, kind: type[Row], *key: object) -> Row | None:
        place = (kind, *key)
        if place not in self._rows:
            rows = ROW_TABLES[kind]
            found = _storable(key) and self._transaction.rows(statements.select_by_key(rows), self.club, *key)
            self._rows[place] = rows.decode(found[0]) if found else None
        row: Row | None = self._rows[place]
        return row

    def get_many(self, kind: type[Row], keys: Iterable[Any]) -> dict[Any, Row]:
        """Get the rows that exist for these keys, a batch in each statement. The kind's key must be one field."""
        rows, wanted = ROW_TABLES[kind], list(keys)
        unknown = [key for key in wanted if (kind, key) not in self._rows and _storable([key])]
        for batch in in_batches(unknown, MOST_KEYS_A_STATEMENT):
            self._remember(rows, self._among(rows.fields, batch))
        return {key: row for key in wanted if (row := self._rows.get((kind, key)))}

    def find(self, kind: type[Row], **equal: object) -> list[Row]:
        """Find every row whose fields have these values, in the order of their keys."""
        rows = ROW_TABLES[kind]
        values = {
            name: int(value) if isinstance(value, bool) else value for name, value in equal.items() if value is not None
        }
        if not _storable(values.values()):
            return []
        statement = statements.select_matching(rows, tuple(values), tuple(name for name in equal if name not in values))
        return self._remember(rows, sorted(self.transaction.rows(statement, self.club, *values.values())))

    def find_among(self, kind: type[Row], field: str, values: Iterable[object]) -> list[Row]:
        """Find every row in which a field has one of these values, a batch in each statement."""
        rows = ROW_TABLES[kind]
        batches = in_batches([value for value in values if _storable([value])], MOST_KEYS_A_STATEMENT)
        found = (row[1:] for batch in batches for row in self._among((rows.table.c[field], *rows.fields), batch))
        return self._remember(rows, found)

    def page(self, kind: type[Row], after: object, limit: int, **equal: object) -> list[Row]:
        """Like `find`, but only the first rows past a value of the key's first field. A None filters nothing."""
        rows = ROW_TABLES[kind]
        if not _storable([after, *equal.values()]):
            return []
        query = sa.select(*rows.fields).filter_by(club=self.club).order_by(*rows.fields[: rows.key_size]).limit(limit)
        query = query.filter_by(**{name: value for name, value in equal.items() if value is not None})
        if after is not None:
            query = query.where(rows.fields[0] > after)
        return [rows.decode(row) for row in self.transaction.core.execute(query)]

    def every(self, kind: type[Row]) -> Iterator[Row]:
        """Yield every row of a kind, in little memory. Its key must be one field."""
        after = None
        while batch := self.page(kind, after, BATCH):
            yield from batch
            after = batch[-1][0]

    def text(self, digest: str | None) -> str | None:
        """Return a name or a note, or None if there was none or it has been erased."""
        found = self.get(Text, digest) if digest else None
        return found.text if found else None

    def texts(self, digests: Iterable[str | None]) -> dict[str | None, str]:
        """Return the texts that have not been erased, by digest."""
        return {digest: row.text for digest, row in self.get_many(Text, filter(None, digests)).items()}

    def stored(self, start: int, stop: int) -> list[Stored]:
        return list(map(_as_stored, self.transaction.rows(_RANGE, self.club, start, stop)))

    def hashed_records(self, start: int, stop: int) -> list[tuple[Any, ...]]:
        """Read only each event's position, record and hashes, which is all that a rebuild needs."""
        return self.transaction.rows(_HASHED_RANGE, self.club, start, stop)

    def batches(self, start: int = -LAST_POSITION) -> Iterator[list[Stored]]:
        """Yield every row of the log in order, even past gaps, in little memory."""
        for first, stop in self.spans(start):
            yield self.stored(first, stop)

    def spans(self, start: int = -LAST_POSITION) -> Iterator[tuple[int, int]]:
        """Yield the positions at which each batch of the log starts and stops."""
        while (first := self.transaction.rows(_NEXT_POSITION, self.club, start)[0][0]) is not None:
            if len(self._rows) > MOST_CACHED_ROWS:
                self._rows.clear()
            start = first + BATCH
            yield first, start

    def event(self, position: int) -> AnyEvent | None:
        found = self.stored(position, position + 1) if 0 <= position < LAST_POSITION else []
        return decode(found[0].record) if found else None

    def events_at(self, positions: Iterable[int]) -> list[AnyEvent]:
        """Read the events at some positions, a batch in each statement."""
        batches = in_batches(sorted(set(positions)), MOST_KEYS_A_STATEMENT)
        return [decode(row[1]) for batch in batches for row in self._among((events.c.position, events.c.record), batch)]

    def hashes(self, positions: Collection[int]) -> dict[int, bytes]:
        """Return the tree nodes stored with some events."""
        found = dict(self._among((events.c.position, events.c.hashes), list(positions))) if positions else {}
        if len(found) < len(positions):
            raise damaged_event()
        return found

    def root(self, size: int) -> bytes:
        """Compute the root that the log had at an earlier size."""
        return range_roots(self.hashes, [(0, size)])[0]

    def records(self, stream: str, first_version: int = 1) -> Sequence[bytes]:
        return (
            [row[0] for row in self.transaction.rows(_STREAM, self.club, stream, first_version)]
            if _storable([stream])
            else []
        )

    def stream(self, stream: str, as_of: int = LAST_POSITION) -> list[AnyEvent]:
        return [event for event in self._decoded(stream, self.records(stream)) if event.position <= as_of]

    def mentioning(self, stream: str, words: Iterable[str]) -> list[AnyEvent]:
        """Read only those events of a stream that have one of some plain ASCII words as a key or a value."""
        search = re.compile("|".join(f'"{re.escape(word)}"' for word in words).encode()).search
        return self._decoded(stream, filter(search, self.records(stream)))

    def version(self, stream: str) -> int:
        return self._transaction.rows(_VERSION, self.club, stream)[0][0] or 0

    def settled(self, as_of: int | None) -> int:
        """Return the last position to show for `as_of`, moved back if need be so that no command shows in part."""
        if as_of is None:
            return self.size - 1
        if not 0 <= as_of < self.size:
            raise Refusal("out_of_range", "`as_of` must be a position from 0 to {last}.", last=self.size - 1).adding(
                field="as_of"
            )
        following = self.stored(as_of + 1, as_of + 2)
        return following[0].command - 1 if following else as_of

    def _decoded(self, stream: str, records: Iterable[bytes]) -> list[AnyEvent]:
        # A night's books are often read several times in a row, and decoding them is most of the cost.
        if stream not in self._last_stream:
            self._last_stream = {stream: {}}
        known = self._last_stream[stream]
        return [known.get(record) or known.setdefault(record, decode(record)) for record in records]

    def _among(self, columns: Sequence[sa.Column[Any]], keys: Sequence[object]) -> list[Any]:
        """Select by the first column's values, padded to a power of two so that few statements are compiled."""
        size = 1 << (len(keys) - 1).bit_length()
        padding = [keys[0]] * (size - len(keys))
        return self.transaction.rows(statements.select_among(tuple(columns), size), self.club, *keys, *padding)

    def _remember(self, rows: RowTable, stored: Iterable[Sequence[Any]]) -> list[Any]:
        found = list(map(rows.decode, stored))
        self._rows.update(((rows.kind, *row[: rows.key_size]), row) for row in found)
        return found

    def _head(self, statement: Statement) -> tuple[Any, ...]:
        found = self._transaction.rows(statement, self.club)
        if not found:
            raise NotFound("unknown_club", "This club is not in the backup that has just been restored.")
        return found[0]


def _storable(values: Iterable[object]) -> bool:
    """Tell whether values could be in a row, and so are safe to query for.

    PostgreSQL refuses NUL in text, and neither database takes half a surrogate pair.
    """
    return not any(isinstance(value, str) and not value.isprintable() for value in values)
