"""Opening a night, changing it, and looking nights up."""

import datetime
from collections.abc import Iterator, Mapping
from typing import TypedDict

from events.duplicate.formula import NEWEST_VERSION
from events.log.projection import existing
from events.nights.events import (
    NIGHT_CANCELLED,
    NIGHT_CHANGED,
    NIGHT_OPENED,
    NIGHT_REOPENED,
    ChangedSettings,
    NightChanged,
    NightOpened,
    NightSettings,
)
from events.nights.nights import find_night, find_open_night, tables_in_play, visits
from events.nights.projections import Night, TablePlace, progress_of
from events.nights.settings import read_settings
from events.nights.templates import NightTemplate
from events.refusal import Refusal
from events.tables.projections import TableRow
from events.texts import clean_name
from events.wording import say
from service.storage.append import Write
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.storage.seasons import nights_between
from service.usecases.callers import DIRECTOR, RESULTS, STAFF, TREASURER
from service.usecases.club.settings import club_tonight, event_time, time_of
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, Warned, WarnedAppended, heed
from service.usecases.nights.templates import TemplateDetails, describe_template, template_for, usual_settings
from service.usecases.paging import PAGE_SIZE, Page, bad_cursor, page_of
from service.usecases.replies import Created
from service.usecases.roster.names import NamedPlayer, named
from service.usecases.standings.figures import CurrentFigures
from service.usecases.standings.replies import PublicationState
from service.usecases.years.signed import in_signed_year


class NightDraft(TypedDict):
    date: str
    settings: NightSettings
    template: TemplateDetails | None


class NightSummary(TypedDict):
    id: str
    date: str
    name: str | None
    open: bool
    cancelled: bool


class ListedNight(NightSummary):
    publication: PublicationState | None  # None also when it was not asked for


class NightCreated(Created, Warned):
    pass


class Cancellation(TypedDict):
    time: str
    reason: str | None


class Reopening(TypedDict):
    position: int
    time: str
    reason: str | None


class NightDetail(NightSummary):
    settings: NightSettings
    opened: str
    closed: str | None
    came: int
    present: int
    tables: int
    round: int
    unfinished: int
    reopenings: list[Reopening]
    cancellation: Cancellation | None
    publication: PublicationState | None


class TableSummary(TypedDict):
    id: str
    number: int
    physical_number: int
    round: int
    game: str
    finished: bool
    void: bool


class NightTable(TableSummary):
    players: list[NamedPlayer]


@command(DIRECTOR)
def open_night(
    context: Context,
    log: Write,
    date: datetime.date | None = None,
    name: str | None = None,
    settings: Mapping[str, object] | None = None,
    template: str | None = None,
) -> NightCreated:
    """Open a night with the name and settings of a template, or else the settings of the night before.

    The template is by default that of its weekday. `settings` holds any that differ, and is checked here.
    """
    date = date or club_tonight(context, log)
    doubts = [*second_night(log, date.isoformat()), *in_signed_year(log, date.isoformat())]
    found = template_for(log, date.isoformat(), template)
    name = name or (log.text(found.name) if found else None)
    night_id = start_night(log, date, name, read_settings(settings or {}), found)
    return {"id": night_id, **heed(context, doubts)}


def second_night(log: Read, date: str) -> Iterator[Doubt]:
    """Doubt a night that is about to join another on its date."""
    if nights_between(log, date, date):
        yield Doubt("second_night", say("There is already a night on {date}. This makes another one.", date=date))


def start_night(
    log: Write,
    date: datetime.date,
    name: str | None = None,
    changes: ChangedSettings | None = None,
    template: NightTemplate | None = None,
) -> str:
    settings = usual_settings(log, date.isoformat(), template or template_for(log, date.isoformat()))
    data = NightOpened(
        date=date.isoformat(),
        settings={**settings, **changes} if changes else settings,
        duplicate_version=NEWEST_VERSION,
    )
    night_id = log.new_id("n")
    log.append(night_id, NIGHT_OPENED, data, {"name": clean_name(name) if name else None})
    return night_id


@query(*STAFF)
def draft_night(
    context: Context, log: Read, date: datetime.date | None = None, template: str | None = None
) -> NightDraft:
    """Show the date and settings that a new night would have."""
    day = (date or club_tonight(context, log)).isoformat()
    found = template_for(log, day, template)
    return NightDraft(
        date=day, settings=usual_settings(log, day, found), template=describe_template(log, found) if found else None
    )


