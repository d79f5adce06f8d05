"""What every simulator needs: a record that is judged as it is written, and a shuffled pack."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Generic

from events.games.game import Action, State, TableRecord
from events.games.play import read_action, record, start
from events.games.registry import find_game


class Scribe(Generic[State]):
    """Writes a table record, and has the rules judge each action as it is written."""

    def __init__(self, game: str, state_type: type[State], players: list[str], options: Mapping[str, object]) -> None:
        self.play = start(find_game(game), players, options)
        self.record = TableRecord(game=game, players=players, options=dict(options), actions=[])
        self._state_type = state_type

    @property
    def state(self) -> State:
        return self.play.state_as(self._state_type)

    def write(self, kind: str, **fields: object) -> None:
        action = read_action(self.play.game, {"type": kind, **fields})
        self.play, _ = record(self.play, action)
        self.record["actions"].append(action)

    def finish(self) -> TableRecord:
        if not self.play.finished:
            self.write("end")
        return self.record


def dealt(random: Random, pack: Sequence[str], players: Sequence[str], size: int) -> dict[str, list[str]]:
    cards = random.sample(pack, len(pack))
    return {player: cards[place * size : (place + 1) * size] for place, player in enumerate(players)}


def without_dealt_hands(table: TableRecord, keep: Collection[str] = ()) -> TableRecord:
    """Remove the hands from every deal, except those of the players in `keep`."""

    def hidden(action: Action) -> Action:
        kept = {player: cards for player, cards in action.get("hands", {}).items() if player in keep}
        return {name: value for name, value in action.items() if name != "hands"} | ({"hands": kept} if kept else {})

    return table | {"actions": list(map(hidden, table["actions"]))}
