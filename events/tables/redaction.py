"""Taking out of a table the cards that a viewer may not see.

Only `TableView` calls these functions. Its module, `service/usecases/tables/viewing.py`, says how they fit together.
"""

from collections.abc import Sequence
from typing import Any, NewType

from events.games.game import Action, Game
from events.games.play import Play, advance, read_action, record
from events.games.sight import Sight
from events.refusal import Refusal
from events.tables.changes import ENTERED, named_ids
from events.tables.events import StoredChange
from events.tables.rounds import cards_in, laid, round_of, secret_fields
from events.tables.seats import renaming_between
from events.tables.table import Table

RedactedTable = NewType("RedactedTable", Table)  # holds no card that is hidden from its viewer


def deduced_hands(play: Play, actions: Sequence[Action], seen: Sequence[Action], step: int) -> dict[str, list[str]]:
    """Work out from later play which cards, never written down, each player held after `step` actions.

    `seen` is `actions` as the viewer may see them, so nothing is deduced from a hidden card.
    """
    game, span = play.game, round_of(play, step)
    before = actions[span.start : step]
    if not any(game.moves[action["type"]].deals for action in before):
        return {}
    written = {card for action in before for name in secret_fields(game, action) for card in cards_in(action[name])}
    hands: dict[str, list[str]] = {}
    for _, player, card in laid(game, seen[step : span.stop]):
        if card not in written:
            hands.setdefault(player, []).append(card)
    return hands


def before_cards_were_laid(table: Table, play: Play) -> Play:
    """Wind one moment of a table back to just before the first card of its round was played."""
    steps = table.steps()
    so_far = range(round_of(play, play.steps).start, play.steps)
    first = next((number for number in so_far if play.game.moves[steps[number].action["type"]].lays), None)
    return play if first is None else table.play_after(first)


def as_hidden_as(current: Table, version: Table) -> Play:
    """Return another version's play, marked so that it shows no hand which the current version hides.

    A round that is live now counts as live there too, and a hand that is folded now counts as folded.

    Otherwise a preview that ends a round, or an ending since taken back, would lay the hands open.
    """
    if version.version == current.version:
        return version.play
    now, as_then = current.play.tally.rounds, renaming_between(current, version)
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
        concealed = {*round_.concealed, *(as_then(player) for number in numbers for player in now[number].concealed)}
        rounds.append(round_._replace(concealed=sorted(concealed)))
        first = round_.end
    return version.play._replace(tally=version.play.tally._replace(rounds=tuple(rounds)))


def as_seen(table: Table, sight: Sight) -> RedactedTable | None:
    """Rebuild the table as if the cards hidden from a viewer had never been written down.

    Nothing that is tried on the result can give them away. Return None if the record makes no sense without them.
    """
    steps = table.steps()
    shown = [sight.action(step.action, number) for number, step in enumerate(steps)]
    if all("hidden" not in action for action in shown):
        return RedactedTable(table)
    play, last = table.opening(), None
    try:
        for step, action in zip(steps, shown, strict=True):
            kept = _written_blind(play.game, step.action, action)
            play, outcome = record(play, read_action(play.game, kept))
            last = step._replace(action=kept, outcome=outcome, previous=last)
    except Refusal:
        return None
    was, now = table.play.tally, play.tally
    if (was.chips, was.points) != (now.chips, now.points):
        return None
    return RedactedTable(table.with_steps(play, last))


def evidence(table: Table, sight: Sight, disputed: str | None, changes: Sequence[StoredChange]) -> RedactedTable | None:
    """Return the record against which a testimony is judged.

    A live round that makes no sense without its hidden cards is left out. Return None if the testimony is about it.
    """
    if seen := as_seen(table, sight):
        return seen
    earlier = _finished_rounds(table)
    adds_at_end = any(change.get("before", "") is None for change in changes)
    return None if adds_at_end or {disputed, *named_ids(changes)} - {*earlier.ids()} else as_seen(earlier, sight)


def for_preview(table: Table, sight: Sight, changes: Sequence[StoredChange], position: int) -> Table:
    """Return the table on which to try changes without giving hidden cards away, or refuse if there is none.

    A preview leaves no trace, so on the true table a caller could try each card in turn. If the table cannot be
    redacted, the true one serves for changes that write no action in or after the first round with hidden cards.
    """
    if seen := as_seen(table, sight):
        return seen
    hidden = (number for number, step in enumerate(table.steps()) if "hidden" in sight.action(step.action, number))
    first = 0 if sight.viewer.absent else round_of(table.play, next(hidden)).start
    is_new = any(line.origin != ENTERED and line.step >= first for line in table.edited(changes, position))
    # Other options, such as a smaller pack, are tried against every card.
    is_new = is_new or any("options" in change for change in changes)
    # Where even played cards are hidden, a bare strike could name one, in saying why a later entry no longer fits.
    if is_new or (sight.viewer.absent and named_ids(changes)):
        raise Refusal(
            "hidden_cards", "A preview would give hidden cards away. Wait for the round's end, or go without."
        )
    return table


def _finished_rounds(table: Table) -> Table:
    """Return the table without its live round."""
    steps, play = table.steps()[: round_of(table.play, table.play.steps).start], table.opening()
    for step in steps:
        play, _ = advance(play, step.action)
    return table.with_steps(play, steps[-1] if steps else None)


def _written_blind(game: Game[Any], action: Action, shown: Action) -> Action:
    """Rewrite an action as a scorer would have entered it who saw only what is `shown`."""
    kept = {name: value for name, value in shown.items() if name != "hidden" and value != {}}
    # Everyone sees how many cards change hands, and some moves accept that number in place of the cards.
    if "hidden" in shown and (count_field := game.moves[action["type"]].count_field):
        kept[count_field] = len(action[shown["hidden"][0]])
    return kept