@command(DIRECTOR, TREASURER)
def change_night(
    context: Context,
    log: Write,
    night_id: str,
    date: datetime.date | None = None,
    name: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> WarnedAppended:
    """Change an open night's date, name or settings. An empty name removes it.

    Fees already charged and tables already open stay as they are.
    """
    night = find_open_night(log, night_id)
    data = NightChanged(settings=read_settings(settings or {}))
    if date:
        data["date"] = date.isoformat()
    if name is not None:
        data["renamed"] = True
    if data == {"settings": {}}:
        raise Refusal("no_change", "Say what should change.")
    if len(data) > 1 or "games" in data["settings"]:
        context.caller.must_have(DIRECTOR)
    if data.get("date") == night.date:
        del data["date"]  # a page sends it with every change, and only a new date bears on decisions
    moved_to = data.get("date")
    doubts = [*second_night(log, moved_to), *in_signed_year(log, night.date, moved_to)] if moved_to else []
    warned = heed(context, doubts)
    event = log.append(night.id, NIGHT_CHANGED, data, {"name": clean_name(name) if name else None})
    return {"position": event.position, **warned}


@query(*STAFF, RESULTS)
def list_nights(
    context: Context,
    log: Read,
    is_open: bool | None = None,
    after: str | None = None,
    limit: int = PAGE_SIZE,
    cancelled: bool = False,
    with_publications: bool = False,
) -> Page[ListedNight]:
    """List the nights that were held, or else those that were cancelled, latest first."""
    current = CurrentFigures(log)

    def describe(night: Night) -> ListedNight:
        state = current.state(night, context.installation.tables) if with_publications else None
        return {**describe_night(log, night), "publication": state}

    before = None if after is None else log.get(Night, after)
    if after is not None and before is None:
        raise bad_cursor()
    nights = latest_nights(log, limit + 1, before=before, is_open=is_open, cancelled=cancelled)
    return page_of(nights, limit, lambda night: night.id, describe)


@query(*STAFF)
def show_night(context: Context, log: Read, night_id: str) -> NightDetail:
    night = find_night(log, night_id)
    came = visits(log, night.id).values()
    return {
        **describe_night(log, night),
        "settings": night.settings,
        "opened": time_of(log, night.opened_at) or "",
        "closed": time_of(log, night.closed_at),
        "came": len(came),
        "present": sum(visit.left_at is None for visit in came),
        "tables": progress_of(log, night.id).tables,
        "round": progress_of(log, night.id).round,
        "unfinished": len(tables_in_play(log, night.id)),
        "reopenings": [
            {
                "position": event.position,
                "time": event_time(log, event),
                "reason": log.text(event.texts["reason"]),
            }
            for event in NIGHT_REOPENED.among(log.stream(night.id))
        ],
        "cancellation": _cancellation(log, night),
        "publication": CurrentFigures(log).state(night, context.installation.tables),
    }


@query(*STAFF)
def list_night_tables(
    _context: Context, log: Read, night_id: str, after: str | None = None, limit: int = PAGE_SIZE
) -> Page[NightTable]:
    """List a night's tables in the order of their numbers."""
    tables = [table for table in log.find(TableRow, night=find_night(log, night_id).id) if table.id > (after or "")]
    return page_of(tables, limit, lambda table: table.id, lambda table: describe_table(log, table))


def describe_table(log: Read, table: TableRow) -> NightTable:
    return {**summarise_table(log, table), "players": named(log, table.players)}


def summarise_table(log: Read, table: TableRow) -> TableSummary:
    place = existing(log, TablePlace, table.id)
    return {
        "id": table.id,
        "number": place.number,
        "physical_number": place.physical_number,
        "round": place.round,
        "game": table.game,
        "finished": table.places is not None,
        "void": table.is_void,
    }


def describe_night(log: Read, night: Night) -> NightSummary:
    return {
        "id": night.id,
        "date": night.date,
        "name": log.text(night.name),
        "open": night.is_open,
        "cancelled": night.cancelled_at is not None,
    }


def _cancellation(log: Read, night: Night) -> Cancellation | None:
    if night.cancelled_at is None:
        return None
    event = NIGHT_CANCELLED.expect(log.event(night.cancelled_at))
    return Cancellation(time=event_time(log, event), reason=log.text(event.texts["reason"]))
