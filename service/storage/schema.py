"""The tables as storage sees them. Migrations make them, and a test holds the two together."""

from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Any, get_args, get_type_hints

import orjson
import sqlalchemy as sa

from events.catalogue import LAYOUTS
from events.log.envelope import Stored
from events.log.projection import Row

metadata = sa.MetaData()

_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_COLUMN_TYPES: dict[object, Any] = {str: _TEXT, int: _INTEGER, bool: _INTEGER, bytes: sa.LargeBinary()}

Values = tuple[Any, ...]


class RowTable:
    """A named tuple's table, with the club before its fields. Lists and dicts are stored as JSON text."""

    def __init__(self, name: str, kind: type[Any], key_size: int, indexes: Sequence[Sequence[str]] = ()) -> None:
        self.name, self.kind, self.key_size = name, kind, key_size
        columns = [sa.Column("club", _TEXT, primary_key=True)]
        self._codecs: list[tuple[int, Callable[[Any], Any], Callable[[Any], Any]]] = []
        for place, (field, hint) in enumerate(get_type_hints(kind).items()):
            options = get_args(hint) if isinstance(hint, UnionType) else (hint,)
            column_type = _COLUMN_TYPES.get(options[0], _TEXT)
            columns.append(sa.Column(field, column_type, primary_key=place < key_size, nullable=NoneType in options))
            if options[0] is bool:
                self._codecs.append((place, int, bool))
            elif options[0] not in _COLUMN_TYPES:
                self._codecs.append((place, _json_text, orjson.loads))
        self.table = sa.Table(name, metadata, *columns)
        self.fields = list(self.table.c)[1:]
        for index in indexes:
            sa.Index("_".join((name, *index)), self.table.c.club, *(self.table.c[field] for field in index))

    def encode(self, row: Values) -> Values:
        if not self._codecs:
            return row
        values = list(row)
        for place, encode, _ in self._codecs:
            if values[place] is not None:
                values[place] = encode(values[place])
        return tuple(values)

    def decode(self, stored: Sequence[Any]) -> Any:
        if not self._codecs:
            return self.kind._make(stored)
        values = list(stored)
        for place, _, decode in self._codecs:
            if values[place] is not None:
                values[place] = decode(values[place])
        return self.kind._make(values)


def _json_text(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()


PROJECTIONS = {kind: RowTable(layout.table, kind, layout.key_size, layout.indexes) for kind, layout in LAYOUTS.items()}
ROW_TABLES = dict(PROJECTIONS)


def primary(name: str, key_size: int = 1, indexes: Sequence[Sequence[str]] = ()) -> Callable[[type[Row]], type[Row]]:
    """Declare rows that are not derived from the log, so a rebuild leaves them alone."""

    def register(kind: type[Row]) -> type[Row]:
        ROW_TABLES[kind] = RowTable(name, kind, key_size, indexes)
        return kind

    return register


clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("id", _TEXT, primary_key=True),
    sa.Column("name", _TEXT, nullable=False),
    sa.UniqueConstraint("name", name="clubs_name"),
)
heads = sa.Table(
    "heads",
    metadata,
    sa.Column("club", _TEXT, primary_key=True),
    sa.Column("size", _INTEGER, nullable=False),
    sa.Column("edge", sa.LargeBinary(), nullable=False),
    # After a restore or an import: the data of the announcement with which the first write begins.
    sa.Column("next_key", sa.LargeBinary()),
)
EVENTS = RowTable("events", Stored, 1)
events = EVENTS.table
sa.Index("events_stream_version", events.c.club, events.c.stream, events.c.version, unique=True)
