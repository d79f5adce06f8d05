"""The kinds of value in an action or an option.

One declaration serves to read a value, to rename the players in it, and to describe it in the API.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from events.refusal import Refusal
from events.wording import Json, quoted

MOST_CHIPS = 1_000_000_000

Rename = Callable[[str], str]


class Field:
    names_players = False

    def read(self, value: Any) -> Any:
        """Return the value in its stored form, or refuse it."""
        raise NotImplementedError

    def read_each(self, values: list[Any]) -> list[Any]:
        return list(map(self.read, values))

    def renamed(self, value: Any, rename: Rename) -> Any:
        return value

    def seated(self, value: Any) -> Iterator[str]:
        """The players in a value who must already be at the table."""
        return iter(())


class Player(Field):
    """Someone at the table or, as a `newcomer`, someone about to be."""

    names_players = True

    def __init__(self, *, newcomer: bool = False) -> None:
        self.newcomer = newcomer

    def read(self, value: Any) -> str:
        if type(value) is not str or not value.strip():
            raise Refusal("malformed", "{value} does not name a player.", value=quoted(value))
        return value

    def renamed(self, value: str, rename: Rename) -> str:
        return rename(value)

    def seated(self, value: str) -> Iterator[str]:
        if not self.newcomer:
            yield value


@dataclass
class Integer(Field):
    least: int = 0
    most: int = MOST_CHIPS

    def read(self, value: Any) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            raise Refusal(
                "malformed",
                "{value} is not a whole number from {least} to {most}.",
                value=quoted(value),
                least=self.least,
                most=self.most,
            )
        return value


class Money(Integer):
    """An amount of cash in minor units, which a page reads as it would be written."""


class Flag(Field):
    def read(self, value: Any) -> bool:
        if type(value) is not bool:
            raise Refusal("malformed", "{value} is neither true nor false.", value=quoted(value))
        return value


class Choice(Field):
    def __init__(self, *values: str | int) -> None:
        self.values = values
        self._kind = type(values[0])

    def read(self, value: Any) -> Any:
        if type(value) is not self._kind or value not in self.values:
            raise Refusal("malformed", "{value} is not one of: {values}.", value=quoted(value), values=self.values)
        return value


@dataclass
class Notation(Field):
    """Text with several spellings, such as a card; `parse` gives the stored one or refuses."""

    parse: Callable[[str], str]
    example: str
    values: Callable[[Json], Sequence[str]]  # what a form offers, given the table's options

    def read(self, value: Any) -> str:
        if type(value) is not str:
            raise Refusal(
                "malformed", "{value} is not text such as {example}.", value=quoted(value), example=self.example
            )
        return self.parse(value)

    def read_each(self, values: list[Any]) -> list[Any]:
        """Most of a record is lists of cards, so their type is checked once for the list."""
        return list(map(self.parse if set(map(type, values)) == {str} else self.read, values))


class ListOf(Field):
    def __init__(self, item: Field, least: int = 0, most: int = 100) -> None:
        self.item, self.least, self.most = item, least, most
        self.names_players = item.names_players

    def read(self, value: Any) -> list[Any]:
        if type(value) is not list:
            raise Refusal("malformed", "{value} is not a list.", value=quoted(value))
        if not self.least <= len(value) <= self.most:
            wanted = self.least if self.least == self.most else f"{self.least}–{self.most}"
            raise Refusal(
                "malformed", "The list has {given}, and should have {wanted}.", given=len(value), wanted=wanted
            )
        return self.item.read_each(value)

    def renamed(self, value: list[Any], rename: Rename) -> list[Any]:
        return [self.item.renamed(item, rename) for item in value]

    def seated(self, value: list[Any]) -> Iterator[str]:
        for item in value:
            yield from self.item.seated(item)


class MapOf(Field):
    def __init__(self, key: Field, value: Field) -> None:
        self.key, self.value = key, value
        self.names_players = key.names_players or value.names_players

    def read(self, value: Any) -> Json:
        return {self.key.read(key): self.value.read(item) for key, item in _must_be_object(value).items()}

    def renamed(self, value: Json, rename: Rename) -> Json:
        renamed = {self.key.renamed(key, rename): self.value.renamed(item, rename) for key, item in value.items()}
        if len(renamed) < len(value):
            raise Refusal("repeated_player", "One player is named twice, in different spellings.")
        return renamed

    def seated(self, value: Json) -> Iterator[str]:
        for key, item in value.items():
            yield from self.key.seated(key)
            if self.value.names_players:
                yield from self.value.seated(item)


@dataclass
class Shape(Field):
    """An object with named fields. A null counts as left out; a field with a default is optional."""

    required: Mapping[str, Field] = field(default_factory=dict)
    optional: Mapping[str, Field] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.fields = {**self.required, **self.optional}
        self.with_players = {name: kind for name, kind in self.fields.items() if kind.names_players}
        self.names_players = bool(self.with_players)

    def read(self, value: Any) -> Json:
        found = {**self.defaults}
        for name, given in _must_be_object(value).items():
            kind = self.fields.get(name)
            if kind is None:
                known = sorted(self.fields)
                raise Refusal(
                    "unknown_field", "{name} is not one of the fields: {known}.", name=quoted(name), known=known
                )
            if given is not None:
                try:
                    found[name] = kind.read(given)
                except Refusal as refusal:
                    raise refusal.in_field(name).adding(field=name) from None
        for name in self.required:
            if name not in found:
                raise (
                    Refusal("missing_field", "`{field}` is missing.", field=name)
                    .on_a_page("Something is not filled in.")
                    .adding(field=name)
                )
        return found

    def renamed(self, value: Json, rename: Rename) -> Json:
        renamed = value.copy()
        for name, kind in self.with_players.items():
            if name in value:
                renamed[name] = kind.renamed(value[name], rename)
        return renamed

    def seated(self, value: Json) -> Iterator[str]:
        for name, kind in self.with_players.items():
            if name in value:
                yield from kind.seated(value[name])


def _must_be_object(value: Any) -> Json:
    if type(value) is not dict:
        raise Refusal("malformed", "{value} is not an object with named fields.", value=quoted(value))
    return value


PLAYER = Player()
NEWCOMER = Player(newcomer=True)
FLAG = Flag()
