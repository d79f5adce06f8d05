"""Opening a night, changing it, and looking nights up."""

import datetime

from events.log.projection import existing
from events.nights.events import NIGHT_CHANGED, NIGHT_OPENED, NIGHT_REOPENED
from events.nights.nights import find_night, find_open_night, tables_in_play, visits
from events.nights.projections import FIRST_SETTINGS, Night, TablePlace, progress_of
from events.nights.settings import read_settings
from events.refusal import Refusal
from events.tables.projections import TableRow
from events.texts import clean_name
from events.wording import Json
from service.storage.append import Write
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, STAFF, TREASURER
from service.usecases.club.settings import club_tonight, time_of
from service.usecases.context import Context, command, query
from service.usecases.paging import PAGE_SIZE, bad_cursor, page_of
from service.usecases.roster.names import named


@command(DIRECTOR)
def open_night(
    context: Context,
    log: Write,
    date: datetime.date | None = None,
    name: str | None = None,
    settings: Json | None = None,
) -> Json:
    return {"id": start_night(log, date or club_tonight(context, log), name, read_settings(settings or {}))}


def start_night(log: Write, date: datetime.date, name: str | None = None, changes: Json | None = None) -> str:
    data = {"date": date.isoformat(), "settings": _usual_settings(log, date) | (changes or {})}
    night_id = log.new_id("n")
    log.append(night_id, NIGHT_OPENED, data, {"name": clean_name(name) if name else None})
    return night_id


@query(*STAFF)
def draft_night(context: Context, log: Read, date: datetime.date | None = None) -> Json:
    """What a night would open with."""
    date = date or club_tonight(context, log)
    return {"date": date.isoformat(), "settings": _usual_settings(log, date)}


@command(DIRECTOR, TREASURER)
def change_night(
    context: Context,
    log: Write,
    night_id: str,
    date: datetime.date | None = None,
    name: str | None = None,
    settings: Json | None = None,
) -> Json:
    """Fees already charged and tables already open stay as they are. An empty name removes it."""
    night = find_open_night(log, night_id)
    data: Json = {"settings": read_settings(settings or {})}
    if date:
        data["date"] = date.isoformat()
    if name is not None:
        data["renamed"] = True
    if data == {"settings": {}}:
        raise Refusal("no_change", "Say what should change.")
    if len(data) > 1 or "games" in data["settings"]:
        context.caller.must_have(DIRECTOR)
    event = log.append(night.id, NIGHT_CHANGED, data, {"name": clean_name(name) if name else None})
    return {"position": event.position}


@query(*STAFF)
def list_nights(
    _context: Context, log: Read, is_open: bool | None = None, after: str | None = None, limit: int = PAGE_SIZE
) -> Json:
    """Latest first."""
    before = None if after is None else log.get(Night, after)
    if after is not None and before is None:
        raise bad_cursor()
    nights = latest_nights(log, limit + 1, before=before, is_open=is_open)
    return page_of(nights, limit, lambda night: night.id, lambda night: describe_night(log, night))


@query(*STAFF)
def show_night(_context: Context, log: Read, night_id: str) -> Json:
    night = find_night(log, night_id)
    came = visits(log, night.id).values()
    return describe_night(log, night) | {
        "settings": night.settings,
        "opened": time_of(log, night.opened_at),
        "closed": time_of(log, night.closed_at),
        "came": len(came),
        "present": sum(visit.left_at is None for visit in came),
        "tables": progress_of(log, night.id).tables,
        "round": progress_of(log, night.id).round,
        "unfinished": len(tables_in_play(log, night.id)),
        "reopenings": [
            {
                "position": event.position,
                "time": time_of(log, event.position),
                "reason": log.text(event.texts["reason"]),
            }
            for event in log.stream(night.id)
            if NIGHT_REOPENED.matches(event)
        ],
    }


@query(*STAFF)
def list_night_tables(
    _context: Context, log: Read, night_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Json:
    """A night's tables in the order of their numbers."""
    tables = [table for table in log.find(TableRow, night=find_night(log, night_id).id) if table.id > (after or "")]
    return page_of(tables, limit, lambda table: table.id, lambda table: describe_table(log, table))


def describe_table(log: Read, table: TableRow) -> Json:
    place = existing(log, TablePlace, table.id)
    return {
        "id": table.id,
        "number": place.number,
        "round": place.round,
        "game": table.game,
        "players": named(log, table.players),
        "finished": table.places is not None,
        "void": table.is_void,
    }


def describe_night(log: Read, night: Night) -> Json:
    return {"id": night.id, "date": night.date, "name": log.text(night.name), "open": night.closed_at is None}


def _usual_settings(log: Read, date: datetime.date) -> Json:
    """Those of the night before. A night backdated to before all others follows the latest."""
    nights = latest_nights(log, 1, until=date.isoformat()) or latest_nights(log, 1)
    return FIRST_SETTINGS | (nights[0].settings if nights else {})
