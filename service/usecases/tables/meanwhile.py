"""What waits on a phone, and what its table has recorded meanwhile."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from events.disputes.projections import Dispute
from events.games.fields import Integer
from events.games.game import Action
from events.refusal import Refusal, TooLarge
from events.tables.changes import ENTERED
from events.tables.events import ACTION_RECORDED, TABLE_CORRECTED
from events.tables.rounds import round_of
from events.tables.table import Table, fold_table
from service.storage.read import Read
from service.usecases.callers import DIRECTOR
from service.usecases.context import Context
from service.usecases.tables.entries import is_by_phone
from service.usecases.tables.viewing import view_table

MOST_WAITING = 500
_AGE_MS = Integer(0, 10**13)


class Waiting(NamedTuple):
    """An entry that a phone has not been able to store."""

    key: str
    action: Action | None  # as the pad made it; None for an undo
    version: int  # the table's, as the phone expected it to be
    made: datetime | None  # by the server's clock; None from the first release's pad


class Recorded(NamedTuple):
    id: str
    step: int
    action: Action  # as the caller may see it
    recorded: datetime
    is_new: bool  # the phone had not seen it


class Meanwhile(NamedTuple):
    waiting: dict[str, Waiting]  # by key, in the order in which they were made
    recorded: dict[str, Recorded]  # by id, from the first that is new or undone to the table's end
    undone: dict[str, str | None]  # for each undo's key, the id of its entry, or None if that has gone already
    fixed: int  # this many steps are closed to the caller: nothing can be put before them, nor can they be struck
    has_hidden_cards: bool  # in the live round
    may_strike: bool
    is_amended: bool  # by a take-back, a correction or a ruling


def read_waiting(given: object, now: str) -> dict[str, Waiting]:
    """Read a phone's list of entries. Each has a `key` and a `version`, and may have an `action` and an `age`."""
    if type(given) is not list or not given:
        raise unreadable()
    if len(given) > MOST_WAITING:
        raise TooLarge("too_many_waiting", "At most {most} entries can be put in order at once.", most=MOST_WAITING)
    waiting: dict[str, Waiting] = {}
    for entry in given:
        if type(entry) is not dict or type(key := entry.get("key")) is not str or key in waiting:
            raise unreadable()
        action, age = entry.get("action"), entry.get("age")
        if action is not None and type(action) is not dict:
            raise unreadable()
        made = None if age is None else datetime.fromisoformat(now) - timedelta(milliseconds=_AGE_MS.read(age))
        waiting[key] = Waiting(key, action, Integer(1).read(entry.get("version")), made)
    return waiting


def unreadable() -> Refusal:
    return Refusal("malformed", "The waiting entries cannot be read. Open the table's page again.")


def compare(context: Context, log: Read, table: Table, waiting: dict[str, Waiting]) -> Meanwhile:
    """Find what the phone has missed since its first waiting entry, and how much of the record is open to it."""
    view, steps, events = view_table(context, log, table), table.steps(), log.stream(table.id)
    version = min(entry.version for entry in waiting.values())
    seen, is_amended = fold_table(events[:version]), not all(map(ACTION_RECORDED.matches, events[version:]))
    known, step_of = set(seen.ids()), {step.id: number for number, step in enumerate(steps)}
    # Only the first entry can be an undo of something recorded. Any other undoes an entry that was never stored.
    latest = seen.last.id if seen.last and seen.last.id in step_of else None
    undone = {key: None if place else latest for place, key in enumerate(waiting) if waiting[key].action is None}
    listed = (number for number, step in enumerate(steps) if step.id not in known or step.id in undone.values())
    recorded = {
        step.id: Recorded(
            step.id, number, view.action(number), datetime.fromisoformat(step.recorded), step.id not in known
        )
        for number, step in list(enumerate(steps))[next(listed, len(steps)) :]
    }
    # Whether an entry fits among hidden cards would tell about them, so nothing is tried in their rounds or before.
    hidden = [number for number in range(len(steps)) if view.hides_cards_at(number)]
    fixed = round_of(table.play, hidden[-1]).stop if hidden else 0
    is_live = bool(hidden) and table.play.tally.round_at(hidden[-1]) == len(table.play.tally.rounds)
    directs = context.caller.has(DIRECTOR)
    if not directs:
        fixed = max([fixed, *(step_of.get(action_id, -1) + 1 for action_id in _directors_matters(log, table))])
    return Meanwhile(waiting, recorded, undone, fixed, is_live, directs, is_amended)


def _directors_matters(log: Read, table: Table) -> Sequence[str]:
    """List the ids of the entries that a director has corrected or ruled on, or that are in dispute."""
    corrections = TABLE_CORRECTED.among(made.event for made in table.corrections)
    directed = {event.position for event in corrections if not is_by_phone(log, event)}
    named = [
        *(step.id for step in table.steps() if step.origin != ENTERED and step.position in directed),
        *(ruling.action for ruling in table.rulings_in_force()),
        *(found.action for found in log.find(Dispute, table_id=table.id) if found.is_open and not found.is_call),
    ]
    return list(filter(None, named))
