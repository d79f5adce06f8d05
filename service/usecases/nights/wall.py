"""What the wall display shows: no more than someone walking round the hall could see."""

from dataclasses import replace

from events.duplicate.travellers import duplicate_state
from events.nights.nights import find_night
from events.nights.projections import Night
from events.standings.projections import Publication
from events.tables.projections import TableRow
from events.wording import Json
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.callers import ANYONE, STAFF
from service.usecases.club.settings import club_today
from service.usecases.context import Context, query
from service.usecases.nights.nights import describe_night, describe_table
from service.usecases.standings.publishing import figures_so_far
from service.usecases.tables.viewing import TableView

MOST_NIGHTS_A_DAY = 10


@query(*STAFF)
def show_wall(context: Context, log: Read, night_id: str | None = None) -> Json:
    night = find_night(log, night_id) if night_id else _tonight(context, log)
    if night is None:
        return {"news": log.size, "night": None}
    onlooker, figures = replace(context, caller=ANYONE), figures_so_far(log, night)
    in_play = [row for row in log.find(TableRow, night=night.id) if row.places is None and not row.is_void]
    return {
        "news": log.size,
        "night": describe_night(log, night),
        "published": bool(log.find(Publication, night=night.id)),
        "standings": figures["standings"],
        "finished": figures["tables"],
        "in_play": [describe_table(log, row) | {"felt": _felt(onlooker, log, row.id)} for row in in_play],
    }


def _tonight(context: Context, log: Read) -> Night | None:
    """The latest night that has come, and of several on one date an open one."""
    nights = latest_nights(log, MOST_NIGHTS_A_DAY, until=club_today(context, log).isoformat()) or latest_nights(log, 1)
    return max(nights, key=lambda night: (night.date, night.closed_at is None), default=None)


def _felt(onlooker: Context, log: Read, table_id: str) -> Json | None:
    """Duplicate boards go round the hall, so even their auctions and scores stay off the wall."""
    table = onlooker.installation.tables.load(log, table_id)
    return None if duplicate_state(table.play) else TableView(onlooker, log, table, table).describe(table.play)
