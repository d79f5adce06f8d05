"""What a table's entry pad shows, read from one snapshot."""

from events.disputes.projections import Dispute
from events.nights.nights import find_night, still_here
from events.nights.projections import TablePlace
from events.refusal import Refusal
from events.roster.players import current_id
from events.tables.corrections import must_be_latest_entry_of, taking_back
from events.tables.events import ACTION_RECORDED, TABLE_CORRECTED, TAKEN_BACK
from events.tables.table import Table
from events.wording import Json, Sentence, say
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, SCORER, STAFF
from service.usecases.context import Context, query
from service.usecases.roster.names import by_name, named
from service.usecases.tables.viewing import TableView, load_table

LATEST_ENTRIES = 12


@query(*STAFF, SCORER)
def show_pad(context: Context, log: Read, table_id: str) -> Json:
    """The table's description, with its latest entries first and the people who could join it."""
    table = load_table(context, log, table_id)
    view, place = TableView(context, log, table, table), log.get(TablePlace, table.id)
    described = view.describe(table.play)
    is_night_open = find_night(log, table.night).closed_at is None
    may_record = is_night_open and context.caller.has(DIRECTOR, SCORER)
    latest = list(enumerate(table.steps()))[: -LATEST_ENTRIES - 1 : -1]
    offers: dict[str, list[Json]] = {}
    for offer in described["next"] if may_record else ():
        offers.setdefault(offer["type"], []).append(offer)
    return described | {
        "number": place and place.number,
        "is_night_open": is_night_open,
        "may_record": may_record,
        "may_take_back": may_record and _may_take_back(context, table),
        "offers": offers,
        "latest": [view.step(number, step) for number, step in latest],
        "disputes": [
            {"id": dispute.id, "is_call": dispute.is_call}
            for dispute in log.find(Dispute, table_id=table.id)
            if dispute.is_open
        ],
        "present": _present(view) if may_record else [],
    }


@query(*STAFF, SCORER)
def entries_since(context: Context, log: Read, table_id: str, version: int) -> Json:
    """In words, what a phone that last saw this version has missed."""
    table = load_table(context, log, table_id)
    view = TableView(context, log, table, table)
    missed = [event for event in log.stream(table.id) if event.version > version]
    entries = [
        view.narrate(event.data["action"]) if ACTION_RECORDED.matches(event) else _change(event.type)
        for event in missed
    ]
    return {"version": table.version, "entries": [view.words(entry) for entry in entries]}


def _change(event_type: str) -> Sentence:
    if event_type == TAKEN_BACK.name:
        return say("An entry is taken back.")
    return (
        say("The director corrects the record.") if event_type == TABLE_CORRECTED.name else say("The director rules.")
    )


def _may_take_back(context: Context, table: Table) -> bool:
    try:
        taking_back(table)
        must_be_latest_entry_of(table, context.caller.actor)
    except Refusal:
        return False
    return True


def _present(view: TableView) -> list[tuple[str, str]]:
    """Everyone at the night, by name. Whoever has sat at this table keeps the id that they have here."""
    log, table = view.log, view.table
    ids_here = {current_id(log, player): player for player in table.play.tally.chips}
    here = named(log, (ids_here.get(person, person) for person in still_here(log, table.night)))
    return [(person["id"], person["name"]) for person in by_name(here)]
