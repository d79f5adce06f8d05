"""What the pages of a replay show, each read from one snapshot."""

from typing import NotRequired, TypedDict

from events.disputes.projections import Dispute
from events.log.envelope import AnyEvent
from events.log.projection import existing
from events.nights.nights import find_night
from events.nights.projections import TablePlace
from events.refusal import NotFound
from events.tables.changes import named_ids
from events.tables.events import (
    ACTION_RECORDED,
    FINES_RESTATED,
    RESULT_RESTATED,
    RULING_WITHDRAWN,
    TABLE_RULED,
    restatements_stream,
)
from events.tables.projections import TableRow
from events.tables.rounds import last_hand_step, round_of
from events.tables.seats import renaming_between, seat_now
from events.tables.table import Table
from service.storage.read import Read
from service.usecases.callers import PLAYER, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.tables.comparing import difference
from service.usecases.tables.loading import as_it_stood, load_table
from service.usecases.tables.replaying import replay_of
from service.usecases.tables.replies import Replay, RuledIrregularity, TableDescription, TableDifference, TableHeading
from service.usecases.tables.viewing import NO_SEAT, view_table


class HeadedTable(TableHeading, TableDescription):
    entry_ids: list[str]
    corrected_at: int  # the position of the latest correction, or 0


class DisputeStatus(TypedDict):
    id: str
    status: str


class ShownStep(TableHeading, Replay):
    seat: str | None  # as the table now has it, so that a link keeps to one seat through every version
    seat_here: str | None  # who has that seat in the version shown; None if nobody has
    seats: dict[str, str]  # for each player of the version shown, their `seat`
    round_start: int
    irregularities: list[RuledIrregularity]  # those of the action just made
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
        "physical_number": place.physical_number if place else None,
        "round": place.round if place else None,
    }


@query(*STAFF, SCORER)
def table_heading(context: Context, log: Read, table_id: str) -> HeadedTable:
    """Describe a table as it stands, with the id of each step and the position of its latest correction."""
    table = load_table(context, log, table_id)
    corrected_at = max((correction.event.position for correction in table.corrections), default=0)
    described = view_table(context, log, table).describe()
    return {**heading_of(log, table.id), **described, "entry_ids": table.ids(), "corrected_at": corrected_at}


@query(*STAFF, SCORER, PLAYER)
def show_step(
    context: Context,
    log: Read,
    table_id: str,
    step: int | None = None,
    as_of: int | None = None,
    seat: str | None = None,
    entry: str | None = None,
    *,
    at_last_hand: bool = False,
) -> ShownStep:
    """Replay a table to a step, or to just after an `entry`. Its `corrections` are all of them, even later ones.

    With neither it is shown at its end, or with `at_last_hand`, if it is finished, at the last hand played.
    """
    current = load_table(context, log, table_id)
    table = current if as_of is None else as_it_stood(log, current, log.settled(as_of))
    if (found := table.step_of(entry)) is not None:
        step = found + 1
    # A link that is kept may outlive the entries after it, or the player whose view it asks for.
    seat = seat and seat_now(current, seat)
    here = _seat_in(current, table, seat)
    view = view_table(context, log, current, table, here)
    if at_last_hand and step is None and table.play.tally.places is not None:
        step = last_hand_step(table.play, [view.action(number) for number in range(view.last_step)])
    now = view_table(context, log, current, seat=_seat_in(current, current, seat))
    as_now = renaming_between(table, current)
    shown = replay_of(view, None if step is None else max(0, min(step, table.play.steps)))
    latest = shown["steps"][-1]["id"] if shown["steps"] else None
    return {
        **heading_of(log, table.id),
        **shown,
        "seat": seat,
        "seat_here": None if here == NO_SEAT else here,
        "seats": {player: as_now(player) for player in view.players},
        "round_start": round_of(table.play, max(0, shown["step"] - 1)).start,
        "irregularities": [found for found in view.irregularities() if found["at"] == shown["step"] - 1],
        "corrections": now.corrections(),
        "difference": None if as_of is None else difference(view, now),
        "disputes": [
            DisputeStatus(id=dispute.id, status=dispute.status)
            for dispute in log.find(Dispute, table_id=table.id)
            if dispute.action == latest
        ],
    }


@query(*STAFF, SCORER, PLAYER)
def locate_event(context: Context, log: Read, table_id: str, position: int) -> EventPlace:
    """Find the `step` at which a replay shows an event, with an `as_of` if its action has since been struck."""
    table = load_table(context, log, table_id)
    event = log.event(position)
    if event and event.stream == restatements_stream(table.id):
        if action := _restated_action(event):
            return _place_of(log, table, {action})
        event = log.stream(table.id, position)[-1]
    dispute = log.get(Dispute, event.stream) if event else None
    if event is None or table.id != (dispute.table_id if dispute else event.stream):
        raise NotFound(
            "unknown_event", "Entry {position} of the club's record is not about this table.", position=position
        )
    if ACTION_RECORDED.matches(event):
        actions = {str(event.position)}
    else:
        actions = {mark for made in table.corrections if made.event.position == event.position for mark in made.marks}
        actions.add((dispute.action if dispute else _ruled_action(event)) or "")
    return _place_of(log, table, actions)


def _seat_in(current: Table, version: Table, seat: str | None) -> str | None:
    """Follow a seat to a version of its table. One that is not there sees no hand at all."""
    if not seat:
        return None
    player = renaming_between(current, version)(seat)
    return player if player in version.play.tally.chips else NO_SEAT


def _place_of(log: Read, table: Table, actions: set[str]) -> EventPlace:
    if step := _first_of(table, actions):
        return {"step": step}
    struck = (made.event for made in table.corrections if actions.intersection(named_ids(made.event.data["changes"])))
    as_of = max((correction.command - 1 for correction in struck), default=None)
    return {"step": 0 if as_of is None else _first_of(as_it_stood(log, table, as_of), actions), "as_of": as_of}


def _first_of(table: Table, actions: set[str]) -> int:
    return next((number for number, action in enumerate(table.ids(), start=1) if action in actions), 0)


def _ruled_action(event: AnyEvent) -> str | None:
    return event.data["action"] if TABLE_RULED.matches(event) or RULING_WITHDRAWN.matches(event) else None


def _restated_action(event: AnyEvent) -> str | None:
    return event.data["action"] if RESULT_RESTATED.matches(event) or FINES_RESTATED.matches(event) else None
