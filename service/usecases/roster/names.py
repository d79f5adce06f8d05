"""Players' names, looked up by id, and players looked up by name.

A program gets the name that an id has. A person, for whom `labels_names` is set, sees no ids. So they get the name of
whoever the id now counts as, with a label if it is a namesake's.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypedDict, TypeVar

from events.log.projection import existing
from events.refusal import Refusal
from events.roster.name_matching import NearNames
from events.roster.players import current_id, merged_ids
from events.roster.projections import GUEST, MEMBER, Player, PlayerContact
from events.site.initials import entries_by_initials, initials_of
from events.texts import name_key, number_key
from service.storage.read import Read
from service.usecases.roster.namesakes import Namesakes, label_of, read_label

NAMELESS = "?"


class NamedPlayer(TypedDict):
    id: str
    name: str


Person = TypeVar("Person", bound=NamedPlayer)


class PlayerNames(Mapping[str, str]):
    """Players' names by id, each read when it is first asked for.

    Iterating gives only those read so far, so `dict(names)` can outlive the transaction.
    """

    def __init__(self, log: Read, wanted: Iterable[str] = ()) -> None:
        """Those who are `wanted` are read together, in a few statements."""
        self._log, self._namesakes = log, Namesakes(log)
        self._found: dict[str, str] = {}
        if players := [_shown_as(log, player) for player in log.get_many(Player, wanted)]:
            shown_names(log, {player.id: player.name for player in players}, self._namesakes)

    def __getitem__(self, player_id: str) -> str:
        if player_id not in self._found:
            if self._log.get(Player, player_id) is None:
                raise KeyError(player_id)
            player = _shown_as(self._log, player_id)
            self._found[player_id] = shown_names(self._log, {player.id: player.name}, self._namesakes)[player.id]
        return self._found[player_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)


def named(log: Read, players: Iterable[str]) -> list[NamedPlayer]:
    """Look up the names of players, keeping their order."""
    ids = list(players)
    shown = {player: _shown_as(log, player) for player in log.get_many(Player, ids)}
    names = shown_names(log, {player.id: player.name for player in shown.values()})
    return [{"id": player, "name": names[shown[player].id]} for player in ids]


def shown_names(log: Read, digests: Mapping[str, str | None], namesakes: Namesakes | None = None) -> dict[str, str]:
    """Turn the digests of players' names, present or past, into the names to show. Both are by id."""
    texts = log.texts(digests.values())
    if log.shows_initials:
        log.get_many(Player, digests)  # read in batches, and remembered
    names = {player: shortened(log, player, texts[digest]) for player, digest in digests.items() if digest in texts}
    labels = (namesakes or Namesakes(log)).labels(names) if log.labels_names else {}
    return dict.fromkeys(digests, NAMELESS) | names | labels


def shortened(log: Read, player_id: str, name: str) -> str:
    """Cut a name down to its initials, if the reader is the public and the player has asked for that."""
    return initials_of(name) if log.shows_initials and entries_by_initials(log, player_id) else name


def _shown_as(log: Read, player_id: str) -> Player:
    return existing(log, Player, current_id(log, player_id) if log.labels_names else player_id)


def by_name(people: Iterable[Person]) -> list[Person]:
    """Sort people alphabetically, whatever their accents."""
    return sorted(people, key=lambda person: (unicodedata.normalize("NFD", person["name"]).casefold(), person["id"]))


