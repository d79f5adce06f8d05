"""Reading the rounds of a table: which steps each has, and which cards its actions name."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from events.games.game import Action, Game
from events.games.play import Play


def round_of(play: Play, step: int) -> range:
    """Return the steps of the round that holds this step. A live round ends at the latest one."""
    bounds = [0, *(round_.end for round_ in play.tally.rounds), play.steps]
    number = play.tally.round_at(step)
    return range(bounds[number], bounds[number + 1])


def last_hand_step(play: Play, actions: Sequence[Action]) -> int:
    """Return how many actions to show for a look at the last hand that was played.

    That is up to its first cards if any were recorded, and otherwise up to its result.
    """
    bounds = [0, *(round_.end for round_ in play.tally.rounds), play.steps]
    for start, end in reversed(list(pairwise(bounds))):
        steps, kinds = range(start, end), [action["type"] for action in actions[start:end]]
        # A deal that the table's end cut off was never played.
        played = [kind for kind in kinds[kinds.index("deal") + 1 :] if kind != "end"] if "deal" in kinds else []
        if played or "result" in kinds:
            with_cards = next((step for step in steps if _has_cards(play.game, actions[step])), None)
            return end - (kinds[-1] == "end") if with_cards is None else with_cards + 1
    return play.steps


def _has_cards(game: Game[Any], action: Action) -> bool:
    return bool(secret_fields(game, action) or action.get(game.moves[action["type"]].lays or ""))


def cards_in(value: object) -> list[str]:
    """List the cards in a field that holds one, a list of them, or a list for each player."""
    if isinstance(value, dict | list):
        return [card for item in (value.values() if isinstance(value, dict) else value) for card in cards_in(item)]
    return [value] if isinstance(value, str) else []


def secret_fields(game: Game[Any], action: Action) -> list[str]:
    move = game.moves[action["type"]]
    return [name for name in (*move.secret, *move.secret_from_all) if name in action]


def laid(game: Game[Any], actions: Sequence[Action]) -> Iterator[tuple[int, str, str]]:
    """Yield each card that is played in these actions and was already held before the first of them.

    Each comes as the action's index, the player and the card.
    """
    changed = set()
    for number, action in enumerate(actions):
        move, by = game.moves[action["type"]], action.get("by")
        if move.lays and by and by not in changed:
            yield from ((number, by, card) for card in cards_in(action.get(move.lays)))
        if move.changes_hand:
            changed.add(by)
