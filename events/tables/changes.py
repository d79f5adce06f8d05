"""The changes that a correction makes, or that a testimony says should be made.

People name actions by step. A stored change names them by permanent id, so it means the same whatever follows.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from events.games.fields import PLAYER, Integer, ListOf, Shape
from events.games.game import Action, Game
from events.games.play import not_at_table, read_action
from events.games.registry import find_game
from events.refusal import Refusal, TooLarge
from events.tables.events import StoredChange
from events.wording import Json

MOST_CHANGES = 1000
MOST_CHIP_VALUE = 1000
ENTERED, REPLACED, INSERTED, RECONSTRUCTED = ORIGINS = ("entered", "replaced", "inserted", "reconstructed")
_TWO_PLAYERS = ListOf(PLAYER, 2, 2)


class EditedStep(NamedTuple):
    """One of a table's actions, once changes have been applied."""

    id: str
    action: Action
    step: int  # before the changes; for an insertion, the step that it goes before
    origin: str = ENTERED


def read_changes(
    game: Game[Any], ids: Sequence[str], participants: Collection[str], given: object
) -> list[StoredChange]:
    """Bring changes into their stored form, without asking whether the result fits the rules."""
    if type(given) is not list or not given:
        raise (
            Refusal("malformed", "`changes` is a list of at least one change.")
            .on_a_page("Nothing has been changed yet.")
            .adding(field="changes")
        )
    if len(given) > MOST_CHANGES:
        raise TooLarge("too_many_changes", "A correction makes at most {most} changes.", most=MOST_CHANGES)
    changes: list[StoredChange] = []
    for number, change in enumerate(given, start=1):
        try:
            changes.append(_read_change(game, ids, change))
            _must_agree_with_others(changes, participants)
        except Refusal as refusal:
            raise refusal.within("Change {number}: {cause}", number=number).adding(field="changes") from None
    return changes


def _read_change(game: Game[Any], ids: Sequence[str], change: Any) -> StoredChange:
    match sorted(change) if type(change) is dict else None:
        case ["step", "with"]:
            replacement = None if change["with"] is None else read_action(game, change["with"])
            return {"action": ids[step_in(change["step"], len(ids) - 1)], "with": replacement}
        case ["before", "insert"] if type(change["insert"]) is list and change["insert"]:
            step = step_in(change["before"], len(ids))
            actions = [read_action(game, action) for action in change["insert"]]
            return {"before": ids[step] if step < len(ids) else None, "insert": actions}
        case ["swap"]:
            return {"swap": _TWO_PLAYERS.read(change["swap"])}
        case ["replace_player"]:
            return {"replace_player": _TWO_PLAYERS.read(change["replace_player"])}
        case ["rules"]:
            return {"rules": _newer_rules(game, Integer().read(change["rules"]))}
        case ["options"]:
            return {"options": _changed_options(game, change["options"])}
        case ["chip_value"]:
            return {"chip_value": Integer(0, MOST_CHIP_VALUE).read(change["chip_value"])}
    raise Refusal(
        "malformed",
        "A change has `step` and `with`, `before` and `insert`, `swap`, `replace_player`, `options` or `chip_value`.",
    )


def _changed_options(game: Game[Any], given: Any) -> Json:
    """Read the options that change. One that names a player is changed by replacing that player."""
    impersonal = {name: kind for name, kind in game.options.fields.items() if not kind.names_players}
    read = Shape(optional=impersonal).read(given)
    return {name: read.get(name) for name in given}


def options_after(options: Json, changes: Sequence[StoredChange]) -> Json:
    """Apply changes of options. One that is dropped takes its default again when the table is started."""
    for change in changes:
        if "options" in change:
            options = {name: value for name, value in (options | change["options"]).items() if value is not None}
    return options


def chip_value_after(chip_value: int, changes: Sequence[StoredChange]) -> int:
    return next((change["chip_value"] for change in reversed(changes) if "chip_value" in change), chip_value)