class NameIndex:
    """Everyone on the roster, under each name that they have had, and under their federation number."""

    def __init__(self, log: Read) -> None:
        self._log = log
        self._by_key: dict[str, dict[tuple[str, str], None]] = {}  # each spelling with its bearer, in order
        self._by_number: dict[str, list[str]] = {}
        self._numbers: dict[str, str] = {}
        self._near: NearNames | None = None  # made when it is first needed
        players = {player.id: player for status in (MEMBER, GUEST) for player in log.find(Player, status=status)}
        bearers = {digest: id for id, player in players.items() for digest in (player.name, *player.former_names)}
        for digest, name in log.texts(bearers).items():
            self.add(name, bearers[digest])
        holders = {row.number: row.player for row in log.find(PlayerContact) if row.player in players}
        for digest, number in log.texts(holders).items():
            self.add_number(holders[digest], number)

    def add(self, name: str, player_id: str, number: str | None = None) -> None:
        if (key := name_key(name)) not in self._by_key and self._near:
            self._near.add(key)
        self._by_key.setdefault(key, {})[name, player_id] = None
        self.add_number(player_id, number)

    def find(self, name: str, *, exact: bool = False, number: str | None = None) -> str | None:
        """Find the id that has a number, or else that has or had a name, without following merges.

        Someone who has another number is never found. Case counts only to tell two people apart, and a namesake's label
        finds that namesake. If several people fit, it refuses, since a guess would put results on the wrong person.
        """
        return self.only(name, self.numbered(name, number) or self.called(name, exact=exact, number=number))

    def numbered(self, name: str, number: str | None) -> list[str]:
        """List an id for each person who has a number. If there are several, those who also have the name are meant."""
        wanted = number_key(number)
        holders = self._one_id_each(self._by_number.get(wanted, ()))
        holders = {person: id for person, id in holders.items() if self.number_of(person) == wanted} or holders
        named = self._one_id_each(self._bearers(name, exact=False))
        return [named[person] for person in holders if person in named] or list(holders.values())

    def called(self, name: str, *, exact: bool = False, number: str | None = None) -> list[str]:
        """List an id for each person who has or had a name and has no other number, oldest first."""
        wanted = number_key(number)
        for is_exact in (True,) if exact else (True, False):
            fitting = [id for id in self._bearers(name, is_exact) if not wanted or self.number_of(id) in ("", wanted)]
            if fitting:
                return list(self._one_id_each(fitting).values())
        return []

    def only(self, name: str, found: Sequence[str]) -> str | None:
        """Give the one id that was found for a name, or refuse if there are several."""
        if len(found) < 2:
            return next(iter(found), None)
        people = sorted(current_id(self._log, player) for player in found)
        if set(found) <= set(self._bearers(name, exact=False)):
            raise Refusal(
                "ambiguous_name",
                "More than one player is or was called {name}. Merge them, or write one of these instead: {labels}.",
                name=name,
                labels=[label_of(name, existing(self._log, Player, player)) for player in found],
            ).adding(players=people)
        raise Refusal(
            "ambiguous_number",
            "The number given for {name} belongs to more than one player: {players}. Correct it on the roster first.",
            name=name,
            players=people,
        ).adding(players=people)

    def number_of(self, player_id: str) -> str:
        """Give the `number_key` of a person's number, following merges."""
        entries = merged_ids(self._log, current_id(self._log, player_id))
        return next((self._numbers[entry] for entry in entries if entry in self._numbers), "")

    def add_number(self, player_id: str, number: str | None) -> None:
        if (key := number_key(number)) and key != (former := self._numbers.get(player_id)):
            if former:
                self._by_number[former].remove(player_id)
            self._numbers[player_id] = key
            self._by_number.setdefault(key, []).append(player_id)

    def _bearers(self, name: str, exact: bool) -> list[str]:
        bearers = self._by_key.get(name_key(name), {})
        if not bearers and (label := read_label(name)):
            plain, serial = label
            return [id for id in self._bearers(plain, exact) if existing(self._log, Player, id).serial == serial]
        return [id for spelling, id in bearers if spelling == name or not exact]

    def _one_id_each(self, ids: Iterable[str]) -> dict[str, str]:
        """Map each person's current id to the oldest of their ids among these."""
        found: dict[str, str] = {}
        for player in sorted(ids):
            found.setdefault(current_id(self._log, player), player)
        return found

    def near(self, typed: str) -> dict[str, str]:
        """Find the players with a similar name, closest first. Map each current id to the name that matched."""
        self._near, key = self._near or NearNames(self._by_key), name_key(typed)
        scored = [
            (-score, known != key, name, player)
            for known, score in self._near.find(key).items()
            for name, player in self._by_key[known]
        ]
        found: dict[str, str] = {}
        for *_, name, player in sorted(scored):
            found.setdefault(current_id(self._log, player), name)
        return found
