"""The one append. Events, tree nodes, texts and projections are stored in one transaction."""

import os
import secrets
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import orjson
import sqlalchemy as sa

from events.books.projections import imbalance
from events.catalogue import EVENT_TYPES, decode, fold
from events.log.envelope import SALT_BYTES, AnyEvent, Event, encode, record_of, text_digest
from events.log.event_type import Data, EventType
from events.log.merkle import Edge, leaf_hash
from events.log.projection import MissingRow, Row
from events.proofs.events import KEY_ANNOUNCED, KEY_STREAM, KeyAnnounced
from events.refusal import Unreadable
from events.tables.events import ACTION_RECORDED
from events.texts import search_code
from events.wording import NOTHING
from service.storage import statements
from service.storage.database import Transaction
from service.storage.read import BATCH, HEAD, MOST_CACHED_ROWS, Read
from service.storage.schema import EVENTS, ROW_TABLES, heads
from service.storage.side_tables import Text
from service.storage.statements import Statement, given

_LOCK_HEAD = Statement(HEAD.with_for_update())
_NEW_HEAD = (
    sa.update(heads).values(size=sa.bindparam("new_size"), edge=sa.bindparam("new_edge")).where(given(heads.c.club))
)
_MOVE_HEAD = Statement(_NEW_HEAD)
# The usual command has one event, and on PostgreSQL each statement costs a round trip.
_MOVE_HEAD_AND_INSERT = Statement(sa.insert(EVENTS.table).add_cte(_NEW_HEAD.cte("moved")))
_SET_NEXT_KEY = Statement(sa.update(heads).values(next_key=sa.bindparam("data")).where(given(heads.c.club)))


