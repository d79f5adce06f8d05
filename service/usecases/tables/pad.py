"""What a table's entry pad shows, read from one snapshot."""

from typing import TypedDict

from events.disputes.projections import Dispute
from events.games.game import Action
from events.games.offers import NextAction
from events.log.projection import existing
from events.nights.nights import find_night
from events.nights.physical_tables import next_game_after
from events.nights.projections import TablePlace
from events.refusal import Refusal
from events.roster.players import current_id
from events.tables.corrections import must_be_latest_entry_of, taking_back
from events.tables.events import ACTION_RECORDED, TABLE_CORRECTED, TAKEN_BACK
from events.tables.projections import TableRow
from events.tables.table import Table
from events.wording import Sentence, say
from service.storage.read import Read
from service.usecases.books.stakes import TableStakes, stakes_on_pad
from service.usecases.callers import DIRECTOR, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.roster.names import by_name, named
from service.usecases.tables.earlier_games import has_left_behind
from service.usecases.tables.entries import Reordering, reorderings
from service.usecases.tables.loading import load_table
from service.usecases.tables.presence import free_to_join
from service.usecases.tables.replies import DescribedStep, TableDescription
from service.usecases.tables.viewing import view_table

LATEST_ENTRIES = 12


class OpenDispute(TypedDict):
    id: str
    is_call: bool


class Pad(TableDescription):
    number: int | None
    physical_number: int | None
    round: int | None
    is_in_play: bool
    next_game: str | None  # the latest at its physical table, if that is another
    is_night_open: bool
    may_record: bool
    may_take_back: bool
    offers: dict[str, list[NextAction]]  # by type of action
    latest: list[DescribedStep]  # latest first
    actions: list[Action]  # without their hidden cards
    marks: dict[str, list[int]]  # as in a replay
    disputes: list[OpenDispute]
    reorderings: list[Reordering]
    stakes: TableStakes | None
    present: list[tuple[str, str]]  # the id and name of everyone who could join


class MissedEntries(TypedDict):
    version: int
    entries: list[str]


@query(*STAFF, SCORER)
def show_pad(context: Context, log: Read, table_id: str) -> Pad:
    """Describe a table, with its latest entries and the people who could join it."""
    table = load_table(context, log, table_id)
    view, place = view_table(context, log, table), log.get(TablePlace, table.id)
    described = view.describe()
    is_open = find_night(log, table.night).is_open
    may_record = is_open and context.caller.has(DIRECTOR, SCORER)
    offers: dict[str, list[NextAction]] = {}
    for offer in described["next"] if may_record else ():
        offers.setdefault(offer["type"], []).append(offer)
    return Pad(
        **described,
        number=place.number if place else None,
        physical_number=place.physical_number if place else None,
        round=place.round if place else None,
        is_in_play=existing(log, TableRow, table.id).is_in_play,
        next_game=next_game_after(log, table.id),
        is_night_open=is_open,
        may_record=may_record,
        may_take_back=may_record and _may_take_back(context, table),
        offers=offers,
        latest=view.latest_steps(LATEST_ENTRIES),
        actions=view.actions(),
        marks=view.marks(),
        disputes=[
            OpenDispute(id=dispute.id, is_call=dispute.is_call)
            for dispute in log.find(Dispute, table_id=table.id)
            if dispute.is_open
        ],
        reorderings=reorderings(log, table),
        stakes=stakes_on_pad(context, log, table),
        present=_present(context, log, table) if may_record else [],
    )


@query(*STAFF)
def is_night_open(_context: Context, log: Read, table_id: str) -> bool:
    return find_night(log, existing(log, TableRow, table_id).night).is_open


@query(*STAFF)
def next_game(_context: Context, log: Read, table_id: str) -> str | None:
    return next_game_after(log, table_id)


@query(*STAFF, SCORER)
def entries_since(context: Context, log: Read, table_id: str, version: int) -> MissedEntries:
    """Put into words what a phone that last saw this version has missed."""
    table = load_table(context, log, table_id)
    view = view_table(context, log, table)
    entries = [
        view.narrate(event.data["action"]) if ACTION_RECORDED.matches(event) else view.words(_change(event.type))
        for event in log.stream(table.id)
        if event.version > version
    ]
    return MissedEntries(version=table.version, entries=entries)


def _change(event_type: str) -> Sentence:
    if event_type == TAKEN_BACK.name:
        return say("An entry is taken back.")
    return say("The record is corrected.") if event_type == TABLE_CORRECTED.name else say("The director rules.")


def _may_take_back(context: Context, table: Table) -> bool:
    try:
        taking_back(table)
        must_be_latest_entry_of(table, context.caller.actor)
    except Refusal:
        return False
    return not has_left_behind(context.caller, table)


def _present(context: Context, log: Read, table: Table) -> list[tuple[str, str]]:
    """List those who are here and free, by name. Whoever has sat at this table keeps the id that they have here."""
    people = free_to_join(context, log, table)
    ids_here = {current_id(log, player): player for player in table.play.tally.chips}
    here = named(log, (ids_here.get(person, person) for person in people))
    return [(person["id"], person["name"]) for person in by_name(here)]
