"""Players' names, looked up by id, and players looked up by name."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import TypedDict, TypeVar

from events.refusal import Refusal
from events.roster.name_matching import NEAR, similarity, sounds_of
from events.roster.players import current_id
from events.roster.projections import GUEST, MEMBER, Player
from events.texts import name_key
from service.storage.read import Read

NAMELESS = "?"


class NamedPlayer(TypedDict):
    id: str
    name: str


Person = TypeVar("Person", bound=NamedPlayer)


class PlayerNames(Mapping[str, str]):
    """Players' names by id, each read when it is first asked for.

    Iterating gives only those read so far, so `dict(names)` can outlive the transaction.
    """

    def __init__(self, log: Read) -> None:
        self._log = log
        self._found: dict[str, str] = {}

    def __getitem__(self, player_id: str) -> str:
        if player_id not in self._found:
            player = self._log.get(Player, player_id)
            if player is None:
                raise KeyError(player_id)
            self._found[player_id] = self._log.text(player.name) or NAMELESS
        return self._found[player_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)


def named(log: Read, players: Iterable[str]) -> list[NamedPlayer]:
    """Look up the names of players, keeping their order."""
    ids = list(players)
    found = log.get_many(Player, ids)
    names = log.texts(player.name for player in found.values())
    return [{"id": player, "name": names.get(found[player].name, NAMELESS)} for player in ids]


def by_name(people: Iterable[Person]) -> list[Person]:
    """Sort people alphabetically, whatever their accents."""
    return sorted(people, key=lambda person: (unicodedata.normalize("NFD", person["name"]).casefold(), person["id"]))


class NameIndex:
    """Everyone on the roster, under each name that they have had."""

    def __init__(self, log: Read) -> None:
        self._log = log
        self._by_key: dict[str, list[tuple[str, str]]] = {}
        players = [*log.find(Player, status=MEMBER), *log.find(Player, status=GUEST)]
        bearers = {digest: player.id for player in players for digest in (player.name, *player.former_names)}
        for digest, name in log.texts(bearers).items():
            self.add(name, bearers[digest])

    def add(self, name: str, player_id: str) -> None:
        self._by_key.setdefault(name_key(name), []).append((name, player_id))

    def find(self, name: str, *, exact: bool = False) -> str | None:
        """Find the id that has or had a name, without following merges. Case counts only to tell two people apart.

        A name that two people have had is refused, since a guess would put results on the wrong person.
        """
        bearers = self._by_key.get(name_key(name), [])
        matches = [player for spelling, player in bearers if spelling == name]
        if not matches and not exact:
            matches = [player for _, player in bearers]
        people = sorted({current_id(self._log, player) for player in matches})
        if len(people) > 1:
            raise Refusal(
                "ambiguous_name",
                "More than one player is or was called {name}. Merge them, or use a name that only one has had.",
                name=name,
            ).adding(players=people)
        return min(matches, default=None)

    def near(self, typed: str) -> dict[str, str]:
        """Find the players with a similar name, closest first. Map each current id to the name that matched."""
        sounds, key = sounds_of(typed), name_key(typed)
        scored = []
        for known, bearers in self._by_key.items():
            if (score := similarity(sounds, sounds_of(known))) >= NEAR:
                scored += [(-score, known != key, name, player) for name, player in bearers]
        found: dict[str, str] = {}
        for *_, name, player in sorted(scored):
            found.setdefault(current_id(self._log, player), name)
        return found
