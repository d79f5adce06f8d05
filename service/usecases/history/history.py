"""The history of the club, a night, a table or a player, latest first."""

import datetime
import heapq
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple, TypedDict

from events.access.projections import TABLE, Actor
from events.catalogue import CATALOGUE, EVENT_TYPES
from events.history.projections import Mention, place_of
from events.log.envelope import AnyEvent, damaged_event
from events.log.projection import existing
from events.nights.nights import find_night
from events.nights.projections import Night, TablePlace
from events.refusal import Refusal
from events.roster.players import current_id, find_player, merged_ids
from events.tables.events import ACTION_RECORDED, TABLE_OPENED
from events.tables.projections import TableRow
from events.tables.table import unknown_table
from service.storage.credentials import User
from service.storage.history import mentions_before, stream_before
from service.storage.read import Read
from service.usecases.access.actors import actor_names
from service.usecases.callers import STAFF
from service.usecases.club.settings import club_time
from service.usecases.context import Context, query
from service.usecases.history.reader import Reader, SeenEvent
from service.usecases.roster.names import NamedPlayer, named

LINES_A_PAGE = 50
MOST_EXAMINED = 3000  # for one page, however few of them pass the filters
PHONES = "phones"  # in place of an actor: any table's phone
PLAY, CORRECTIONS, CLUB = "play", "corrections", "club"

_KIND_OF_SUBJECT = {
    "tables": CORRECTIONS,
    "disputes": CORRECTIONS,
    "nights": "nights",
    "duplicate": "duplicate",
    "standings": "results",
    "competitions": "results",
    "site": "results",
    "books": "money",
    "bank": "money",
    "years": "money",
    "roster": "roster",
}
KIND_OF_TYPE = {
    event_type.name: PLAY if event_type in (TABLE_OPENED, ACTION_RECORDED) else _KIND_OF_SUBJECT.get(subject, CLUB)
    for subject, listing in CATALOGUE.items()
    for event_type, _ in listing
}


class Filters(NamedTuple):
    night: str | None = None
    player: str | None = None
    table: str | None = None
    kind: str | None = None
    actor: str | None = None
    until: datetime.date | None = None
    details: bool = False  # single cards and bets too; a player's history has them only within one night


class NamedNight(TypedDict):
    id: str
    date: str
    name: str | None


class NamedTable(TypedDict):
    id: str
    game: str
    number: int
    physical_number: int
    round: int


class HistoryLine(TypedDict):
    event: SeenEvent
    kind: str
    day: str  # on which it was recorded, in the club's time zone
    night: NamedNight | None
    table: NamedTable | None


class History(TypedDict):
    lines: list[HistoryLine]
    earlier: int | None  # the `before` of the next page
    searched_to: str | None  # the time that a page reached, if it gave up before it was full
    night: NamedNight | None
    player: NamedPlayer | None
    # What the filters offer.
    tables: list[NamedTable]
    kinds: list[str]
    actors: dict[str, str]


@query(*STAFF)
def show_history(
    context: Context, log: Read, filters: Filters, before: int | None = None, limit: int = LINES_A_PAGE
) -> History:
    """List the latest events before a position that pass the filters. The cost does not grow with the club's age."""
    reader, filters = Reader(context, log), _checked(log, filters)
    types = {name for name in reader.types if filters.kind in (None, KIND_OF_TYPE[name])}
    start = min(_end_of(log, filters.until), log.size if before is None else max(before, 0))
    positions, lines, last = _positions(log, filters, types, start), list[HistoryLine](), None
    for last in (_event_at(log, position) for position in islice(positions, MOST_EXAMINED)):
        if last.type in types and _passes(log, filters, last) and (seen := reader.see(last)):
            lines.append(_line(log, seen))
            if len(lines) == limit:
                break
    stopped_at = last if next(positions, None) is not None else None
    return History(
        lines=lines,
        earlier=stopped_at.position if stopped_at else None,
        searched_to=stopped_at.recorded if stopped_at and len(lines) < limit else None,
        night=_named_night(log, filters.night) if filters.night else None,
        player=named(log, [filters.player])[0] if filters.player else None,
        tables=[_named_table(log, one.id) for one in log.find(TableRow, night=filters.night)] if filters.night else [],
        kinds=sorted({KIND_OF_TYPE[name] for name in reader.types}),
        actors=_actors(context, log, [filters.actor, *(line["event"]["actor"] for line in lines)]),
    )


