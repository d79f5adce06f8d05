"""What the pages of a replay show, each read from one snapshot."""

from typing import NotRequired, TypedDict

from events.disputes.projections import Dispute
from events.log.envelope import AnyEvent
from events.log.projection import existing
from events.nights.nights import find_night
from events.nights.projections import TablePlace
from events.refusal import NotFound
from events.tables.changes import named_ids
from events.tables.events import ACTION_RECORDED, RULING_WITHDRAWN, TABLE_RULED
from events.tables.projections import TableRow
from events.tables.rounds import round_of
from events.tables.table import Table
from service.storage.read import Read
from service.usecases.callers import SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.tables.comparing import difference
from service.usecases.tables.loading import as_it_stood, load_table
from service.usecases.tables.replaying import replay_of
from service.usecases.tables.replies import Irregularity, Replay, TableDescription, TableDifference, TableHeading
from service.usecases.tables.viewing import view_table


class HeadedTable(TableHeading, TableDescription):
    entry_ids: list[str]
    corrected_at: int  # the position of the latest correction, or 0


class DisputeStatus(TypedDict):
    id: str
    status: str


class ShownStep(TableHeading, Replay):
    seat: str | None
    round_start: int
    irregularities: list[Irregularity]  # those of the action just made
    disputes: list[DisputeStatus]  # those about the action just made
    difference: TableDifference | None  # from an earlier version to the latest


class EventPlace(TypedDict):
    step: int
    as_of: NotRequired[int | None]


def heading_of(log: Read, table_id: str) -> TableHeading:
    row, place = existing(log, TableRow, table_id), log.get(TablePlace, table_id)
    night = find_night(log, row.night)
    return {
        "id": row.id,
        "night": night.id,
        "date": night.date,
        "game": row.game,
        "number": place.number if place else None,
    }


@query(*STAFF, SCORER)
def table_heading(context: Context, log: Read, table_id: str) -> HeadedTable:
    """Describe a table as it stands, with the id of each step and the position of its latest correction."""
    table = load_table(context, log, table_id)
    corrected_at = max((correction.event.position for correction in table.corrections), default=0)
    described = view_table(context, log, table).describe()
    return {**heading_of(log, table.id), **described, "entry_ids": table.ids(), "corrected_at": corrected_at}


@query(*STAFF, SCORER)
def show_step(
    context: Context,
    log: Read,
    table_id: str,
    step: int | None = None,
    as_of: int | None = None,
    seat: str | None = None,
    entry: str | None = None,
) -> ShownStep:
    """Replay a table to a step, or to just after an `entry`. Its `corrections` are all of them, even later ones."""
    current = load_table(context, log, table_id)
    table = current if as_of is None else as_it_stood(log, current, log.settled(as_of))
    if (found := table.step_of(entry)) is not None:
        step = found + 1
    # A link that is kept may outlive the entries after it, or the player whose view it asks for.
    seat = seat if seat in table.play.tally.chips else None
    view, now = view_table(context, log, current, table, seat), view_table(context, log, current)
    shown = replay_of(view, None if step is None else max(0, min(step, table.play.steps)))
    latest = shown["steps"][-1]["id"] if shown["steps"] else None
    return {
        **heading_of(log, table.id),
        **shown,
        "seat": seat,
        "round_start": round_of(table.play, max(0, shown["step"] - 1)).start,
        "irregularities": [found for found in view.irregularities() if found["at"] == shown["step"] - 1],
        "corrections": now.corrections(),
        "difference": None if as_of is None else difference(view_table(context, log, current, table), now),
        "disputes": [
            DisputeStatus(id=dispute.id, status=dispute.status)
            for dispute in log.find(Dispute, table_id=table.id)
            if dispute.action == latest
        ],
    }


@query(*STAFF, SCORER)
def locate_event(context: Context, log: Read, table_id: str, position: int) -> EventPlace:
    """Find the `step` at which a replay shows an event, with an `as_of` if its action has since been struck."""
    table = load_table(context, log, table_id)
    event = log.event(position)
    dispute = log.get(Dispute, event.stream) if event else None
    if event is None or table.id != (dispute.table_id if dispute else event.stream):
        raise NotFound("unknown_event", "Position {position} of the log is not about this table.", position=position)
    if ACTION_RECORDED.matches(event):
        actions = {str(position)}
    else:
        actions = {action for made in table.corrections if made.event.position == position for action in made.marks}
        actions.add((dispute.action if dispute else _ruled_action(event)) or "")
    if step := _first_of(table, actions):
        return {"step": step}
    struck = (made.event for made in table.corrections if actions.intersection(named_ids(made.event.data["changes"])))
    as_of = max((correction.command - 1 for correction in struck), default=None)
    return {"step": 0 if as_of is None else _first_of(as_it_stood(log, table, as_of), actions), "as_of": as_of}


def _first_of(table: Table, actions: set[str]) -> int:
    return next((number for number, action in enumerate(table.ids(), start=1) if action in actions), 0)


def _ruled_action(event: AnyEvent) -> str | None:
    return event.data["action"] if TABLE_RULED.matches(event) or RULING_WITHDRAWN.matches(event) else None
