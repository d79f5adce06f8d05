"""What the wall display shows: no more than someone walking round the hall could see."""

from dataclasses import replace
from typing import NotRequired, TypedDict

from events.nights.nights import find_night, tables_in_play
from events.nights.projections import Night
from events.standings.projections import Publication
from events.standings.publishing import latest_standing
from service.storage.nights import latest_nights
from service.storage.read import Read
from service.usecases.callers import ANYONE, STAFF
from service.usecases.club.settings import club_today
from service.usecases.context import Context, query
from service.usecases.duplicate.embargo import running_ranking
from service.usecases.duplicate.pair_seats import PairSeat, pair_seats
from service.usecases.nights.nights import NightSummary, NightTable, describe_night, describe_table
from service.usecases.nights.seats import Seat, seats_at
from service.usecases.standings.publishing import figures_so_far
from service.usecases.standings.replies import PublishedRow, PublishedTable
from service.usecases.tables.replies import TableDescription
from service.usecases.tables.viewing import view_table

MOST_NIGHTS_A_DAY = 10


class WallTable(NightTable):
    felt: TableDescription | None


class Wall(TypedDict):
    """With no night to show, it has only `news` and `night`."""

    news: int  # what `poll_club` gave when the wall was drawn
    night: NightSummary | None
    published: NotRequired[bool]
    holds_back: NotRequired[bool]  # the standings, while duplicate boards are still being played
    standings: NotRequired[list[PublishedRow]]
    finished: NotRequired[list[PublishedTable]]
    in_play: NotRequired[list[WallTable]]
    seats: NotRequired[list[Seat]]  # while people are looking for them
    pairs: NotRequired[list[PairSeat] | None]  # of a movement; those who have finished are left out
    seats_first: NotRequired[bool]  # no table in play has an entry, so there is nothing else to watch


@query(*STAFF)
def show_wall(context: Context, log: Read, night_id: str | None = None) -> Wall:
    night = find_night(log, night_id) if night_id else _tonight(context, log)
    if night is None or night.cancelled_at is not None:
        return {"news": log.size, "night": None}
    onlooker, figures = replace(context, caller=ANYONE), figures_so_far(log, night)
    in_play, running = tables_in_play(log, night.id), running_ranking(log, night.id)
    seats, begun = seats_at(context, log, night), [log.version(row.id) > 1 for row in in_play]
    is_seating = any(seat["is_next"] for seat in seats) or (len(begun) > 1 and not all(begun))
    return {
        "news": log.size,
        "night": describe_night(log, night),
        "published": latest_standing(log.find(Publication, night=night.id)) is not None,
        "holds_back": bool(running),
        "standings": [] if running else figures["standings"],
        "finished": [table for table in figures["tables"] if table["table"] not in running],
        "in_play": [WallTable(**describe_table(log, row), felt=_felt(onlooker, log, row.id)) for row in in_play],
        "seats": seats if is_seating else [],
        "pairs": pair_seats(log, night),
        "seats_first": is_seating and not any(begun),
    }


def _tonight(context: Context, log: Read) -> Night | None:
    """Find the latest night up to today, or else the latest of all. Of several on one date, prefer an open one."""
    nights = latest_nights(log, MOST_NIGHTS_A_DAY, until=club_today(context, log).isoformat()) or latest_nights(log, 1)
    return max(nights, key=lambda night: (night.date, night.closed_at is None), default=None)


def _felt(onlooker: Context, log: Read, table_id: str) -> TableDescription | None:
    """Show a table as an onlooker sees it.

    Return None if other tables play the same boards, since even its auctions and scores would give them away.
    """
    table = onlooker.installation.tables.load(log, table_id)
    return None if table.play.boards else view_table(onlooker, log, table).describe()