def _checked(log: Read, filters: Filters) -> Filters:
    """Refuse what does not exist. A table brings its night with it, and a player's merges are followed."""
    if filters.kind not in (None, *KIND_OF_TYPE.values()):
        raise Refusal("unknown_kind", "Choose one of the kinds that are offered.").adding(field="kind")
    if filters.table:
        if (table := log.get(TableRow, filters.table)) is None:
            raise unknown_table(filters.table)
        filters = filters._replace(night=table.night)
    return filters._replace(
        night=filters.night and find_night(log, filters.night).id,
        player=filters.player and current_id(log, find_player(log, filters.player).id),
    )


def _positions(log: Read, filters: Filters, types: Iterable[str], before: int) -> Iterator[int]:
    """Yield the positions that may pass the filters, latest first, from the narrowest index that has them all."""
    sources: list[Iterable[int]]
    if filters.night:
        tables = [one.id for one in log.find(TableRow, night=filters.night) if filters.table in (None, one.id)]
        sources = [mentions_before(log, filters.night, before)]
        sources += [stream_before(log, table, before) for table in tables if filters.details]
    elif filters.player:
        sources = [mentions_before(log, known_as, before) for known_as in merged_ids(log, filters.player)]
    elif filters.details and any(name == ACTION_RECORDED.name or EVENT_TYPES[name].is_detail for name in types):
        sources = [range(before - 1, -1, -1)]
    else:
        sources = [mentions_before(log, name, before) for name in types]
    return (position for position, _ in groupby(heapq.merge(*sources, reverse=True)))


def _passes(log: Read, filters: Filters, event: AnyEvent) -> bool:
    if filters.actor and _actor_choice(log, event.actor) != filters.actor:
        return False
    if not filters.night:
        return True
    table = place_of(log, event).table
    if filters.table and not (table and table.id == filters.table):
        return False
    return not filters.player or any(
        (table and known_as in table.players) or log.get(Mention, event.position, known_as)
        for known_as in merged_ids(log, filters.player)
    )


def _end_of(log: Read, day: datetime.date | None) -> int:
    """Find the first position that was recorded after a day."""
    if day is None:
        return log.size
    return bisect(range(log.size), day, key=lambda position: _day_of(log, _event_at(log, position).recorded))


def _day_of(log: Read, recorded: str) -> datetime.date:
    return club_time(log, datetime.datetime.fromisoformat(recorded)).date()


def _event_at(log: Read, position: int) -> AnyEvent:
    if (event := log.event(position)) is None:
        raise damaged_event()
    return event


def _line(log: Read, seen: SeenEvent) -> HistoryLine:
    return HistoryLine(
        event=seen,
        kind=KIND_OF_TYPE[seen["type"]],
        day=_day_of(log, seen["recorded"]).isoformat(),
        night=_named_night(log, seen["night"]) if seen["night"] else None,
        table=_named_table(log, seen["table"]) if seen["table"] else None,
    )


def _named_night(log: Read, night_id: str) -> NamedNight:
    night = existing(log, Night, night_id)
    return NamedNight(id=night.id, date=night.date, name=log.text(night.name))


def _named_table(log: Read, table_id: str) -> NamedTable:
    game, place = existing(log, TableRow, table_id).game, existing(log, TablePlace, table_id)
    return NamedTable(
        id=table_id, game=game, number=place.number, physical_number=place.physical_number, round=place.round
    )


def _actor_choice(log: Read, actor_id: str) -> str:
    actor = log.get(Actor, actor_id)
    return PHONES if actor and actor.kind == TABLE else actor_id


def _actors(context: Context, log: Read, shown: Iterable[str | None]) -> dict[str, str]:
    """Name the staff's accounts, and any other actor that is shown, apart from the tables' phones."""
    names = actor_names(log, context.translate)
    actors = {_actor_choice(log, actor) for actor in filter(None, shown)} | {user.id for user in log.find(User)}
    return {actor: names[actor] for actor in sorted(actors - {PHONES}, key=names.__getitem__)}
