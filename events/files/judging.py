"""Reading and judging a table record for an import. It needs no club, so a second process can do it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from events.games.fields import NEWCOMER
from events.games.game import Action, Game
from events.games.play import not_at_table, read_action, start
from events.games.registry import find_game
from events.log.canonical import canonical_bytes
from events.refusal import Refusal
from events.tables.judged import Judged, judge_actions
from events.wording import Json

Ids = Mapping[str, str]  # by the names in a record


class JudgedTable(NamedTuple):
    players: list[str]
    options: Json
    actions: Judged


class ReadRecord(NamedTuple):
    """A record whose fields have been checked, with its actions in their stored form."""

    game: Game[object]
    players: list[str]
    options: Json
    actions: list[Action]

    def renamed(self, ids: Ids) -> "ReadRecord":
        def rename(name: str) -> str:
            if name not in ids:
                raise not_at_table(name)
            return ids[name]

        game = self.game
        actions = [game.shapes[action["type"]].renamed(action, rename) for action in self.actions]
        return ReadRecord(game, list(map(rename, self.players)), game.options.renamed(self.options, rename), actions)

    def digest(self, date: str | None) -> bytes:
        return sha256(canonical_bytes([self.game.name, self.options, date, self.players, self.actions])).digest()

    def judged(self) -> JudgedTable:
        play = start(self.game, self.players, self.options)
        return JudgedTable(self.players, self.options, judge_actions(play, self.actions))


class Guess(NamedTuple):
    """A record, and the players whom its names are expected to mean once its turn comes."""

    record: Json
    date: str | None
    first_bearers: Ids
    seated: Ids  # differs where players have been merged


class JudgedAhead(NamedTuple):
    """What a record comes to if its names do mean these players."""

    first_bearers: Ids
    seated: Ids
    names: list[str]
    digest: bytes
    table: JudgedTable


def read_record(record: Json) -> tuple[ReadRecord, list[str]]:
    """Check a record's fields, and list the names of everyone who takes part."""
    game = find_game(record.get("game"))
    play = start(game, record.get("players"), record.get("options"))
    if type(record.get("actions", [])) is not list:
        raise Refusal("malformed", "`actions` is not a list.")
    actions = [read_action(game, action) for action in record.get("actions", [])]
    return ReadRecord(game, record["players"], play.options, actions), [*play.tally.chips, *_newcomers(game, actions)]


def likely_names(record: Json) -> list[str]:
    """List a record's names without checking its actions. A record that cannot be opened has none."""
    try:
        game = find_game(record.get("game"))
        return [
            *start(game, record.get("players"), record.get("options")).tally.chips,
            *_newcomers(game, record.get("actions", [])),
        ]
    except (Refusal, LookupError, TypeError):
        return []


def judge_ahead(guesses: Sequence[Guess | None]) -> list[JudgedAhead | None]:
    """Judge some records. One that is refused gets None, and the importer finds the reason when its turn comes."""
    return [guess and _judged_ahead(guess) for guess in guesses]


def _judged_ahead(guess: Guess) -> JudgedAhead | None:
    record, date, first_bearers, seated = guess
    with suppress(Refusal):
        read, names = read_record(record)
        renamed = read.renamed(first_bearers)
        table = (renamed if seated == first_bearers else read.renamed(seated)).judged()
        return JudgedAhead(first_bearers, seated, names, renamed.digest(date), table)
    return None


def _newcomers(game: Game[object], actions: Sequence[Action]) -> Iterator[str]:
    for_moves = {
        move: names
        for move, shape in game.shapes.items()
        if (names := [name for name, kind in shape.with_players.items() if kind is NEWCOMER])
    }
    for action in actions if for_moves else ():
        for name in for_moves.get(action["type"], ()):
            if name in action and type(action[name]) is str:
                yield action[name]