class Write(Read):
    """One command. It holds the club's head from the start, so whatever it reads stays true until it commits.

    Writes are buffered, and its own reads see them. `flush` must be called before the transaction commits.
    """

    def __init__(self, transaction: Transaction, club: str, actor: str, now: str, happened: str | None = None) -> None:
        super().__init__(transaction, club)
        size, packed_edge, next_key = self._head(_LOCK_HEAD)
        self.edge, self.command = Edge(size, packed_edge), size
        self.began = size  # unlike `command`, this stays put while decisions are settled
        self.actor, self.now = actor, now
        self.happened: str | None = None
        self.after_commit: list[Callable[[], object]] = []
        self.last_record = b""
        # The streams with new events of each type, until the decisions that rest on them have been settled.
        self.unsettled: defaultdict[EventType[Any], set[str]] = defaultdict(set)
        self._versions: dict[str, int] = {}
        self._new_events: list[tuple[Any, ...]] = []
        self._changed: dict[tuple[Any, ...], Any] = {}
        # A rebuild holds the head with no actor, and appends nothing.
        if next_key and actor:
            self.append(KEY_STREAM, KEY_ANNOUNCED, orjson.loads(next_key))
            transaction.run(_SET_NEXT_KEY, None, club)
            self.command = self.size
        self.happened = happened

    @property
    def transaction(self) -> Transaction:
        self.flush()
        return self._transaction

    def new_id(self, prefix: str) -> str:
        """Make an id for a stream that the next event opens. Ids sort by age, which keeps their indexes compact."""
        new = f"{prefix}{self.size:08x}{secrets.token_hex(3)}"
        self._versions[new] = 0
        return new

    def append(
        self,
        stream: str,
        event_type: EventType[Data],
        data: Data,
        texts: Mapping[str, str | None] = NOTHING,
        after: int | None = None,
        *,
        is_routine: bool = False,
    ) -> Event[Data]:
        """Add an event. `after` is the stream's version that it was decided on; the database refuses a stale one.

        A routine event bears on no decision, which spares most actions the comparison.
        """
        _must_be_as_declared(event_type, data, texts)
        if not is_routine:
            self.unsettled[event_type].add(stream)
        if after is None:
            after = self.version(stream)
        digests = (
            {field: self._keep_text(text) for field, text in texts.items() if text is not None} if texts else NOTHING
        )
        event = self._next_event(stream, after + 1, event_type.name, os.urandom(SALT_BYTES).hex(), data, digests)
        return self._store(*encode(event, event_type.version))

    def append_quiet(self, table: str, actions: Sequence[bytes]) -> None:
        """Add quiet actions, given their data as canonical JSON. They are stored as `append` would store them."""
        salts = os.urandom(SALT_BYTES * len(actions)).hex(" ", SALT_BYTES).split()
        name, type_version = ACTION_RECORDED.name, ACTION_RECORDED.version
        for version, (data, salt) in enumerate(zip(actions, salts, strict=True), start=self.version(table) + 1):
            event = self._next_event(table, version, name, salt, NOTHING, NOTHING)
            self._buffer(record_of(event, data, type_version), event)
        self._flush_if_full()

    def _next_event(
        self, stream: str, version: int, event_type: str, salt: str, data: Data, digests: Mapping[str, str]
    ) -> Event[Data]:
        place = self.club, self.edge.size, stream, version, event_type, self.command
        # Calling the class would take three times as long.
        return tuple.__new__(Event, (*place, self.now, self.actor, salt, data, digests, self.happened))

    def append_record(self, record: bytes) -> AnyEvent:
        """Add an event that was written elsewhere, byte for byte."""
        return self._store(record, decode(record))

    def _store(self, record: bytes, event: Event[Data]) -> Event[Data]:
        """Buffer an event and fold it. It is folded as read back from its bytes, exactly as a rebuild will fold it."""
        self._buffer(record, event)
        try:
            fold(self, event)
        except MissingRow as error:
            raise Unreadable("damaged_projection", "A projection is damaged. Run `cardnight rebuild`.") from error
        self._flush_if_full()
        return event

    def _buffer(self, record: bytes, event: AnyEvent) -> None:
        self._new_events.append((self.club, *event[1:6], record, self.edge.add(leaf_hash(record))))
        self._versions[event.stream], self.last_record = event.version, record

    def _flush_if_full(self) -> None:
        if len(self._new_events) >= BATCH:
            self.flush()

    def version(self, stream: str) -> int:
        # Every stream with a buffered event is remembered, so there is no need to flush before asking.
        return self._versions[stream] if stream in self._versions else super().version(stream)

    def announce_later(self, key_data: KeyAnnounced) -> None:
        """Leave an inherited log as it is, and have the next command begin by announcing its new key."""
        self._transaction.run(_SET_NEXT_KEY, orjson.dumps(key_data), self.club)

    def put(self, row: tuple[Any, ...]) -> None:
        kind = type(row)
        place = (kind, *row[: ROW_TABLES[kind].key_size])
        self._rows[place] = self._changed[place] = row

    def delete(self, kind: type[Row], *key: object) -> None:
        self._rows[kind, *key] = self._changed[kind, *key] = None

    def flush(self) -> None:
        if self._new_events:
            self._insert_events()
        if self._changed:
            write_rows(self._transaction, self.club, self._changed)
            self._changed = {}
        if len(self._rows) > MOST_CACHED_ROWS:
            self._rows.clear()
            self._versions.clear()

    def _insert_events(self) -> None:
        transaction, events, self._new_events = self._transaction, self._new_events, []
        head = self.edge.size, self.edge.packed, self.club
        if len(events) == 1 and transaction.dialect.name == "postgresql":
            transaction.run(_MOVE_HEAD_AND_INSERT, *head, *events[0])
        else:
            transaction.run_many(statements.insert(EVENTS), events)
            transaction.run(_MOVE_HEAD, *head)

    def _keep_text(self, text: str) -> str:
        salt = secrets.token_bytes(SALT_BYTES)
        digest = text_digest(salt, text)
        self.put(Text(digest, self.size, salt, text, search_code(text)))
        return digest


def _must_be_as_declared(event_type: EventType[Data], data: Data, texts: Mapping[str, str | None]) -> None:
    """Stop a write that breaks its type's declaration, which can only be our own bug."""
    if EVENT_TYPES.get(event_type.name) is not event_type:
        raise AssertionError(f"The event type {event_type.name} is not in the catalogue.")
    if texts and (unknown := texts.keys() - event_type.texts):
        raise AssertionError(f"A {event_type.name} event has no text {unknown}.")
    if unbalanced := imbalance(event_type, data):
        raise AssertionError(f"A {event_type.name} event does not sum to zero: {unbalanced}")


def write_rows(transaction: Transaction, club: str, changed: Mapping[tuple[Any, ...], Any]) -> None:
    """Store rows given by (kind, *key); None deletes one."""
    puts, deletes = defaultdict(list), defaultdict(list)
    for (kind, *key), row in changed.items():
        rows = ROW_TABLES[kind]
        if row is None:
            deletes[rows].append((club, *key))
        else:
            puts[rows].append((club, *rows.encode(row)))
    for rows, keys in deletes.items():
        transaction.run_many(statements.delete_by_key(rows), keys)
    for rows, values in puts.items():
        transaction.run_many(statements.upsert(rows, transaction.dialect.name), values)