def _newer_rules(game: Game[Any], version: int) -> int:
    if version <= game.version:
        raise Refusal(
            "older_rules", "The table has version {version} of its rules. Name a newer one.", version=game.version
        )
    return find_game(game.name, version).version


def rules_after(game: Game[Any], changes: Sequence[StoredChange]) -> Game[Any]:
    versions = [change["rules"] for change in changes if "rules" in change]
    return find_game(game.name, max(versions)) if versions else game


def step_in(given: object, last: int) -> int:
    step = Integer().read(given)
    if step > last:
        raise Refusal("out_of_range", "The table has no step {step}.", step=step).adding(field="step")
    return step


def _must_agree_with_others(changes: Sequence[StoredChange], participants: Collection[str]) -> None:
    *earlier, change = changes
    if "action" in change and any(other.get("action") == change["action"] for other in earlier):
        raise Refusal("changed_twice", "That step is already changed. Give each step one change.")
    if pair := _pair(change):
        rename = renaming(earlier)
        present = set(map(rename, participants))
        if pair[0] == pair[1] or ("replace_player" in change and pair[1] in present):
            raise Refusal("repeated_player", "{player} is at the table twice.", player=pair[1])
        for player in pair if "swap" in change else pair[:1]:
            if player not in present:
                raise not_at_table(player)


def _pair(change: StoredChange) -> list[str] | None:
    return change.get("swap") or change.get("replace_player")


def reseats(changes: Sequence[StoredChange]) -> bool:
    return any(map(_pair, changes))


def renaming(changes: Sequence[StoredChange]) -> Callable[[str], str]:
    """Return a function that maps each recorded player to the one who, by these changes, really sat there."""
    recorded_as: dict[str, str] = {}
    for first, second in filter(None, map(_pair, changes)):
        recorded_as[first], recorded_as[second] = recorded_as.get(second, second), recorded_as.get(first, first)
    really = {recorded: real for real, recorded in recorded_as.items()}
    return lambda player: really.get(player, player)


def named_ids(changes: Sequence[StoredChange]) -> list[str]:
    """List the ids of the actions that the changes strike, replace, or insert before."""
    return [found for change in changes if (found := change.get("action") or change.get("before"))]


def edited(
    game: Game[Any], recorded: Sequence[tuple[str, Action]], changes: Sequence[StoredChange], at: int
) -> list[EditedStep]:
    """Apply changes to a table's actions. `at` is the correction's log position, which gives inserted actions ids.

    A change of seats renames players only in recorded actions, since new ones already name the right players.
    """
    if not {action_id for action_id, _ in recorded}.issuperset(named_ids(changes)):
        raise Refusal("action_struck", "An action that this rests on has since been struck.")
    rename = renaming(changes)
    replacements = {change["action"]: change["with"] for change in changes if "action" in change}
    insertions = defaultdict(list)
    added = [(change["before"], action) for change in changes for action in change.get("insert", ())]
    for number, (before, action) in enumerate(added, start=1):
        insertions[before].append((f"{at}.{number}", action))
    lines = []
    for step, (action_id, action) in enumerate(recorded):
        lines += [EditedStep(new_id, new, step, INSERTED) for new_id, new in insertions.get(action_id, ())]
        if action_id not in replacements:
            lines.append(EditedStep(action_id, game.shapes[action["type"]].renamed(action, rename), step))
        elif replacement := replacements[action_id]:
            lines.append(EditedStep(action_id, replacement, step, REPLACED))
    return lines + [EditedStep(new_id, new, len(recorded), INSERTED) for new_id, new in insertions.get(None, ())]


def new_actions(changes: Sequence[StoredChange]) -> list[Action]:
    """List the actions that the changes insert, or put in place of others."""
    return [action for change in changes for action in (*change.get("insert", ()), change.get("with")) if action]
