"""How a projection is declared: rows as named tuples. `catalogue.py` lists the folds that write them.

Folds only get, put and delete by key. So the same code runs inside an append, in a rebuild and in an audit.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

Row = TypeVar("Row", bound=tuple[Any, ...])


class Layout(NamedTuple):
    table: str
    key_size: int  # how many leading fields make the key
    indexes: Sequence[Sequence[str]]
    is_journal: bool  # keyed first by the position that wrote it, and never read or changed by a fold
    version: int


class Rows(Protocol):
    """What a fold may do."""

    def get(self, kind: type[Row], *key: object) -> Row | None: ...

    def put(self, row: tuple[Any, ...]) -> None: ...

    def delete(self, kind: type[Row], *key: object) -> None: ...


class Facts(Protocol):
    """What a decision may read."""

    def get(self, kind: type[Row], *key: object) -> Row | None: ...

    def get_many(self, kind: type[Row], keys: Iterable[Any]) -> dict[Any, Row]: ...

    def find(self, kind: type[Row], **equal: object) -> list[Row]: ...


LAYOUTS: dict[type[Any], Layout] = {}


def projection(
    table: str, key_size: int = 1, indexes: Sequence[Sequence[str]] = (), *, journal: bool = False, version: int = 1
) -> Callable[[type[Row]], type[Row]]:
    """Declare a named tuple to be the rows of a projection. A migration makes its table.

    Raise `version` whenever the same log would give other rows, as after a new field or a changed fold. A database
    whose rows were filled at an older version, or never, is filled again from its log when it is next opened.
    """

    def register(kind: type[Row]) -> type[Row]:
        LAYOUTS[kind] = Layout(table, key_size, indexes, journal, version)
        return kind

    return register


class MissingRow(LookupError):
    """A projection lacks a row that the log gives. Any other error in a fold is a bug."""


def existing(rows: Rows | Facts, kind: type[Row], *key: object) -> Row:
    """Return a row that an earlier event must have made."""
    row = rows.get(kind, *key)
    if row is None:
        raise MissingRow(f"{LAYOUTS[kind].table} has no row {key}")
    return row
