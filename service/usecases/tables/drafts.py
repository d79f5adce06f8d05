"""Helping to put a correction or an account together, one change at a time.

A draft is a list of changes that name actions by id, as stored ones do. So it keeps its meaning while play goes on.
"""

from collections.abc import Sequence
from typing import Any

from events.disputes.testimony import has_standard_pack
from events.games.offers import next_actions
from events.refusal import Refusal
from events.roster.projections import GUEST, MEMBER
from events.tables.changes import INSERTED, EditedStep, renaming
from events.tables.corrections import Misfit, try_out
from events.tables.redaction import as_seen
from events.tables.table import Table
from events.wording import Json
from service.storage.read import Read
from service.storage.roster import unmerged_players
from service.usecases.callers import DIRECTOR, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.paging import LARGEST_PAGE, PAGE_SIZE
from service.usecases.roster.names import NAMELESS, by_name, named
from service.usecases.tables.correcting import for_rehearsal
from service.usecases.tables.stepping import heading_of
from service.usecases.tables.viewing import TableView, load_table


@query(DIRECTOR, SCORER)
def read_draft(context: Context, log: Read, table_id: str, draft: object) -> Json:
    """The table's description with the draft: `stored` in its tidy form, as `changes` by step, and `in_words`."""
    table = load_table(context, log, table_id)
    view, changes = TableView(context, log, table, table), _by_step(table, draft)
    stored = table.read_changes(changes) if changes else []
    return (
        heading_of(log, table.id)
        | view.describe(table.play)
        | {"stored": stored, "changes": changes, "in_words": [_in_words(view, change) for change in stored]}
        | {"has_standard_pack": has_standard_pack(table.play.game)}
    )


@query(DIRECTOR, SCORER)
def list_table_entries(context: Context, log: Read, table_id: str, before: int | None = None) -> Json:
    """Latest first, a page at a time."""
    table = load_table(context, log, table_id)
    view, steps = TableView(context, log, table, table), list(enumerate(table.steps()))[:before]
    items = [view.step(number, step) for number, step in reversed(steps[-PAGE_SIZE:])]
    return {"items": items, "next": items[-1]["step"] if len(steps) > PAGE_SIZE else None}


@query(DIRECTOR, SCORER)
def list_newcomers(context: Context, log: Read) -> dict[str, str]:
    """The roster's names by id. It is not for a table's phone, which gets none."""
    players = unmerged_players(log, [MEMBER, GUEST], "", LARGEST_PAGE) if context.caller.has(*STAFF) else []
    return {one["id"]: one["name"] for one in by_name(named(log, (player.id for player in players)))}


@query(DIRECTOR, SCORER)
def show_table_entry(context: Context, log: Read, table_id: str, stored: Sequence[Json], action_id: str | None) -> Json:
    """An entry as a draft has it, and what the rules offer just before it. None stands for the table's end."""
    table = load_table(context, log, table_id)
    view, step, rename = TableView(context, log, table, table), _step_of(table, action_id), renaming(stored)
    game, entry = table.play.game, None
    if action_id:
        entry = view.step_and_action(step, table.steps()[step])
        drafted = (change["with"] for change in stored if change.get("action") == action_id and change["with"])
        entry["action"] = next(drafted, game.shapes[entry["action"]["type"]].renamed(entry["action"], rename))
    play, players = table.opening(stored), list(map(rename, table.play.tally.chips))
    if seen := as_seen(table, view.sight):
        earlier = [line for line in seen.edited(stored, log.size) if line.step < step + (line.origin == INSERTED)]
        play = try_out(play, earlier).play
    offers = next_actions(play, ()) if seen else []
    return {
        "entry": entry,
        "shapes": game.shapes,
        "offers": offers,
        "usual": {offer.action["type"]: offer.usual for offer in game.propose(play.state, ())} if offers else {},
        "used": {taken.action["type"] for taken in table.steps()},
        "players": {player: view.names.get(player, NAMELESS) for player in (*players, *play.tally.chips)},
    }


@query(DIRECTOR)
def list_misfits(context: Context, log: Read, table_id: str, stored: Sequence[Json]) -> list[Json] | None:
    """The entries that a draft leaves out of place. None if trying it would give hidden cards away."""
    table = load_table(context, log, table_id)
    view = TableView(context, log, table, table)
    try:
        seen = for_rehearsal(context, log, table, stored)
    except Refusal:
        return None
    trial = try_out(seen.opening(stored), seen.edited(stored, log.size))
    return [_misfit(view, stored, misfit) for misfit in trial.misfits]


def _misfit(view: TableView, stored: Sequence[Json], misfit: Misfit) -> Json:
    line = misfit.line
    is_whole = "hidden" not in _as_recorded(view, line)
    return {
        "id": line.id,
        "words": view.words(view.narrate(line.action)),
        "cause": view.words(misfit.cause),
        "standing": line.action | {"irregular": True} if misfit.can_stand and is_whole else None,
        "inserted_by": _inserted_by(stored, line),
    }


def _as_recorded(view: TableView, line: EditedStep) -> Json:
    return {} if line.origin == INSERTED else view.sight.action(view.table.steps()[line.step].action, line.step)


def _inserted_by(stored: Sequence[Json], line: EditedStep) -> int | None:
    """An inserted action's id ends in its count among those inserted."""
    inserts = [number for number, change in enumerate(stored) for _ in change.get("insert", ())]
    return inserts[int(line.id.partition(".")[2]) - 1] if line.origin == INSERTED else None


def _by_step(table: Table, draft: Any) -> list[Json]:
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


def _in_words(view: TableView, change: Json) -> Json:
    for kind in ("swap", "replace_player"):
        if kind in change:
            return {"kind": kind, "names": [view.names.get(player, NAMELESS) for player in change[kind]]}
    step, table = view.table.step_of(change.get("action") or change.get("before")), view.table
    new = change.get("insert") or filter(None, [change["with"]])
    return {
        "kind": "insert" if "insert" in change else "replace" if change["with"] else "strike",
        "old": None if step is None else view.words(view.narrate(table.steps()[step].action)),
        "new": " ".join(view.words(table.play.game.narrate(action)) for action in new),
    }
