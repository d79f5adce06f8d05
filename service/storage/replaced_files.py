"""Reading who had access, and what was erased or hidden, from a database that a restore has replaced.

It may be damaged, or of another release. So it is never migrated, and whatever can be read of it counts.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from events.access.events import ACCESS_CHANGED, ACCESS_GRANTED, ACCESS_REVOKED, PASSWORD_SET
from events.catalogue import decode
from events.log.envelope import AnyEvent
from events.log.projection import Row
from events.proofs.events import PERSON_ERASED
from events.refusal import DAMAGE
from events.site.events import INITIALS_SET, REPLAY_SET
from service.storage.credentials import Credential, TablePass, User
from service.storage.schema import ROW_TABLES

_TYPES = [
    kind.name
    for kind in (ACCESS_GRANTED, ACCESS_CHANGED, PASSWORD_SET, ACCESS_REVOKED, PERSON_ERASED, INITIALS_SET, REPLAY_SET)
]
# Latest first, since damage ends the reading and the latest are those that a backup lacks.
_EVENTS = (
    "SELECT club, CAST(record AS BLOB) FROM events NOT INDEXED"
    f" WHERE type IN ({', '.join('?' * len(_TYPES))}) ORDER BY rowid DESC"
)


@dataclass
class ReplacedClub:
    access: dict[str, list[AnyEvent]] = field(default_factory=dict)  # events, by stream and the latest first
    erasures: dict[str, set[str]] = field(default_factory=dict)  # the digests of erased texts, by person
    users: dict[str, User] = field(default_factory=dict)
    credentials: dict[str, list[Credential]] = field(default_factory=dict)  # by actor
    passes: dict[str, TablePass] = field(default_factory=dict)  # by table
    tables: dict[str, str] = field(default_factory=dict)  # ids, by the stand-in id that a card printed ahead has
    texts: set[str] = field(default_factory=set)  # the digests of those that were not erased


class Replaced(NamedTuple):
    clubs: dict[str, ReplacedClub]  # by id
    is_whole: bool


def open_unchanging(path: Path) -> sqlite3.Connection:
    """Open a backup for reading, with no lock and no companion files."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)


def read_replaced(path: Path) -> Replaced:
    clubs: defaultdict[str, ReplacedClub] = defaultdict(ReplacedClub)
    try:
        with closing(open_unchanging(path)) as connection:
            # Rows come first: an event counts only if the rows that it led to are known.
            _read_rows(connection, clubs)
            is_whole = _read_events(connection, clubs)
    except (sqlite3.Error, *DAMAGE):
        is_whole = False
    return Replaced(dict(clubs), is_whole)


def _read_rows(connection: sqlite3.Connection, clubs: defaultdict[str, ReplacedClub]) -> None:
    for club, user in _rows(connection, User):
        clubs[club].users[user.id] = user
    for club, credential in _rows(connection, Credential):
        clubs[club].credentials.setdefault(credential.actor, []).append(credential)
    for club, card in _rows(connection, TablePass):
        clubs[club].passes[card.table_id] = card
    places = connection.execute("SELECT * FROM proj_table_places ORDER BY number")
    for values in places:
        place = dict(zip((column[0] for column in places.description), values, strict=True))
        number = place.get("physical_number", place["number"])  # the first release had only one number
        clubs[place["club"]].tables.setdefault(f"{place['night']}/{number}", place["table_id"])
    for club, digest in connection.execute("SELECT club, digest FROM texts"):
        clubs[club].texts.add(digest)


def _read_events(connection: sqlite3.Connection, clubs: defaultdict[str, ReplacedClub]) -> bool:
    """Collect the events of access, erasure and publicity, and say whether every one could be read."""
    is_whole = True
    for club, record in connection.execute(_EVENTS, _TYPES):
        try:
            event = decode(record)
            if PERSON_ERASED.matches(event):
                clubs[club].erasures.setdefault(event.stream, set()).update(map(str, event.data["digests"]))
            else:
                clubs[club].access.setdefault(event.stream, []).append(event)
        except DAMAGE:
            is_whole = False
    return is_whole


def _rows(connection: sqlite3.Connection, kind: type[Row]) -> Iterator[tuple[str, Row]]:
    rows = ROW_TABLES[kind]
    columns = ", ".join(f'{rows.name}."{column.name}"' for column in rows.fields)
    for club, *values in connection.execute(f"SELECT club, {columns} FROM {rows.name}"):
        yield club, rows.decode(values)
