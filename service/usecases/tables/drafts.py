"""Helping to put a correction or a testimony together, one change at a time.

A draft is a list of changes that name actions by id, as stored ones do. So it keeps its meaning while play goes on.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from events.disputes.testimony import has_standard_pack
from events.games.fields import Shape
from events.games.game import Action
from events.games.offers import NextAction, next_actions
from events.refusal import Refusal
from events.roster.projections import GUEST, MEMBER
from events.tables.changes import INSERTED, EditedStep, chip_value_after, new_actions, renaming
from events.tables.corrections import Misfit, try_out
from events.tables.events import StoredChange
from events.tables.table import Table
from events.wording import Json
from service.storage.read import Read
from service.storage.roster import unmerged_players
from service.usecases.callers import DIRECTOR, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.paging import LARGEST_PAGE, PAGE_SIZE
from service.usecases.roster.names import NAMELESS, by_name, named
from service.usecases.tables.loading import load_table
from service.usecases.tables.replies import DescribedStep, StepWithAction, TableDescription, TableHeading
from service.usecases.tables.stepping import heading_of
from service.usecases.tables.viewing import TableView, view_table


class SeatChangeInWords(TypedDict):
    kind: Literal["swap", "replace_player"]
    names: list[str]


class ActionChangeInWords(TypedDict):
    kind: Literal["insert", "replace", "strike"]
    old: str | None  # the action changed, or inserted before; None at the table's end
    new: str


class ChangedOption(TypedDict):
    name: str  # one of the game's options, or `chip_value`
    old: object
    new: object  # None where it is not set


class OptionsChangeInWords(TypedDict):
    kind: Literal["options"]
    changed: list[ChangedOption]


ChangeInWords = SeatChangeInWords | ActionChangeInWords | OptionsChangeInWords


class DraftedTable(TableHeading, TableDescription):
    """A table as it stands, with a draft in three forms."""

    stored: list[StoredChange]
    changes: list[Json]  # naming steps, as a correction or a testimony takes them
    in_words: list[ChangeInWords]
    drafted_options: Json
    drafted_chip_value: int
    has_standard_pack: bool


class EntryPage(TypedDict):
    items: list[DescribedStep]
    next: int | None  # the `before` of the next page
    boards: list[int | None]  # of every step


class DraftedEntry(TypedDict):
    """What the form for one entry needs."""

    entry: StepWithAction | None  # None at the table's end
    shapes: Mapping[str, Shape]
    offers: list[NextAction]
    usual: dict[str, Mapping[str, object]]  # by type of action, what its form starts with
    used: set[str]  # the types of action that the table has recorded
    players: dict[str, str]  # names by id


class DescribedMisfit(TypedDict):
    id: str
    words: str
    cause: str
    standing: Action | None  # the same action marked as irregular, if it could stand so
    inserted_by: int | None  # the index of the change that inserted it


@query(DIRECTOR, SCORER)
def read_draft(context: Context, log: Read, table_id: str, draft: object) -> DraftedTable:
    """Check a draft, and describe it together with its table."""
    table = load_table(context, log, table_id)
    view, changes = view_table(context, log, table), _by_step(table, draft)
    stored = table.read_changes(changes) if changes else []
    return {
        **heading_of(log, table.id),
        **view.describe(),
        "stored": stored,
        "changes": changes,
        "in_words": [_in_words(table, view, change) for change in stored],
        "drafted_options": table.opening(stored).options,
        "drafted_chip_value": chip_value_after(table.chip_value, stored),
        "has_standard_pack": has_standard_pack(view.game),
    }


@query(DIRECTOR, SCORER)
def list_table_entries(context: Context, log: Read, table_id: str, before: int | None = None) -> EntryPage:
    """List a table's entries, latest first, a page at a time."""
    view = view_table(context, log, load_table(context, log, table_id))
    numbers = range(view.last_step)[:before]
    items = [view.step(number) for number in reversed(numbers[-PAGE_SIZE:])]
    return EntryPage(items=items, next=items[-1]["step"] if len(numbers) > PAGE_SIZE else None, boards=view.boards())


@query(DIRECTOR, SCORER)
def list_newcomers(context: Context, log: Read) -> dict[str, str]:
    """Give the roster's names by id, for bringing a player to a table. A table's own phone gets none."""
    players = unmerged_players(log, [MEMBER, GUEST], "", LARGEST_PAGE) if context.caller.has(*STAFF) else []
    return {one["id"]: one["name"] for one in by_name(named(log, (player.id for player in players)))}


