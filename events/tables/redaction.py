"""What later events tell about an earlier moment: which cards were held, and which must stay hidden."""

from collections.abc import Iterator, Sequence
from typing import Any

from events.games.game import Action, Game
from events.games.play import Play, advance, read_action, record
from events.games.sight import Sight
from events.refusal import Refusal
from events.tables.table import Table

DEAL = "deal"


def round_of(play: Play, step: int) -> range:
    """The steps of the round that holds this one, so far."""
    bounds = [0, *(round_.end for round_ in play.tally.rounds), play.steps]
    number = play.tally.round_at(step)
    return range(bounds[number], bounds[number + 1])


def cards_in(value: object) -> list[str]:
    """The cards in a field that holds one, a list of them, or a list for each player."""
    if isinstance(value, dict | list):
        return [card for item in (value.values() if isinstance(value, dict) else value) for card in cards_in(item)]
    return [value] if isinstance(value, str) else []


def secret_fields(game: Game[Any], action: Action) -> list[str]:
    move = game.moves[action["type"]]
    return [name for name in (*move.secret, *move.secret_from_all) if name in action]


def laid(game: Game[Any], actions: Sequence[Action]) -> Iterator[tuple[int, str, str]]:
    """Place, player and card, for each card that its player already held before the first of these actions."""
    changed = set()
    for number, action in enumerate(actions):
        move, by = game.moves[action["type"]], action.get("by")
        if move.lays and by and by not in changed:
            yield from ((number, by, card) for card in cards_in(action.get(move.lays)))
        if move.changes_hand:
            changed.add(by)


def deduced_hands(play: Play, actions: Sequence[Action], seen: Sequence[Action], step: int) -> dict[str, list[str]]:
    """Cards that nobody wrote down, but that were held after `step` actions since they were played later.

    `seen` is `actions` as the viewer may see them, so nothing is deduced from a hidden card.
    """
    game, span = play.game, round_of(play, step)
    before = actions[span.start : step]
    if all(action["type"] != DEAL for action in before):
        return {}
    written = {card for action in before for name in secret_fields(game, action) for card in cards_in(action[name])}
    hands: dict[str, list[str]] = {}
    for _, player, card in laid(game, seen[step : span.stop]):
        if card not in written:
            hands.setdefault(player, []).append(card)
    return hands


def before_cards_were_laid(table: Table, play: Play) -> Play:
    """One moment of a table, wound back to before the first card of its round was played."""
    steps = table.steps()
    so_far = range(round_of(play, play.steps).start, play.steps)
    first = next((number for number in so_far if play.game.moves[steps[number].action["type"]].lays), None)
    return play if first is None else table.play_after(first)


def as_hidden_as(current: Table, version: Table) -> Play:
    """Another version's play, with no round over or hand shown that is still live or folded in the current one.

    Otherwise a preview that ends a round, or an ending since taken back, would lay the hands open.
    """
    if version.version == current.version:
        return version.play
    now = current.play.tally.rounds
    dealt_in = {
        step.id: current.play.tally.round_at(number)
        for number, step in enumerate(current.steps())
        if secret_fields(current.play.game, step.action)
    }
    ids, rounds, first = version.ids(), [], 0
    for round_ in version.play.tally.rounds:
        numbers = {dealt_in[action_id] for action_id in ids[first : round_.end] if action_id in dealt_in}
        if len(now) in numbers:
            break
        concealed = {*round_.concealed, *(player for number in numbers for player in now[number].concealed)}
        rounds.append(round_._replace(concealed=sorted(concealed)))
        first = round_.end
    return version.play._replace(tally=version.play.tally._replace(rounds=tuple(rounds)))


def as_seen(table: Table, sight: Sight) -> Table | None:
    """The table as if the cards hidden from a viewer had never been written down.

    Whatever is tried on it can give none of them away. None if the record makes no sense without them.
    """
    steps = table.steps()
    shown = [sight.action(step.action, number) for number, step in enumerate(steps)]
    if all("hidden" not in action for action in shown):
        return table
    play, last = table.opening(), None
    try:
        for step, action in zip(steps, shown, strict=True):
            kept = _written_blind(play.game, step.action, action)
            play, outcome = record(play, read_action(play.game, kept))
            last = step._replace(action=kept, outcome=outcome, previous=last)
    except Refusal:
        return None
    was, now = table.play.tally, play.tally
    return table._replace(play=play, last=last) if (was.chips, was.points) == (now.chips, now.points) else None


def finished_rounds(table: Table) -> Table:
    """The table without its live round."""
    steps, play = table.steps()[: round_of(table.play, table.play.steps).start], table.opening()
    for step in steps:
        play, _ = advance(play, step.action)
    return table._replace(play=play, last=steps[-1] if steps else None)


def _written_blind(game: Game[Any], action: Action, shown: Action) -> Action:
    kept = {name: value for name, value in shown.items() if name != "hidden" and value != {}}
    # Everyone sees how many cards change hands, and a move with a `count` takes that in their place.
    if "hidden" in shown and "count" in game.moves[action["type"]].optional:
        kept["count"] = len(action[shown["hidden"][0]])
    return kept