@query(DIRECTOR, SCORER)
def show_table_entry(
    context: Context, log: Read, table_id: str, stored: Sequence[StoredChange], action_id: str | None
) -> DraftedEntry:
    """Show an entry as a draft has it, and what the rules offer just before it. No id means the table's end."""
    table = load_table(context, log, table_id)
    view, step, rename = view_table(context, log, table), _step_of(table, action_id), renaming(stored)
    game, entry = table.play.game, None
    if action_id:
        entry = view.step_with_action(step)
        drafted = (change["with"] for change in stored if change.get("action") == action_id and change["with"])
        entry["action"] = next(drafted, game.shapes[entry["action"]["type"]].renamed(entry["action"], rename))
    play, players = table.opening(stored), list(map(rename, table.play.tally.chips))
    if seen := view.redacted():
        earlier = [line for line in seen.edited(stored, log.size) if line.step < step + (line.origin == INSERTED)]
        play = try_out(play, earlier).play
    offers = next_actions(play, ()) if seen else []
    return {
        "entry": entry,
        "shapes": game.shapes,
        "offers": offers,
        "usual": {offer.action["type"]: offer.usual for offer in game.propose(play.state, ())} if offers else {},
        "used": {action["type"] for action in view.actions()},
        "players": {player: view.names.get(player, NAMELESS) for player in (*players, *play.tally.chips)},
    }


@query(DIRECTOR)
def list_misfits(
    context: Context, log: Read, table_id: str, stored: Sequence[StoredChange]
) -> list[DescribedMisfit] | None:
    """List the entries that no longer fit under a draft. Return None if trying it would give hidden cards away."""
    table = load_table(context, log, table_id)
    view = view_table(context, log, table)
    try:
        seen = view.for_preview(stored)
    except Refusal:
        return None
    trial = try_out(seen.opening(stored), seen.edited(stored, log.size))
    return [_misfit(view, stored, misfit) for misfit in trial.misfits]


def _misfit(view: TableView, stored: Sequence[StoredChange], misfit: Misfit) -> DescribedMisfit:
    line = misfit.line
    is_whole = line.origin == INSERTED or not view.hides_cards_at(line.step)
    return {
        "id": line.id,
        "words": view.narrate(line.action),
        "cause": view.words(misfit.cause),
        "standing": line.action | {"irregular": True} if misfit.can_stand and is_whole else None,
        "inserted_by": _inserted_by(stored, line),
    }


def _inserted_by(stored: Sequence[StoredChange], line: EditedStep) -> int | None:
    """Find which change inserted an action. Such an action's id ends in its count among all those inserted."""
    inserts = [number for number, change in enumerate(stored) for _ in change.get("insert", ())]
    return inserts[int(line.id.partition(".")[2]) - 1] if line.origin == INSERTED else None


def _by_step(table: Table, draft: Any) -> list[Json]:
    """Turn the action ids of an unchecked draft into steps, which is how a caller would give its changes."""
    if type(draft) is not list or any(type(change) is not dict or "rules" in change for change in draft):
        raise Refusal("malformed", "These changes cannot be read. Start again from the table.")
    changes = [dict(change) for change in draft]
    for change in changes:
        if "action" in change:
            change["step"] = _step_of(table, change.pop("action"))
        if "before" in change:
            change["before"] = _step_of(table, change["before"])
    return changes


def _step_of(table: Table, action_id: str | None) -> int:
    step = table.play.steps if action_id is None else table.step_of(action_id)
    if step is None:
        raise Refusal("action_struck", "That entry has been struck meanwhile. Start again from the table.")
    return step


def _in_words(table: Table, view: TableView, change: StoredChange) -> ChangeInWords:
    if "chip_value" in change:
        changed = [ChangedOption(name="chip_value", old=table.chip_value, new=change["chip_value"])]
        return OptionsChangeInWords(kind="options", changed=changed)
    if "options" in change:
        old, new = table.play.options, table.play.game.options.defaults
        changed = [
            ChangedOption(name=name, old=old.get(name), new=new.get(name) if value is None else value)
            for name, value in change["options"].items()
        ]
        return OptionsChangeInWords(kind="options", changed=changed)
    if pair := change.get("swap") or change.get("replace_player"):
        names = [view.names.get(player, NAMELESS) for player in pair]
        return SeatChangeInWords(kind="swap" if "swap" in change else "replace_player", names=names)
    step = view.step_of(change.get("action") or change.get("before"))
    return ActionChangeInWords(
        kind="insert" if "insert" in change else "replace" if change["with"] else "strike",
        old=None if step is None else view.step(step)["words"],
        new=" ".join(view.words(view.game.narrate(action)) for action in new_actions([change])),
    )
